#include "learn/fields.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "learn/words.h"

namespace triscope::learn {
namespace {

bool is_utf8(std::string_view line) {
    try {
        return !nlohmann::json(line).dump().empty() && line.find('\0') == std::string_view::npos;
    } catch (const nlohmann::json::type_error&) {
        return false;
    }
}

/// Adds a line to prose. A blank line before it, or a formula, starts a new paragraph.
void continue_value(std::string& value, std::string_view line, bool after_blank) {
    const bool formula = line.starts_with('>');
    const bool after_formula = value.compare(value.rfind('\n') + 1, 1, ">") == 0;
    if (!value.empty()) value += after_blank || formula || after_formula ? '\n' : ' ';
    value += formula ? fmt::format("> {}", trimmed(line.substr(1))) : std::string(line);
}

}  // namespace

std::vector<Field> read_fields(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::string plain = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
    plain = replace_all(replace_all(plain, "\u00A0", " "), "\t", "    ");

    std::vector<Field> fields;
    size_t key_indent = 0;
    bool after_blank = false;
    for (size_t start = 0, number = 1; start < plain.size(); ++number) {
        const size_t end = std::min(plain.find('\n', start), plain.size());
        const std::string_view whole = std::string_view(plain).substr(start, end - start);
        start = end + 1;
        if (!is_utf8(whole))
            throw Mistake{number, "this is not UTF-8 text; save the file as UTF-8"};
        const std::string_view line = trimmed(whole);
        if (line.empty()) {
            after_blank = true;
            continue;
        }

        // A step's fields may be indented under it, so its title is never continued.
        const size_t indent = whole.find_first_not_of(' ');
        const bool continues =
            !fields.empty() && indent > key_indent && fields.back().key != "step";
        if (line.starts_with('#') && !continues) continue;
        if (continues) {
            continue_value(fields.back().value, line, after_blank);
        } else {
            const size_t colon = line.find(':');
            const std::string_view key = trimmed(line.substr(0, colon));
            if (colon == std::string_view::npos || key.find(' ') != std::string_view::npos)
                throw Mistake{
                    number, "expected \"key: value\"; to continue the line above, indent this one"};
            fields.push_back({lowercase(key), {}, number});
            continue_value(fields.back().value, trimmed(line.substr(colon + 1)), false);
            key_indent = indent;
        }
        after_blank = false;
    }
    return fields;
}

}  // namespace triscope::learn
