#pragma once

#include "geometry/vector.h"

namespace triscope {

/// The axis of the component of largest magnitude.
inline int longest_axis(const dvec3& v) {
    const dvec3 size(std::abs(v.x), std::abs(v.y), std::abs(v.z));
    return size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
}

/// A point as seen along an axis, from its positive end.
inline dvec2 seen_along(int axis, const dvec3& p) {
    return axis == 0 ? dvec2(p.y, p.z) : (axis == 1 ? dvec2(p.z, p.x) : dvec2(p.x, p.y));
}

}  // namespace triscope
