#pragma once

#include <filesystem>

#include "scene/material.h"

namespace triscope {

/// Writes `image` without its alpha, whole or not at all. Throws Error.
void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace triscope
