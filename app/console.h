#pragma once

#include <functional>
#include <string_view>

namespace triscope {

/// Writes `text` and a line end to standard output, and flushes. Throws Error if that fails.
void print_line(std::string_view text);

/// These write one line to standard error, with control characters escaped.
void print_warning(std::string_view message);
void print_error(std::string_view message);

/// The status `work` returns; or, if it throws, `status_failed` after the error is printed.
int reporting_errors(const std::function<int()>& work);

}  // namespace triscope
