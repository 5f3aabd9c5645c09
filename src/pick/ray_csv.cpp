#include "pick/ray_csv.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"

namespace triscope {
namespace {

using Cells = std::vector<std::string_view>;

/// Removes and returns the first line, which ends at LF, CR LF or CR.
std::string_view take_csv_line(std::string_view& text) {
    const std::string_view start = text.substr(0, 4096);  // Keeps a file without LF linear.
    size_t end = start.substr(0, start.find('\n')).find('\r');
    if (end == std::string_view::npos) end = start.find('\n');
    if (end == std::string_view::npos) end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    return line;
}

std::string_view bare(std::string_view cell) {
    const auto is_padding = [](char c) { return c == ' ' || c == '\t' || c == '"'; };
    while (!cell.empty() && is_padding(cell.front())) cell.remove_prefix(1);
    while (!cell.empty() && is_padding(cell.back())) cell.remove_suffix(1);
    return cell;
}

/// A line up to its comment. A spreadsheet's #N/A or #DIV/0! is a bad cell, not a comment.
std::string_view without_comment(std::string_view line) {
    const size_t hash = line.find('#');
    if (hash == std::string_view::npos) return line;
    const std::string_view word =
        line.substr(hash + 1, line.find_first_of(",;|\t\" ", hash) - hash - 1);
    const bool error_cell = word == "N/A" || word.ends_with('!') || word.ends_with('?');
    return error_cell ? line : line.substr(0, hash);
}

/// The cells of a line, less a comment and empty cells at its end. A space stands for any run of
/// spaces and tabs.
void split_cells(std::string_view line, char separator, Cells& cells) {
    cells.clear();
    line = without_comment(line);
    const bool has_quotes = line.find('"') != std::string_view::npos;
    for (size_t start = 0; start < line.size();) {
        const size_t quoted_to =
            has_quotes && line[start] == '"' ? line.find('"', start + 1) : start;
        const size_t found = separator == ' ' ? line.find_first_of(" \t", quoted_to)
                                              : line.find(separator, quoted_to);
        const size_t end = std::min(found, line.size());
        if (end > start || separator != ' ') cells.push_back(bare(line.substr(start, end - start)));
        start = end + 1;
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

std::optional<double> cell_number(std::string_view cell) {
    if (const auto value = parse_double(cell)) return value;
    std::string plain = untypeset(cell);
    std::replace(plain.begin(), plain.end(), ',', '.');
    return parse_double(bare(plain));
}

/// Whether a cell is meant as a value, be it a good one or not.
bool is_value_like(std::string_view cell) {
    const std::string word = lowercase(cell);
    return cell_number(cell) || word.find_first_of("+-.#0123456789") == 0 || word == "na" ||
           word == "n/a" || word == "null" || word == "none";
}

/// Where a table keeps its rays.
struct CsvLayout {
    char separator = ',';
    size_t width = 6;
    std::array<size_t, 6> columns = {0, 1, 2, 3, 4, 5};
};

/// The separator that finds most values in a line, and how many. The comma comes last, and only if
/// no other finds a whole ray, because decimal commas would pass for separators.
std::pair<char, size_t> best_separator(std::string_view line) {
    std::pair<char, size_t> best{',', 0};
    Cells cells;
    for (const char separator : {';', '\t', '|', ' ', ','}) {
        if (separator == ' ' && line.find(", ") != std::string_view::npos) continue;
        split_cells(line, separator, cells);
        const size_t count = std::count_if(cells.begin(), cells.end(), is_value_like);
        if (count > best.second && cells.size() > 1) best = {separator, count};
        if (count >= 6) break;
    }
    return best;
}

/// Which of the six numbers a heading such as "ox", "Origin X" or "dir_z" names.
std::optional<size_t> column_named(std::string_view heading) {
    std::string name = lowercase(heading.substr(0, heading.find_first_of("([")));
    std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '.' || c == '-'; });
    if (name.empty() || name.back() < 'x' || name.back() > 'z') return std::nullopt;
    const size_t axis = name.back() - 'x';
    name.pop_back();
    if (name.empty() || name == "o" || name == "org" || name == "orig" || name == "origin")
        return axis;
    if (name == "d" || name == "dir" || name == "direction") return 3 + axis;
    return std::nullopt;
}

/// Takes the columns from a header, if it names each of the six once. Otherwise they go by
/// position, which the header must not contradict.
void apply_header(std::string_view line, CsvLayout& layout) {
    Cells cells;
    split_cells(line.substr(line.starts_with('#')), layout.separator, cells);
    std::array<size_t, 6> columns{};
    std::array<int, 6> uses{};
    for (size_t i = 0; i < cells.size(); ++i)
        if (const auto column = column_named(cells[i])) columns[*column] = i, ++uses[*column];
    const auto unnamed = std::find_if(uses.begin(), uses.end(), [](int n) { return n != 1; });
    if (unnamed == uses.end()) {
        layout = {layout.separator, cells.size(), columns};
        return;
    }
    constexpr std::array names = {"ox", "oy", "oz", "dx", "dy", "dz"};
    for (size_t i = 0; i < cells.size(); ++i)
        if (cells[i].size() > 1 &&
            column_named(cells[i]).value_or(i) != i)  // A bare x may be either.
            fail("the header has {} column for {}", *unnamed == 0 ? "no" : "more than one",
                 names[unnamed - uses.begin()]);
}

/// Removes the title and header lines from `text`, and says how to read the rest.
CsvLayout read_layout(std::string_view& text) {
    std::string_view header;
    while (!text.empty()) {
        std::string_view rest = text;
        const std::string_view line = take_csv_line(rest);
        const auto [separator, numbers] = best_separator(line);
        Cells cells;
        split_cells(line, separator, cells);
        // pandas heads unnamed columns with their numbers, after its index if it writes one.
        if (line == ",0,1,2,3,4,5") {
            text = rest;
            return {',', 7, {1, 2, 3, 4, 5, 6}};
        }
        if (line == "0,1,2,3,4,5" && header.empty() && !rest.empty())
            fail(
                "the first line, 0,1,2,3,4,5, may be a header or a ray; remove it, or put the "
                "header ox,oy,oz,dx,dy,dz above it");
        // A line that is mostly values is a ray, if perhaps a faulty one.
        if (numbers >= 6 || 2 * numbers > cells.size()) {
            CsvLayout layout{separator};
            apply_header(header, layout);
            return layout;
        }
        if (line.find_first_not_of(" \t,;") != std::string_view::npos) header = line;
        text = rest;
    }
    CsvLayout layout{.width = 0};
    for (const char separator : {',', ';', '\t', ' '})
        if (layout.width == 0) apply_header(header, layout = {separator, 0});
    if (!header.empty() && layout.width == 0) fail("no line holds the six numbers of a ray");
    return layout;
}

RayRow read_row(const Cells& cells, const CsvLayout& layout) {
    const size_t needed = *std::max_element(layout.columns.begin(), layout.columns.end()) + 1;
    if (cells.size() < needed || cells.size() > layout.width)
        fail("expected {} values, found {}", layout.width, cells.size());
    RayRow row;
    for (size_t k = 0; k < 6; ++k) {
        const std::string_view cell = cells[layout.columns[k]];
        const auto value = cell_number(cell);
        if (!value) fail("expected a number, found \"{}\"", cell.substr(0, 40));
        row[k] = *value;
    }
    if (const char* fault = ray_fault(ray_of(row))) throw Error(fault);
    return row;
}

/// Whole lines, parsed by one thread.
struct CsvChunk {
    std::string_view text;
    Buffer<RayRow> rays;
    std::string error;
    const char* error_at = nullptr;

    void parse(const CsvLayout& layout) {
        Cells cells;
        try {
            while (!text.empty()) {
                error_at = text.data();
                split_cells(take_csv_line(text), layout.separator, cells);
                if (!cells.empty()) rays.push_back(read_row(cells, layout));
            }
        } catch (const Error& failure) {
            error = failure.what();
        }
    }
};

}  // namespace

Buffer<RayRow> parse_csv_rays(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    if (text.substr(0, 64).find('\0') != std::string_view::npos)
        fail("expected CSV in UTF-8 or a .npy array, found UTF-16 or other binary data");
    std::string_view body = text;
    const CsvLayout layout = read_layout(body);

    std::vector<CsvChunk> chunks;
    while (!body.empty()) {
        std::string_view rest = body.substr(std::min(body.size(), size_t{1} << 18));
        take_csv_line(rest);
        chunks.push_back({body.substr(0, body.size() - rest.size())});
        body = rest;
    }
    parallel_for(chunks.size(), 1, [&](size_t i, size_t) { chunks[i].parse(layout); });

    std::vector<size_t> starts{0};
    for (const CsvChunk& chunk : chunks) {
        if (!chunk.error.empty()) {
            size_t line = 1;
            for (; text.data() < chunk.error_at; ++line) take_csv_line(text);
            fail("line {}: {}", line, chunk.error);
        }
        starts.push_back(starts.back() + chunk.rays.size());
    }
    Buffer<RayRow> rays(starts.back());
    parallel_for(chunks.size(), 1, [&](size_t i, size_t) {
        std::copy(chunks[i].rays.begin(), chunks[i].rays.end(), rays.begin() + starts[i]);
    });
    return rays;
}

}  // namespace triscope
