#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace triscope {

/// Whole lines of a text file, each ended by a line feed or by the end of the file.
struct TextChunk {
    std::string_view text;
    uint32_t first_line = 1;
};

/// Whether `word` is `keyword`, which is in lower case, in any letter case.
inline bool is_keyword(std::string_view word, std::string_view keyword) {
    if (word.size() != keyword.size()) return false;
    for (size_t i = 0; i < word.size(); ++i)
        if ((word[i] >= 'A' && word[i] <= 'Z' ? word[i] + 32 : word[i]) != keyword[i]) return false;
    return true;
}

/// Whether a line of OBJ ends in a backslash that joins the next line to it. One that ends a
/// comment or a Windows path does not.
bool is_continued(std::string_view line);

/// The start of `text` in quotes, for a message.
std::string quoted_excerpt(std::string_view text);

/// The lines and words of every text format. Blank lines and `#` comments are passed over.
class Tokenizer {
public:
    enum class Lines : uint8_t { separate, continued };

    explicit Tokenizer(const TextChunk& chunk, Lines lines = Lines::separate)
        : at_(chunk.text.data()),
          line_end_(at_),
          next_(at_),
          end_(at_ + chunk.text.size()),
          line_(chunk.first_line),
          next_line_(chunk.first_line),
          continued_(lines == Lines::continued) {}

    /// Moves to the next line that holds a word, if there is one.
    bool next_line() {
        while (next_ != end_) {
            at_ = next_;
            line_ = next_line_;
            take_line();
            // A carriage return may stand after the backslash.
            if (continued_ && line_end_ - at_ > 1 && (line_end_[-1] < '0' || line_end_[-1] > '9'))
                join_lines();
            if (more()) return true;
        }
        at_ = line_end_;
        exhausted_ = true;
        return false;
    }

    /// Whether the line has another word.
    bool more() {
        while (at_ != line_end_ && is_blank(*at_)) ++at_;
        return at_ != line_end_ && *at_ != '#';
    }

    /// Whether there is another word, on this line or a later one.
    bool more_anywhere() { return more() || next_line(); }

    /// The next word of the line; empty if there is none.
    std::string_view word() {
        if (!more()) return {};
        const char* start = at_;
        while (!at_word_end()) ++at_;
        return {start, at_};
    }

    std::string_view peek() const { return Tokenizer(*this).word(); }

    /// Takes the next word if it is `keyword`.
    bool accept(std::string_view keyword) {
        const char* start = at_;
        if (is_keyword(word(), keyword)) return true;
        at_ = start;
        return false;
    }

    /// How many words the line has left. It stays where it is.
    size_t count_words() const {
        // Count the ends of words, sixteen bytes at a time, if reading ahead is safe.
        using Bytes [[gnu::vector_size(16)]] = uint8_t;
        if (end_ - line_end_ <= 17 || line_end_ - at_ > 240) return count_words_singly();
        constexpr Bytes places{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        Bytes ends{};
        Bytes odd{};
        for (const char* c = at_; c < line_end_; c += 16) {
            Bytes here;
            Bytes next;
            std::memcpy(&here, c, 16);
            std::memcpy(&next, c + 1, 16);
            const auto inside = places < static_cast<uint8_t>(line_end_ - c);
            ends -= Bytes(inside & (here > ' ') & (next <= ' '));
            odd |= Bytes(inside & ((here == '#') | (here == '\\')));
        }
        const auto sums = std::bit_cast<std::array<uint64_t, 2>>(ends);
        const auto flags = std::bit_cast<std::array<uint64_t, 2>>(odd);
        if (flags[0] | flags[1]) return count_words_singly();
        return (sums[0] + sums[1]) * each_byte >> 56;
    }

    /// The rest of the line as one name, which may hold spaces, backslashes and `#25`.
    std::string_view rest();

    /// The next word as the nearest double.
    [[gnu::flatten]] double number() {
        double value = 0;
        more();
        const auto [stop, error] = fast_float::from_chars(at_, line_end_, value);
        if (error != std::errc() || (stop != line_end_ && !is_blank(*stop))) return odd_number();
        at_ = stop;
        return value;
    }

    /// The next word as a whole number. `what` names it in the message if it is not one.
    int64_t integer(const char* what) {
        more();
        const char* start = at_;
        int64_t value = 0;
        if (digits(value) && at_word_end()) return value;
        at_ = start;
        return odd_integer(what);
    }

    /// The next word as a number of things, which is within `max_elements`.
    size_t count(const char* what);

    /// Takes a whole number that starts right here, for words that are made of several.
    bool digits(int64_t& value) {
        // One to seven digits, in one word: pair them up, then the pairs, then the fours.
        uint64_t bytes = 0;
        if (end_ - at_ < 8) return digits_singly(value);
        std::memcpy(&bytes, at_, 8);
        bytes ^= '0' * each_byte;
        const uint64_t others = (bytes | (bytes + 0x76 * each_byte)) & 0x80 * each_byte;
        const int length = std::countr_zero(others) / 8;
        if (length % 8 == 0) return digits_singly(value);
        bytes <<= 64 - 8 * length;
        bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
        bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
        value = (bytes * 10000 + (bytes >> 32)) & 0xffffffff;
        at_ += length;
        return true;
    }

    /// Takes `c` if it stands right here.
    bool take(char c) {
        if (at_ == line_end_ || *at_ != c) return false;
        ++at_;
        return true;
    }

    bool at_word_end() const { return at_ == line_end_ || is_blank(*at_) || *at_ == '#'; }

    /// The 1-based number of the line.
    uint32_t line() const { return line_; }

    /// Whether the file stops on this line, with no line end.
    bool at_cut() const { return line_end_ == end_; }

    /// The lines after this one.
    TextChunk remainder() const { return {{next_, end_}, next_line_}; }

    /// Throws an Error with the line, `what` and the word that stands here instead.
    [[noreturn]] void expected(std::string_view what);

private:
    static constexpr uint64_t each_byte = 0x0101010101010101;

    static bool is_blank(char c) { return (static_cast<unsigned char>(c) <= ' ') | (c == '\\'); }

    void take_line() {
        const void* feed = std::memchr(next_, '\n', end_ - next_);
        line_end_ = feed ? static_cast<const char*>(feed) : end_;
        next_ = feed ? line_end_ + 1 : end_;
        ++next_line_;
    }

    size_t count_words_singly() const;
    bool digits_singly(int64_t& value);
    void join_lines();
    double odd_number();
    int64_t odd_integer(const char* what);

    const char* at_;
    const char* line_end_;
    const char* next_;  ///< The start of the next line.
    const char* end_;
    uint32_t line_;
    uint32_t next_line_;
    bool continued_;
    bool exhausted_ = false;  ///< Whether a line was asked for and there was none.
};

}  // namespace triscope
