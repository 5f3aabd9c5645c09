#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.h"

// JSON as one flat array that points into the text. A general library's tree takes ten times as
// long for a scene of many nodes, and copies every embedded buffer byte by byte.

namespace triscope {

struct JsonValue {
    enum class Kind : uint8_t { null, boolean, number, string, array, object };

    Kind kind;
    uint32_t size;  ///< Of `text` or `items`; for a boolean, 0 or 1.
    union {
        double number;
        const char* text;
        const JsonValue* items;  ///< For an object: name, value, name, value, ...
    };

    std::string_view string() const { return {text, size}; }
    std::span<const JsonValue> children() const { return {items, size}; }
};

class JsonTree {
public:
    /// Throws an Error that gives the line and byte. Comments, a comma before a closing bracket,
    /// NaN and Infinity are not JSON, but people and programs write them, so they are read.
    explicit JsonTree(Buffer<char> text);
    JsonTree(const JsonTree&) = delete;
    JsonTree& operator=(const JsonTree&) = delete;

    const JsonValue& root() const { return values_.back(); }

    /// The way from the root to one of the tree's values, such as `.accessors[2].count`.
    std::string path_to(const JsonValue& value) const;

private:
    class Parser;

    Buffer<char> text_;
    Buffer<JsonValue> values_;  ///< The root is last.
    std::deque<std::string> unescaped_;
    mutable std::vector<const JsonValue*> parents_;  ///< Of each value, once a path is asked for.
};

}  // namespace triscope
