#pragma once

#include "geometry/vector.h"

namespace triscope {

/// A closed axis-aligned box, empty until it is extended.
struct Box {
    dvec3 min{infinity};
    dvec3 max{-infinity};

    bool empty() const { return !(min.x <= max.x); }
    dvec3 center() const { return 0.5 * min + 0.5 * max; }
    dvec3 size() const { return max - min; }

    /// Corner 0 to 7; bits 0, 1 and 2 choose the high end of x, y and z.
    dvec3 corner(int i) const {
        return {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    }

    void extend(const dvec3& point) { extend(Box{point, point}); }
    void extend(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
               other.min.y <= max.y && min.z <= other.max.z && other.min.z <= max.z;
    }

    bool operator==(const Box&) const = default;
};

/// A box around `transform_point(m, p)` for every p in `box`. Rounding is monotonic, so the least
/// and greatest terms of that same sum give the extremes.
inline Box transformed(const dmat4& m, const Box& box) {
    if (box.empty()) return {};
    const auto term = [&](int axis) {
        const dvec3 low = dvec3(m[axis]) * box.min[axis], high = dvec3(m[axis]) * box.max[axis];
        return Box{glm::min(low, high), glm::max(low, high)};
    };
    const Box x = term(0), y = term(1), z = term(2);
    return {x.min + y.min + z.min + dvec3(m[3]), x.max + y.max + z.max + dvec3(m[3])};
}

}  // namespace triscope
