#pragma once

namespace triscope {

/// Gives the main thread's next 96 MB of heap huge pages, where the C library lets it. Software
/// OpenGL takes its buffers from there, and would spend a quarter of its start on page faults.
/// Call it before other threads start.
void warm_heap();

}  // namespace triscope
