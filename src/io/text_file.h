#pragma once

#include <vector>

#include "base/buffer.h"
#include "base/os/input_file.h"
#include "io/tokenizer.h"

namespace triscope {

/// Whether bytes start with the mark of UTF-16.
inline bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

size_t count_bytes(std::string_view text, char byte);

/// A whole text file as UTF-8 with no byte-order mark, and a line feed at every line end.
Buffer<char> read_text(const InputFile& file);

/// Text pasted from a web page has no-break spaces. Each becomes as many blanks as it had bytes.
void blank_no_break_spaces(std::span<char> text);

/// `read_text` for a format made of words between blanks.
Buffer<char> read_words(const InputFile& file);

/// Cuts text into chunks for threads. Each chunk ends with a line that `may_end` accepts.
std::vector<TextChunk> split_text(const TextChunk& whole,
                                  bool (*may_end)(std::string_view line) = nullptr);

/// The number of a chunk's last line.
size_t last_line(const TextChunk& chunk);

/// A chunk of a format that has one record a line.
struct RecordChunk {
    TextChunk lines;
    size_t first = 0;  ///< How many records come before it.
    size_t end = 0;    ///< And before the next.
};

/// Cuts text into at least one chunk and numbers the lines that hold a word.
std::vector<RecordChunk> split_records(const TextChunk& whole);

/// Calls `read(tokenizer, n)` on the line of each record of a chunk that is the nth of the `count`
/// records from `first` on.
template <class Read>
void read_records(const RecordChunk& chunk, size_t first, size_t count, const Read& read) {
    if (chunk.end <= first) return;
    Tokenizer in(chunk.lines);
    for (size_t i = chunk.first; i < first + count && in.next_line(); ++i)
        if (i >= first) read(in, i - first);
}

/// Throws the Error for a file that ends on `last` with only `found` of `count` `things` read.
[[noreturn]] void fail_short(const RecordChunk& last, size_t found, size_t count,
                             std::string_view things);

}  // namespace triscope
