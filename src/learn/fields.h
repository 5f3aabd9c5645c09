#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace triscope::learn {

/// One `key: value` of a lesson file, with the indented lines that continue it.
struct Field {
    std::string key;    ///< In lower case.
    std::string value;  ///< Prose, as lesson.h describes it.
    size_t line = 0;
};

/// A mistake in a lesson file, before the file's name is put in front.
struct Mistake {
    size_t line = 0;
    std::string message;
};

/// Throws Mistake.
std::vector<Field> read_fields(std::string_view text);

/// What `work` returns, with any Error blamed on `field`.
template <class Work>
auto blaming(const Field& field, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Mistake{field.line, field.key + ": " + error.what()};
    }
}

}  // namespace triscope::learn
