#include "base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"

namespace triscope {

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](unsigned char c) { return c <= ' '; };
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string untypeset(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "−", "-"), "–", "-"), "\u00a0", " ");
}

std::string printable(std::string_view text) {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        // U+0080 to U+009F are control characters too: terminals take U+009B as ESC [.
        const bool c1 = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
        if (c1)
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++i]));
        else if (byte < 0x20 || byte == 0x7f)
            result += fmt::format("\\x{:02x}", byte);
        else
            result += text[i];
    }
    return result;
}

std::string shell_word(std::string_view text) {
    constexpr std::string_view plain =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+,./:@-";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    if (printable(text) == text) return fmt::format("'{}'", replace_all(text, "'", "'\\''"));

    std::string escaped;  // Pasted raw, control characters would act on the terminal.
    for (const char c : text)
        escaped += plain.find(c) != std::string_view::npos
                       ? std::string(1, c)
                       : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    return fmt::format("$'{}'", escaped);
}

std::string csv_cell(std::string_view text) {
    std::string cell = printable(text);
    const size_t first = cell.find_first_not_of(' ');
    if (first != std::string::npos && cell.find_first_of("=+-@") == first) cell.insert(0, 1, '\'');
    if (cell.find_first_of(",;\"") == std::string::npos) return cell;
    return fmt::format("\"{}\"", replace_all(cell, "\"", "\"\""));
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    return result;
}

std::string with_commas(uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string counted(uint64_t count, std::string_view noun, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", noun);
    if (plural.empty()) return fmt::format("{} {}s", with_commas(count), noun);
    return fmt::format("{} {}", with_commas(count), plural);
}

std::string exact_text(std::span<const double> values, std::string_view separator) {
    return fmt::format("{}", fmt::join(values, separator));
}

std::optional<double> parse_double(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
    if (error == std::errc::invalid_argument || stop != end) return std::nullopt;
    return value;
}

std::vector<double> parse_list(std::string_view text, size_t count, std::string_view what) {
    std::vector<double> values;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(',', start), text.size());
        const std::string_view item = trimmed(text.substr(start, end - start));
        const auto value = parse_double(item);
        if (!value) fail("{}: expected a number, found \"{}\"", what, item);
        values.push_back(*value);
        start = end + 1;
    }
    if (values.size() != count)
        fail("{}: expected {} separated by commas, found {}", what, counted(count, "number"),
             values.size());
    return values;
}

}  // namespace triscope
