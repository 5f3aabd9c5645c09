#pragma once

#include "geometry/vector.h"

namespace triscope {

/// The points origin + t·direction for tmin ≤ t ≤ tmax. The direction need not be unit.
struct Ray {
    dvec3 origin{0};
    dvec3 direction{0, 0, -1};
    double tmin = 0;
    double tmax = infinity;
    bool cull_back = false;  ///< Whether the ray passes through triangles it meets from behind.

    dvec3 at(double t) const { return origin + t * direction; }
    bool operator==(const Ray&) const = default;
};

/// Why the ray cannot be cast, or null if it can. The kernel and the BVH take only valid rays.
inline const char* ray_fault(const Ray& ray) {
    if (!is_finite(ray.origin)) return "the ray's origin is not finite";
    if (!is_finite(ray.direction)) return "the ray's direction is not finite";
    if (ray.direction == dvec3(0)) return "the ray's direction is zero";
    if (!(ray.tmin <= ray.tmax)) return "tmin must be a number no greater than tmax";
    return nullptr;
}

}  // namespace triscope
