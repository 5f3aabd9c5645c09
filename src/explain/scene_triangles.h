#pragma once

#include <compare>
#include <functional>

#include "base/progress.h"
#include "bvh/cast.h"
#include "explain/kernels.h"
#include "scene/scene.h"

// Naming and visiting the triangles of all a scene's instances.

namespace triscope {

/// The most triangles, over all instances, that are visited one by one for a ray.
constexpr uint64_t census_limit = 2'000'000'000;

struct TriangleId {
    uint32_t instance = 0;
    uint32_t triangle = 0;

    auto operator<=>(const TriangleId&) const = default;
};

inline TriangleId id_of(const Hit& hit) { return {hit.instance, hit.triangle}; }

/// Its place among all the scene's triangles, and the reverse.
inline uint64_t triangle_number(const Scene& scene, TriangleId id) {
    return scene.triangles_before[id.instance] + id.triangle;
}
TriangleId numbered_triangle(const Scene& scene, uint64_t number);

/// "triangle 12", or "triangle 12 of instance 3" in a scene of several.
std::string triangle_name(const Scene& scene, TriangleId id);

/// The test that the picker would make. Throws Error if there is no such triangle to test.
TestCase test_of(const Scene& scene, TriangleId id, const Ray& ray, const Kernel& kernel = {});

/// Calls `visit(first, count)` on all threads for runs of one instance's triangles, until each
/// has been in one run. Throws Error past `census_limit`, and Cancelled.
void for_each_run(const Scene& scene, Progress& progress,
                  const std::function<void(TriangleId, uint32_t)>& visit);

/// The longest run.
constexpr uint32_t run_limit = 16384;

}  // namespace triscope
