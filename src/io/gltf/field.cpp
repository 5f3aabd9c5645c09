#include "io/gltf/field.h"

#include <cmath>

#include "io/limits.h"
#include "io/tokenizer.h"

namespace triscope {
namespace {

using JsonKind = JsonValue::Kind;

}  // namespace

bool Field::holds(JsonValue::Kind kind, const char* what) const {
    if (value_ && value_->kind != kind) expected(what);
    return value_ != nullptr;
}

std::span<const JsonValue> Field::members() const {
    if (!holds(JsonKind::object, "an object")) return {};
    // They are searched one by one.
    if (value_->size > 2 * max_names)
        expected(fmt::format("{} members at most", with_commas(max_names)));
    return value_->children();
}

Field Field::operator[](std::string_view key) const {
    if (!value_) return *this;
    Field member = *this;
    member.value_ = nullptr;
    member.parent_ = value_;
    member.key_ = key;
    const std::span<const JsonValue> all = members();
    for (size_t i = 0; i < all.size(); i += 2)
        if (all[i].string() == key && all[i + 1].kind != JsonKind::null)
            member.value_ = &all[i + 1];
    return member;
}

std::vector<std::string_view> Field::keys() const {
    const std::span<const JsonValue> all = members();
    std::vector<std::string_view> names;
    for (size_t i = 0; i < all.size(); i += 2) names.push_back(all[i].string());
    return names;
}

size_t Field::size() const { return holds(JsonKind::array, "an array") ? value_->size : 0; }

Field Field::item(size_t i) const {
    if (i >= size()) expected(fmt::format("an array of {} or more", i + 1));
    Field element = *this;
    element.value_ = &value_->items[i];
    return element;
}

std::vector<Field> Field::items() const {
    std::vector<Field> all(size());
    for (size_t i = 0; i < all.size(); ++i) all[i] = item(i);
    return all;
}

double Field::number(double fallback) const {
    return holds(JsonKind::number, "a number") ? value_->number : fallback;
}

std::string_view Field::text(std::string_view fallback) const {
    return holds(JsonKind::string, "a string") ? value_->string() : fallback;
}

bool Field::is_true() const {
    return holds(JsonKind::boolean, "true or false") && value_->size == 1;
}

void Field::numbers(std::span<double> out) const {
    if (!value_) return;
    if (size() != out.size()) expected(fmt::format("{} numbers", out.size()));
    for (size_t i = 0; i < out.size(); ++i) out[i] = item(i).number(0);
}

uint64_t Field::whole() const {
    // Small enough that sums and products with a stride cannot overflow.
    const double value = number(-1);
    if (value < 0 || value > 0x1p48 || value != std::floor(value)) expected("a whole number");
    return static_cast<uint64_t>(value);
}

size_t Field::index_in(const char* list) const {
    const uint64_t index = whole();
    const size_t count = Field(*tree_)[list].size();
    if (index >= count) expected(fmt::format("an index into {}, which has {}", list, count));
    return index;
}

std::string Field::path() const {
    std::string text = tree_->path_to(value_ ? *value_ : *parent_);
    if (!value_) text += fmt::format(".{}", key_);
    return text.empty() ? "the document" : text.substr(text.starts_with('.'));
}

void Field::expected(std::string_view what) const {
    std::string found = "nothing";
    switch (value_ ? value_->kind : JsonKind::null) {
        case JsonKind::null: break;
        case JsonKind::boolean: found = is_true() ? "true" : "false"; break;
        case JsonKind::number: found = fmt::format("{}", value_->number); break;
        case JsonKind::string: found = quoted_excerpt(text()); break;
        case JsonKind::array: found = fmt::format("an array of {}", size()); break;
        case JsonKind::object: found = "an object"; break;
    }
    fail("{}: expected {}, found {}", path(), what, found);
}

}  // namespace triscope
