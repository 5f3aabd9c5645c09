#pragma once

#include <vector>

#include "scene/material.h"

namespace triscope::render {

/// An image's halvings, down to one pixel.
std::vector<Image> mipmaps_of(const Image& image);

}  // namespace triscope::render
