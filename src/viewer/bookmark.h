#pragma once

#include "viewer/viewer.h"

// The format is described in docs/viewer.md.

namespace triscope {

void save_bookmark(const Viewer& viewer, const std::filesystem::path& path);

/// Checks the file, then loads its model in the background and restores the rest. Throws Error.
void open_bookmark(Viewer& viewer, const std::filesystem::path& path);

}  // namespace triscope
