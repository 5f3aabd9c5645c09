#pragma once

#include <filesystem>

#include "base/progress.h"
#include "check/explore/columns.h"

namespace triscope {

/// Which rows of a table to list, and in what order.
struct RowQuery {
    /// Conditions joined by "and" or commas: "area < 1e-6 and vertices has 12". A bare number asks
    /// for that id.
    std::string filter;
    std::string sort;  ///< A column's name. If the table has none such, rows go by id.
    bool descending = false;

    bool operator==(const RowQuery&) const = default;
};

/// Whether a row passes `filter`. It refers to `table`. Throws an Error that says what is wrong.
std::function<bool(uint32_t)> parse_filter(const Table& table, std::string_view filter);

/// Rows with equal values go by id, and those with none come last.
Buffer<uint32_t> query_rows(const Table& table, const RowQuery& query, Progress& progress);

/// Writes a header and the rows, at full precision.
void write_table_csv(const std::filesystem::path& path, const Table& table,
                     std::span<const uint32_t> rows, Progress& progress);

}  // namespace triscope
