#include "learn/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"

namespace triscope::learn {
namespace {

/// A number, or one divided by another.
std::optional<double> parse_fraction(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash == std::string_view::npos) return parse_double(text);
    const auto top = parse_double(text.substr(0, slash));
    const auto bottom = parse_double(text.substr(slash + 1));
    return top && bottom ? std::optional(*top / *bottom) : std::nullopt;
}

}  // namespace

std::vector<std::string_view> pieces(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> result;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        const std::string_view piece = trimmed(text.substr(start, end - start));
        if (!piece.empty()) result.push_back(piece);
        start = end + separator.size();
    }
    return result;
}

std::pair<std::string_view, std::string_view> first_word(std::string_view text) {
    text = trimmed(text);
    const size_t end = std::min(text.find_first_of(" \t\n"), text.size());
    return {text.substr(0, end), trimmed(text.substr(end))};
}

size_t index_of(std::string_view word, std::span<const std::string_view> words,
                std::string_view what) {
    const auto found = std::ranges::find(words, lowercase(trimmed(word)));
    if (found == words.end())
        fail("expected {} ({}), found \"{}\"", what, fmt::join(words, ", "), word);
    return found - words.begin();
}

std::vector<double> read_numbers(std::string_view text, size_t count) {
    std::string plain = untypeset(text);
    for (char& c : plain)
        if (std::string_view(",()[]\t\n").find(c) != std::string_view::npos) c = ' ';
    plain = replace_all(replace_all(plain, " /", "/"), "/ ", "/");

    std::vector<double> values;
    for (const std::string_view word : pieces(plain, " ")) {
        const auto value = parse_fraction(word);
        if (!value || !std::isfinite(*value)) fail("expected a finite number, found \"{}\"", word);
        values.push_back(*value);
    }
    if (values.size() != count) {
        const bool commas = values.size() > count && text.find(',') != std::string_view::npos;
        fail("expected {}, found {}{}", counted(count, "number"), values.size(),
             commas ? " (a comma separates numbers; write a half as 0.5)" : "");
    }
    return values;
}

double read_number(std::string_view text) { return read_numbers(text, 1)[0]; }

dvec3 read_vector(std::string_view text) {
    const auto values = read_numbers(text, 3);
    return {values[0], values[1], values[2]};
}

std::string prose_number(double value) {
    if (std::isnan(value)) return "undefined";
    if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
    const bool long_whole = std::abs(value) >= 1e3 && std::abs(value) < 1e6;
    std::string text =
        long_whole ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value + 0.0);
    text = replace_all(replace_all(replace_all(text, "e+0", "e"), "e+", "e"), "e-0", "e-");
    return replace_all(text, "-", "−");
}

std::string prose_numbers(std::span<const double> values) {
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const double value : values) texts.push_back(prose_number(value));
    return texts.size() == 1 ? texts[0] : fmt::format("({})", fmt::join(texts, ", "));
}

}  // namespace triscope::learn
