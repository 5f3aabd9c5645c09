#include "check/explore/rows.h"

#include <fmt/compile.h>
#include <tbb/parallel_sort.h>

#include <bit>

#include "base/error.h"
#include "base/os/output_file.h"
#include "base/parallel.h"
#include "base/text.h"

namespace triscope {
namespace {

constexpr size_t rows_a_task = 16384;

using RowTest = std::function<bool(uint32_t)>;

/// Words, quoted strings, and runs of the signs that compare. Commas count as spaces.
std::vector<std::string> filter_words(std::string_view text) {
    constexpr std::string_view spaces = " \t,&", signs = "<>=!";
    std::vector<std::string> words;
    for (size_t at = 0; (at = text.find_first_not_of(spaces, at)) < text.size();) {
        const bool quoted = text[at] == '"' || text[at] == '\'';
        const size_t end =
            quoted ? text.find(text[at], at + 1)
            : signs.find(text[at]) < signs.size()
                ? text.find_first_not_of(signs, at)
                : std::min(text.find_first_of(spaces, at), text.find_first_of(signs, at));
        at += quoted ? 1 : 0;
        words.emplace_back(text.substr(at, end - at));
        at = std::min(end, text.size()) + (quoted ? 1 : 0);
    }
    return words;
}

RowTest text_test(const TableColumn& column, const std::string& sign, const std::string& word) {
    if (sign != "has")
        return [&column, word, equal = sign != "!="](uint32_t row) {
            return (column.text(row) == word) == equal;
        };
    if (column.type == TableColumn::Type::list)
        return [&column, item = " " + word + " "](uint32_t row) {
            std::string text = " " + column.text(row) + " ";
            std::ranges::replace_if(
                text, [](char c) { return c == '(' || c == ')'; }, ' ');
            return text.find(item) != std::string::npos;
        };
    return [&column, part = lowercase(word)](uint32_t row) {
        return lowercase(column.text(row)).find(part) != std::string::npos;
    };
}

RowTest condition(const TableColumn& column, const std::string& sign, const std::string& word) {
    const bool less = sign == "<" || sign == "<=" || sign == "!=";
    const bool equal = sign == "=" || sign == "==" || sign == "<=" || sign == ">=";
    const bool more = sign == ">" || sign == ">=" || sign == "!=";
    if (column.text && (sign == "has" || (less == more && equal != less)))
        return text_test(column, sign, word);
    if (column.text) fail("{} takes =, != or has, not \"{}\"", column.name, sign);
    if (!less && !equal && !more)
        fail("{} takes <, <=, =, !=, >= or >, not \"{}\"", column.name, sign);
    const auto number = parse_double(word);
    if (!number) fail("\"{}\" is not a number", word);

    // A file that stores floats holds 0.1 as the float nearest to it, which is what 0.1 then means.
    const bool narrows = !column.whole() && std::abs(*number) < 1e38 && std::abs(*number) > 1e-37;
    const double as_float = narrows ? static_cast<float>(*number) : *number;
    return [&column, less, equal, more, as_float, limit = *number](uint32_t row) {
        const double value = column.value(row);
        if (value == limit || value == as_float || (std::isnan(value) && std::isnan(limit)))
            return equal;
        return value < limit ? less : (value > limit ? more : less && more);
    };
}

/// An integer that orders as the number does.
uint64_t sort_key(double value, bool descending) {
    if (std::isnan(value)) return ~uint64_t{0};
    const auto bits = std::bit_cast<uint64_t>((descending ? -value : value) + 0.0);
    return bits >> 63 ? ~bits : bits | uint64_t{1} << 63;
}

void sort_rows(Buffer<uint32_t>& rows, const TableColumn& column, bool descending,
               Progress& progress) {
    struct Entry {
        uint64_t key;
        uint32_t row;
    };
    Buffer<Entry> entries(rows.size());
    parallel_for(rows.size(), rows_a_task, [&](size_t begin, size_t end) {
        progress.report("Sorting", 0.3F);
        for (size_t i = begin; i < end; ++i)
            entries[i] = {sort_key(column.value(rows[i]), descending), rows[i]};
    });
    tbb::parallel_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
        return (__uint128_t{a.key} << 64 | a.row) < (__uint128_t{b.key} << 64 | b.row);
    });
    for (size_t i = 0; i < rows.size(); ++i) rows[i] = entries[i].row;
}

void append_cell(std::string& text, const TableColumn& column, uint32_t row) {
    if (column.text) {
        text += csv_cell(column.text(row));
    } else if (const double value = column.value(row); !column.whole() || !std::isnan(value)) {
        std::array<char, 32> digits;
        text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), value));
    }
}

}  // namespace

std::function<bool(uint32_t)> parse_filter(const Table& table, std::string_view filter) {
    std::vector<std::string> words = filter_words(filter);
    if (words.size() == 1 && parse_double(words[0]) && !table.columns.empty())
        words = {table.columns[0].name, "=", words[0]};
    std::vector<RowTest> tests;
    for (size_t i = 0; i < words.size(); i += 3) {
        if (i > 0 && lowercase(words[i]) == "and" && ++i == words.size()) break;
        const TableColumn& column = table.at(words[i]);
        if (i + 2 >= words.size())
            fail("a condition is a column, a sign and a value, such as \"{} = 0\"", column.name);
        tests.push_back(condition(column, lowercase(words[i + 1]), words[i + 2]));
    }
    return [tests](uint32_t row) {
        return std::ranges::all_of(tests, [row](const RowTest& test) { return test(row); });
    };
}

Buffer<uint32_t> query_rows(const Table& table, const RowQuery& query, Progress& progress) {
    const auto passes = parse_filter(table, query.filter);
    Buffer<uint32_t> rows(table.row_count);
    parallel_for(rows.size(), rows_a_task, [&](size_t begin, size_t end) {
        progress.report("Filtering", 0);
        for (uint32_t row = begin; row < end; ++row) rows[row] = passes(row) ? row : no_id;
    });
    std::erase(rows, no_id);
    if (const TableColumn* column = table.find(query.sort))
        sort_rows(rows, *column, query.descending, progress);
    return rows;
}

void write_table_csv(const std::filesystem::path& path, const Table& table,
                     std::span<const uint32_t> rows, Progress& progress) {
    OutputFile file(path);
    std::string header;
    for (const TableColumn& column : table.columns)
        header.append(header.empty() ? "" : ",").append(csv_cell(column.name));
    file.write(header + "\n");
    constexpr size_t batch_rows = 16 * rows_a_task;
    for (size_t done = 0; done < rows.size(); done += batch_rows) {
        progress.report("Writing rows", static_cast<float>(done) / rows.size());
        const auto batch = rows.subspan(done, std::min(batch_rows, rows.size() - done));
        std::vector<std::string> texts(block_count(batch.size(), rows_a_task));
        parallel_for(batch.size(), rows_a_task, [&](size_t begin, size_t end) {
            std::string text;
            for (size_t i = begin; i < end; ++i) {
                for (const TableColumn& column : table.columns) {
                    append_cell(text, column, batch[i]);
                    text += &column == &table.columns.back() ? '\n' : ',';
                }
            }
            texts[begin / rows_a_task] = std::move(text);
        });
        for (const std::string& text : texts) file.write(text);
    }
    file.commit();
}

}  // namespace triscope
