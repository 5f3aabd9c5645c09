#pragma once

#include <span>

#include "explain/scene_triangles.h"

namespace triscope {

/// Marks a triangle that `quick_reasons` leaves to the kernel.
constexpr uint8_t undecided = 0xff;

/// Writes, for a run of triangles, the Reason that the exact kernel would give where a cheap test
/// proves it, and `undecided` elsewhere. It never decides a triangle that the ray's line meets.
void quick_reasons(const Scene& scene, const Ray& ray, TriangleId first,
                   std::span<uint8_t> reasons);

}  // namespace triscope
