#pragma once

#include "geometry/vector.h"

namespace triscope {

/// The axis of the component of largest magnitude.
inline int longest_axis(const dvec3& v) {
    const dvec3 size(std::abs(v.x), std::abs(v.y), std::abs(v.z));
    const int past_x = 1 - (int{size.x > size.y} & int{size.x > size.z});
    return past_x + (past_x & int{!(size.y > size.z)});  // No branch: rays come in any order.
}

/// A point as seen along an axis, from its positive end.
inline dvec2 seen_along(int axis, const dvec3& p) {
    return axis == 0 ? dvec2(p.y, p.z) : (axis == 1 ? dvec2(p.z, p.x) : dvec2(p.x, p.y));
}

}  // namespace triscope
