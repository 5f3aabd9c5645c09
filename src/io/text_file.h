#pragma once

#include <vector>

#include "base/buffer.h"
#include "base/os/input_file.h"
#include "io/tokenizer.h"

namespace triscope {

/// A whole text file as UTF-8 with no byte-order mark, and a line feed at every line end.
Buffer<char> read_text(const InputFile& file);

/// Cuts text into chunks for threads. Each chunk ends with a line that `may_end` accepts.
std::vector<TextChunk> split_text(const TextChunk& whole,
                                  bool (*may_end)(std::string_view line) = nullptr);

/// A chunk of a format that has one record a line.
struct RecordChunk {
    TextChunk lines;
    size_t first = 0;  ///< How many records come before it.
    size_t end = 0;    ///< And before the next.
};

/// Cuts text into at least one chunk and numbers the lines that hold a word.
std::vector<RecordChunk> split_records(const TextChunk& whole);

}  // namespace triscope
