#pragma once

#include "geometry/triangle.h"

// Each predicate is exact for all finite doubles, and returns −1, 0 or +1 unless it says otherwise.

namespace triscope {

/// The sign of (b − a) × (c − a): positive if a, b, c turn counter-clockwise.
int orient2d(const dvec2& a, const dvec2& b, const dvec2& c);

/// The sign of ((b − a) × (c − a)) · (d − a): positive if d is in front of the triangle a, b, c.
int orient3d(const dvec3& a, const dvec3& b, const dvec3& c, const dvec3& d);

/// Whether the corners lie on one line, so that the area is exactly zero.
bool is_degenerate(const Triangle& triangle);

/// The unit vector along (V1 − V0) × (V2 − V0), accurate for the thinnest sliver and at any scale.
/// Zero only for a degenerate triangle.
dvec3 unit_normal(const Triangle& triangle);

}  // namespace triscope
