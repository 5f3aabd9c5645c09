#pragma once

#include "explain/kernels.h"
#include "geometry/error_bound.h"

namespace triscope {

/// Takes an instance's stored corners to a plane across a ray, in which the ray is (0, 0).
struct RayView {
    std::array<dvec2, 4> columns;  ///< Of an affine map.
    /// No coordinate is further than this from the true view of the kernel's world-space corner.
    /// Infinite if the numbers are too large or small to say.
    double error = infinity;
};

inline RayView view_along(const Ray& ray, const dmat4& to_world, const Box& bounds) {
    const dvec3& d = ray.direction;
    const glm::ivec3 k = ray_axes(d);
    const dvec2 shear = dvec2(d[k.x], d[k.y]) / d[k.z];
    const dvec3 extent = glm::max(glm::abs(bounds.min), glm::abs(bounds.max));

    RayView view;
    dvec3 reach = glm::abs(dvec3(to_world[3])) + glm::abs(ray.origin);
    for (int i = 0; i < 4; ++i) {
        const dvec3 column = i < 3 ? dvec3(to_world[i]) : dvec3(to_world[3]) - ray.origin;
        view.columns[i] = dvec2(column[k.x], column[k.y]) - shear * column[k.z];
        if (i < 3) reach += glm::abs(column) * extent[i];
    }
    // The terms of a coordinate sum to at most 2·reach, as |shear| ≤ 1. Each is rounded up to four
    // times on the kernel's way to the world, four times above and four times as the map is
    // applied.
    const double largest = max_norm(reach);
    if (is_finite(reach) && error_bound_applies(largest, std::max(largest, max_norm(extent))))
        view.error = 32 * roundoff * largest;
    return view;
}

}  // namespace triscope
