#pragma once

namespace triscope {

/// Makes a write to a closed pipe, or past the file size limit, fail rather than end the process.
void report_write_failures();

/// Makes what nobody can catch print one line that starts with `prefix`, and exit with `status`:
/// an exception on a library's own thread, and a crash for want of memory under a cap.
void report_fatal_failures(const char* prefix, int status);

}  // namespace triscope
