#pragma once

#include "geometry/triangle.h"

namespace triscope {

/// What one triangle gives to the fans of its corners.
struct Blades {
    dvec3 normal;  ///< Zero if the triangle is invalid or has no area.
    dvec3 angles;
};

/// Fills one for each triangle. The results are the same on every processor.
void find_blades(const TriangleList& triangles, std::span<Blades> blades);

}  // namespace triscope
