#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace triscope {

/// Without the spaces and control characters at its ends.
std::string_view trimmed(std::string_view text);

/// `from` must not be empty.
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// With the typeset minus signs and no-break spaces of pasted numbers made ASCII.
std::string untypeset(std::string_view text);

/// `text` made safe for a terminal or a widget: control characters become \xNN.
std::string printable(std::string_view text);

/// `text` as one word of a POSIX shell command.
std::string shell_word(std::string_view text);

/// `text` as a CSV cell that a spreadsheet shows as text, never as a formula.
std::string csv_cell(std::string_view text);

/// ASCII letters in lower case.
std::string lowercase(std::string_view text);

/// "5,856"
std::string with_commas(uint64_t count);

/// "1 face", "5,856 faces". `plural` is for nouns that do not just add an s.
std::string counted(uint64_t count, std::string_view noun, std::string_view plural = {});

/// The shortest digits that read back as the same doubles, with `separator` between them.
std::string exact_text(std::span<const double> values, std::string_view separator = ", ");

template <int N>
std::string exact_text(const glm::vec<N, double>& v, std::string_view separator = ", ") {
    return exact_text(std::span(&v.x, N), separator);
}

/// The nearest double to all of `text`, in any locale; nothing if it is not one number.
std::optional<double> parse_double(std::string_view text);

/// The `count` numbers of a list separated by commas. Throws an Error that names `what`.
std::vector<double> parse_list(std::string_view text, size_t count, std::string_view what);

}  // namespace triscope
