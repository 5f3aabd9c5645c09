#pragma once

#include "viewer/frame.h"

namespace triscope::render {

struct GridLine {
    std::array<dvec3, 2> ends;
    std::array<Rgba, 2> colors;
};

/// A floor under the scene, ruled at round coordinates and fading out to a circle.
std::vector<GridLine> grid_lines(const Frame& frame);

}  // namespace triscope::render
