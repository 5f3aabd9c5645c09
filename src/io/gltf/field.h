#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/gltf/json.h"

namespace triscope {

/// A place in a JSON document, which need not exist. Asking it for what it does not hold throws an
/// Error that gives its path, such as `accessors[2].count`.
class Field {
public:
    Field() = default;
    /// The whole document.
    explicit Field(const JsonTree& tree) : tree_(&tree), value_(&tree.root()), parent_(value_) {}

    explicit operator bool() const { return value_ != nullptr; }

    bool is_object() const { return value_ && value_->kind == JsonValue::Kind::object; }

    /// A member of an object. `key` must outlive the result.
    Field operator[](std::string_view key) const;
    /// The names of an object's members; none if it is absent.
    std::vector<std::string_view> keys() const;

    /// The length of an array; 0 if it is absent.
    size_t size() const;
    Field item(size_t i) const;
    std::vector<Field> items() const;

    /// Each of these gives `fallback` if the field is absent.
    double number(double fallback) const;
    uint64_t whole(uint64_t fallback) const { return value_ ? whole() : fallback; }
    std::string_view text(std::string_view fallback = {}) const;
    bool is_true() const;
    /// Fills `out` from an array of that length, or leaves it if the field is absent.
    void numbers(std::span<double> out) const;

    /// A whole number that must be there.
    uint64_t whole() const;
    /// A place in the document's top-level array `list`, and what stands there.
    size_t index_in(const char* list) const;
    Field look_up(const char* list) const { return Field(*tree_)[list].item(index_in(list)); }

    std::string path() const;
    [[noreturn]] void expected(std::string_view what) const;

private:
    /// Whether it exists. If it does, it must be of this kind.
    bool holds(JsonValue::Kind kind, const char* what) const;
    std::span<const JsonValue> members() const;

    const JsonTree* tree_ = nullptr;
    const JsonValue* value_ = nullptr;
    const JsonValue* parent_ = nullptr;  ///< The nearest value above that exists.
    std::string_view key_;
};

}  // namespace triscope
