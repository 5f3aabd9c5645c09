#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace triscope {

constexpr const char* error_prefix = "triscope: error: ";

/// Writes `text` and a line end to standard output, and flushes. Throws Error if that fails.
void print_line(std::string_view text);

/// These write one line to standard error, with control characters escaped.
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// The status `work` returns; or, if it throws, `status_failed` after the error is printed.
int reporting_errors(const std::function<int()>& work);

/// Prints `report(name)` for each name in turn, and returns the exit status. One that throws has
/// its error printed, and does not stop the rest.
int report_each(const std::vector<std::string>& names,
                const std::function<std::string(const std::string&)>& report);

}  // namespace triscope
