#include "io/gltf/field.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/error.h"
#include "io/tokenizer.h"

namespace triscope {
namespace {

std::optional<std::string> path_within(const nlohmann::json& from, const nlohmann::json* wanted,
                                       int depth) {
    if (&from == wanted) return "";
    if (!from.is_structured() || depth == 0) return std::nullopt;
    for (const auto& entry : from.items())
        if (const auto rest = path_within(entry.value(), wanted, depth - 1))
            return (from.is_array() ? "[" + entry.key() + "]" : "." + entry.key()) + *rest;
    return std::nullopt;
}

}  // namespace

Field Field::operator[](std::string_view key) const {
    if (!value_) return *this;
    if (!value_->is_object()) expected("an object");
    Field member = *this;
    const auto found = value_->find(key);
    member.value_ = found == value_->end() || found->is_null() ? nullptr : &*found;
    member.parent_ = value_;
    member.key_ = key;
    return member;
}

std::vector<std::string_view> Field::keys() const {
    std::vector<std::string_view> names;
    if (!value_) return names;
    if (!value_->is_object()) expected("an object");
    for (auto member = value_->begin(); member != value_->end(); ++member)
        names.emplace_back(member.key());
    return names;
}

size_t Field::size() const {
    if (value_ && !value_->is_array()) expected("an array");
    return value_ ? value_->size() : 0;
}

Field Field::item(size_t i) const {
    if (i >= size()) expected(fmt::format("an array of {} or more", i + 1));
    Field element = *this;
    element.value_ = &(*value_)[i];
    return element;
}

std::vector<Field> Field::items() const {
    std::vector<Field> all(size());
    for (size_t i = 0; i < all.size(); ++i) all[i] = item(i);
    return all;
}

double Field::number(double fallback) const {
    if (value_ && !value_->is_number()) expected("a number");
    return value_ ? value_->get<double>() : fallback;
}

std::string_view Field::text(std::string_view fallback) const {
    if (value_ && !value_->is_string()) expected("a string");
    return value_ ? value_->get_ref<const std::string&>() : fallback;
}

bool Field::is_object() const { return value_ && value_->is_object(); }

bool Field::is_true() const { return value_ && *value_ == true; }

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
    const size_t count = Field(*root_)[list].size();
    if (index >= count) expected(fmt::format("an index into {}, which has {}", list, count));
    return index;
}

std::string Field::path() const {
    std::string text = path_within(*root_, value_ ? value_ : parent_, 10).value_or("");
    if (!value_) text += fmt::format(".{}", key_);
    return text.empty() ? "the document" : text.substr(text.starts_with('.'));
}

void Field::expected(std::string_view what) const {
    std::string found = "nothing";
    if (value_ && value_->is_string())
        found = quoted_excerpt(text());
    else if (value_ && value_->is_array())
        found = fmt::format("an array of {}", value_->size());
    else if (value_)
        found = value_->is_object() ? "an object" : value_->dump();
    fail("{}: expected {}, found {}", path(), what, found);
}

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text) {
    try {
        return std::make_shared<nlohmann::json>(nlohmann::json::parse(text, nullptr, true, true));
    } catch (const nlohmann::json::exception& error) {
        // The library's message starts with its own code, and may quote megabytes of a string.
        std::string_view message = error.what();
        message.remove_prefix(message.find("] ") + 2);
        const auto* syntax = dynamic_cast<const nlohmann::json::parse_error*>(&error);
        fail("JSON {}{}", message.substr(0, std::min<size_t>(message.find("; last read"), 200)),
             syntax && syntax->byte > text.size() ? "; the file is truncated" : "");
    }
}

}  // namespace triscope
