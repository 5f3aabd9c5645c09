#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "geometry/vector.h"

// Words and numbers as students and teachers type and read them.

namespace triscope::learn {

/// The trimmed pieces between separators, less those that are empty.
std::vector<std::string_view> pieces(std::string_view text, std::string_view separator);

/// The first word, and the trimmed rest.
std::pair<std::string_view, std::string_view> first_word(std::string_view text);

/// Where `word` is among `words`, in any letter case. Throws an Error that lists them.
size_t index_of(std::string_view word, std::span<const std::string_view> words,
                std::string_view what);

/// The `name` of each row of a table.
template <class Row, size_t N>
constexpr std::array<std::string_view, N> names_of(const std::array<Row, N>& table) {
    std::array<std::string_view, N> names;
    for (size_t i = 0; i < N; ++i) names[i] = table[i].name;
    return names;
}

/// Exactly `count` finite numbers or fractions, set apart by commas, spaces or brackets:
/// "(1, −2.5, 1/3)". Throws Error.
std::vector<double> read_numbers(std::string_view text, size_t count);
double read_number(std::string_view text);
dvec3 read_vector(std::string_view text);

/// Four significant digits and a proper minus sign: "−0.25", "2e−9", "(1, 0, −2)".
std::string prose_number(double value);
std::string prose_numbers(std::span<const double> values);

template <int N>
std::string prose_numbers(const glm::vec<N, double>& v) {
    return prose_numbers(std::span(&v.x, N));
}

}  // namespace triscope::learn
