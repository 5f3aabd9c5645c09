#pragma once

namespace triscope {

/// Makes a write to a closed pipe, or past the file size limit, fail rather than end the process.
void report_write_failures();

}  // namespace triscope
