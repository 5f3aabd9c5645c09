#pragma once

#include <string>

// The cap that `ulimit -v` or `ulimit -d` puts on this process, as batch systems do.

namespace triscope {

bool has_memory_limit();

/// Whether the cap is so low that a software OpenGL driver may meet it while it starts.
bool memory_is_tight();

/// To end the message of a failure that may be due to a tight cap; empty if there is none.
std::string memory_limit_note();

/// Keeps idle threads from using the cap up. Call it before any thread starts.
void adapt_to_memory_limit();

}  // namespace triscope
