#include "io/tokenizer.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "io/limits.h"

namespace triscope {

bool is_continued(std::string_view line) {
    line = trimmed(line);
    if (!line.ends_with('\\') || line.find('#') != std::string_view::npos) return false;
    return line.size() == 1 || static_cast<unsigned char>(line[line.size() - 2]) <= '9';
}

std::string quoted_excerpt(std::string_view text) {
    constexpr size_t longest = 40;
    return fmt::format("\"{}{}\"", printable(text.substr(0, longest)),
                       text.size() > longest ? "..." : "");
}

size_t Tokenizer::count_words_singly() const {
    size_t count = 0;
    for (Tokenizer ahead = *this; !ahead.word().empty();) ++count;
    return count;
}

bool Tokenizer::digits_singly(int64_t& value) {
    const char* c = at_;
    const bool negative = c != line_end_ && *c == '-';
    if (negative || (c != line_end_ && *c == '+')) ++c;
    const char* first = c;
    uint64_t sum = 0;
    for (; c != line_end_ && static_cast<unsigned>(*c - '0') < 10; ++c) sum = 10 * sum + (*c - '0');
    if (c == first) return false;
    if (c - first > 18) sum = INT64_MAX;
    value = negative ? -static_cast<int64_t>(sum) : static_cast<int64_t>(sum);
    at_ = c;
    return true;
}

void Tokenizer::join_lines() {
    for (const char* start = at_; next_ != end_ && is_continued({start, line_end_});) {
        start = next_;
        take_line();
    }
}

std::string_view Tokenizer::rest() {
    std::string_view text(at_, line_end_);
    at_ = line_end_;
    // 3ds Max writes names such as "Material #25", so a comment needs a blank on both sides.
    for (size_t i = 1; i < text.size(); ++i)
        if (text[i] == '#' && is_blank(text[i - 1]) &&
            (i + 1 == text.size() || is_blank(text[i + 1])))
            text = text.substr(0, i);
    return trimmed(text);
}

double Tokenizer::odd_number() {
    const char* start = at_;
    std::string text(word());
    // Old Microsoft runtimes print 1.#INF, -1.#IND and 1.#QNAN.
    if ((text.ends_with("1.") || text.ends_with("1,")) && take('#')) {
        const std::string_view kind = at_word_end() ? "" : word();
        if (kind.starts_with("INF")) return text.starts_with('-') ? -INFINITY : INFINITY;
        if (kind.starts_with("IND") || kind.find("NAN") == 1) return NAN;
        at_ = start + text.size();
    }
    if (text.ends_with(',')) text.pop_back();
    for (char& c : text) {
        if (c == ',') c = '.';
        if (c == 'D' || c == 'd') c = 'e';  // Fortran's exponent.
    }

    if (const auto value = parse_double(text)) return *value;
    at_ = start;
    expected("a number");
}

// NumPy's savetxt writes whole numbers as 3.000000e+00.
int64_t Tokenizer::odd_integer(const char* what) {
    Tokenizer ahead = *this;
    const auto value = parse_double(ahead.word());
    if (!value || *value != std::floor(*value) || std::abs(*value) > 0x1p53) expected(what);
    *this = ahead;
    return static_cast<int64_t>(*value);
}

size_t Tokenizer::count(const char* what) {
    const int64_t value = integer(what);
    if (static_cast<uint64_t>(value) > max_elements)
        fail("line {}: expected {}, from 0 to the limit of {}, found {}", line_, what,
             with_commas(max_elements), value);
    return value;
}

void Tokenizer::expected(std::string_view what) {
    if (more()) fail("line {}: expected {}, found {}", line_, what, quoted_excerpt(word()));
    if (at_cut() || exhausted_)
        fail("line {}: expected {}, but the file ends: it is truncated", line_, what);
    fail("line {}: expected {}, found the end of the line", line_, what);
}

}  // namespace triscope
