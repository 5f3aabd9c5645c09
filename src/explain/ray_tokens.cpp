#include "explain/ray_tokens.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/error.h"
#include "base/text.h"

namespace triscope {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool digit_at(std::string_view text, size_t i) {
    return i < text.size() && text[i] >= '0' && text[i] <= '9';
}

bool letter_at(std::string_view text, size_t i) {
    return i < text.size() &&
           ((text[i] >= 'a' && text[i] <= 'z') || text[i] == '_' || text[i] == '$');
}

/// In lower case, with typeset minus signs and decimal commas made plain.
std::string plain_ray_text(std::string_view pasted, bool decimal_commas) {
    std::string text = untypeset(lowercase(pasted));
    for (size_t i = 1; decimal_commas && i < text.size(); ++i)
        if (text[i] == ',' && digit_at(text, i - 1) && digit_at(text, i + 1)) text[i] = '.';
    return text;
}

/// Takes the number that starts `rest`, if one does.
std::optional<double> take_pasted_number(std::string_view& rest) {
    const size_t start = rest[0] == '-' || rest[0] == '+' ? 1 : 0;
    const std::string_view body = rest.substr(start);
    const bool hex = body.starts_with("0x");
    const bool named = body.starts_with("inf") || body.starts_with("nan");
    if (!named && !digit_at(body, body.starts_with('.') ? 1 : 0)) return std::nullopt;

    double value = 0;
    const auto [stop, error] =
        std::from_chars(body.data() + (hex ? 2 : 0), body.data() + body.size(), value,
                        hex ? std::chars_format::hex : std::chars_format::general);
    size_t end = stop - rest.data();
    if (named && letter_at(rest, end)) return std::nullopt;
    if (error != std::errc())
        fail("\"{}\" is not a number that a double can hold", rest.substr(0, end));

    if (rest.substr(end).starts_with('f') && !rest.substr(end).starts_with("f64"))
        value = static_cast<float>(value);
    while (letter_at(rest, end) || digit_at(rest, end)) ++end;
    const double sign = rest[0] == '-' ? -1 : 1;
    rest.remove_prefix(end);
    return sign * value;
}

std::string take_pasted_word(std::string_view& rest) {
    size_t end = rest.starts_with("--") ? 2 : 0;
    const bool option = end > 0;
    while (letter_at(rest, end) || digit_at(rest, end) || (option && rest.substr(end, 1) == "-"))
        ++end;
    std::string word(rest.substr(0, end));
    rest.remove_prefix(end);
    std::erase(word, '_');
    if (word == "--tmin" || word == "--tmax" || word == "--cull-back") std::erase(word, '-');

    // An array's length or a template's arguments.
    const size_t close = rest.find_first_of("]>");
    if (close != std::string::npos && (rest[0] == '[' || rest[0] == '<')) {
        const std::string_view inside = rest.substr(1, close - 1);
        if (inside.find_first_not_of(decimal_digits) == std::string::npos ||
            inside.find("float") != std::string::npos || inside.find("double") != std::string::npos)
            rest.remove_prefix(close + 1);
    }
    return word.empty() ? "_" : word;
}

}  // namespace

std::vector<RayToken> ray_tokens(std::string_view text, bool decimal_commas) {
    const std::string plain = plain_ray_text(text, decimal_commas);
    std::vector<RayToken> tokens;
    int group = 0;
    for (std::string_view rest = plain; !rest.empty();) {
        if (const auto number = take_pasted_number(rest)) {
            tokens.push_back({"", *number, group});
        } else if (letter_at(rest, 0) || (rest.starts_with("--") && letter_at(rest, 2))) {
            const std::string word = take_pasted_word(rest);
            if (word == "fltmax")
                tokens.push_back({"", std::numeric_limits<float>::max(), group});
            else
                tokens.push_back({word, 0, group});
        } else {
            group += std::string_view("()[]{}<>").find(rest[0]) != std::string::npos;
            rest.remove_prefix(1);
        }
    }
    return tokens;
}

bool may_have_decimal_commas(std::string_view text) {
    bool found = false;
    for (size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '.' && digit_at(text, i + 1)) return false;
        if (text[i] != ',' || !digit_at(text, i - 1) || !digit_at(text, i + 1)) continue;
        const size_t after = text.find_first_not_of(decimal_digits, i + 1);
        if (after != std::string::npos && text[after] == ',' && digit_at(text, after + 1))
            return false;
        found = true;
    }
    return found;
}

}  // namespace triscope
