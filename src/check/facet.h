#pragma once

#include "geometry/triangle.h"

// Whether two triangles meet beyond the corners they share, decided with exact signs.

namespace triscope {

/// An axis along which a triangle is not seen edge-on, and the way it turns as seen from there.
struct Aspect {
    int8_t axis;
    int8_t turn;  ///< ±1, or 0 for a degenerate triangle.
};

/// 1 if a triangle turns counter-clockwise as seen along an axis, −1 if clockwise, and 0 if it is
/// seen edge-on.
int turn_along(int axis, const Triangle& triangle);

Aspect aspect_of(const Triangle& triangle);

/// A triangle that is not degenerate. Two corners have the same place just if they coincide.
struct Facet {
    Triangle corners;
    std::array<uint32_t, 3> places;
    Aspect aspect;
};

/// Which corners of `a` are also corners of `b`, as bits.
inline unsigned shared_corners(const std::array<uint32_t, 3>& a, const std::array<uint32_t, 3>& b) {
    const auto in_b = [&](int k) {
        return unsigned{a[k] == b[0]} | (a[k] == b[1]) | (a[k] == b[2]);
    };
    return in_b(0) | in_b(1) << 1 | in_b(2) << 2;
}

/// Whether the closed triangles have a point in common besides a shared corner or shared edge.
/// Triangles that share all three corners do.
bool facets_meet(const Facet& a, const Facet& b);

/// A point that both triangles hold, to within rounding. They must meet.
dvec3 meeting_point(const Facet& a, const Facet& b);

}  // namespace triscope
