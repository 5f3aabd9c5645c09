#include "io/text_file.h"

#include <algorithm>
#include <filesystem>

#include "base/parallel.h"
#include "io/limits.h"

namespace triscope {
namespace {

constexpr size_t text_chunk_bytes = size_t{1} << 19;

/// Windows PowerShell and Notepad's "Unicode" write UTF-16.
Buffer<char> from_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units(bytes.size() / 2, 0);
    for (size_t i = 0; i < units.size(); ++i)
        units[i] = static_cast<uint8_t>(bytes[2 * i + big_endian]) |
                   static_cast<uint8_t>(bytes[2 * i + !big_endian]) << 8;
    try {
        const std::u8string text = std::filesystem::path(units).u8string();
        return {text.begin(), text.end()};
    } catch (const std::filesystem::filesystem_error&) {
        fail("the file starts as UTF-16 text but is not valid UTF-16");
    }
}

/// Turns each carriage return that ends a line by itself into a line feed.
void mend_line_ends(Buffer<char>& bytes) {
    const std::string_view text = as_text(bytes);
    for (size_t i = text.find('\r'); i != std::string_view::npos; i = text.find('\r', i)) {
        const size_t after = std::min(text.find_first_not_of('\r', i), text.size());
        if (after == text.size() || text[after] != '\n')
            std::fill(bytes.data() + i, bytes.data() + after, '\n');
        i = after;
    }
}

}  // namespace

size_t count_bytes(std::string_view text, char byte) {
    // Blocks of a fixed size with a narrow sum are what compilers vectorise.
    constexpr size_t block = 128;
    size_t count = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        uint8_t sum = 0;
        for (size_t i = 0; i < block; ++i) sum += text[i] == byte;
        count += sum;
    }
    return count + std::count(text.begin(), text.end(), byte);
}

Buffer<char> read_text(const InputFile& file) {
    check_limit(file.size(), max_file_bytes, "bytes");
    Buffer<char> bytes = file.read_all();
    if (is_utf16(as_text(bytes))) bytes = from_utf16(as_text(bytes), bytes[0] == '\xfe');
    if (as_text(bytes).starts_with("\xef\xbb\xbf")) bytes.erase(bytes.begin(), bytes.begin() + 3);
    mend_line_ends(bytes);
    return bytes;
}

void blank_no_break_spaces(std::span<char> text) {
    const std::string_view view(text.data(), text.size());
    for (size_t at = 0; (at = view.find("\xc2\xa0", at)) != std::string_view::npos;)
        text[at] = text[at + 1] = ' ';
}

Buffer<char> read_words(const InputFile& file) {
    Buffer<char> text = read_text(file);
    blank_no_break_spaces(text);
    return text;
}

std::vector<TextChunk> split_text(const TextChunk& whole, bool (*may_end)(std::string_view)) {
    constexpr size_t none = std::string_view::npos;
    std::vector<TextChunk> chunks;
    std::string_view text = whole.text;
    do {
        size_t feed = text.find('\n', text_chunk_bytes);
        for (; feed != none && may_end; feed = text.find('\n', feed + 1)) {
            const size_t start = text.rfind('\n', feed - 1) + 1;
            if (may_end(text.substr(start, feed - start))) break;
        }
        chunks.push_back({text.substr(0, feed == none ? none : feed + 1)});
        text.remove_prefix(chunks.back().text.size());
    } while (!text.empty());

    std::vector<size_t> lines(chunks.size());
    parallel_for(chunks.size(), 1,
                 [&](size_t i, size_t) { lines[i] = count_bytes(chunks[i].text, '\n'); });
    size_t line = whole.first_line;
    for (size_t i = 0; i < chunks.size(); ++i) {
        chunks[i].first_line = line;
        line += lines[i];
    }
    check_limit(line - 1, max_elements, "lines");
    return chunks;
}

std::vector<RecordChunk> split_records(const TextChunk& whole) {
    std::vector<RecordChunk> chunks;
    for (const TextChunk& lines : split_text(whole)) chunks.push_back({lines});
    parallel_for(chunks.size(), 1, [&](size_t i, size_t) {
        size_t count = 0;
        for (Tokenizer in(chunks[i].lines); in.next_line();) ++count;
        chunks[i].end = count;
    });
    for (size_t i = 1; i < chunks.size(); ++i) {
        chunks[i].first = chunks[i - 1].end;
        chunks[i].end += chunks[i].first;
    }
    return chunks;
}

size_t last_line(const TextChunk& chunk) {
    const bool whole = chunk.text.empty() || chunk.text.ends_with('\n');
    return chunk.first_line + count_bytes(chunk.text, '\n') - whole;
}

void fail_short(const RecordChunk& last, size_t found, size_t count, std::string_view things) {
    fail("line {}: expected {} {}, but the file ends after {}: it is truncated",
         last_line(last.lines), with_commas(count), things, with_commas(found));
}

}  // namespace triscope
