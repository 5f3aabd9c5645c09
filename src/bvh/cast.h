#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bvh/world.h"
#include "geometry/moller_trumbore.h"

// Rays against a World. Every answer is what `intersect` gives on each world-space triangle.

namespace triscope {

struct Hit : Intersection {
    uint32_t instance = no_id;  ///< `no_id` marks a miss in a batch.
    uint32_t triangle = no_id;
};

/// At equal t the lower (instance, triangle) comes first.
inline bool wins_tie(uint32_t instance, uint32_t triangle, const Hit& other) {
    return std::pair(instance, triangle) < std::pair(other.instance, other.triangle);
}

/// Whether the ray meets `a` before `b`, or at the same point and `a` wins the tie.
inline bool comes_first(const Ray& ray, const Hit& a, const Triangle& a_corners, const Hit& b,
                        const Triangle& b_corners) {
    const int order = compare_along(ray, a_corners, a, b_corners, b);
    return order != 0 ? order < 0 : wins_tie(a.instance, a.triangle, b);
}

/// What rays may not hit. Either function may be empty; batches call them from many threads.
struct HitFilter {
    std::function<bool(uint32_t instance)> hides_instance;
    std::function<bool(const Hit&)> rejects;
};

/// One event of a traversal.
struct TraversalStep {
    enum class Kind : uint8_t {
        enter,     ///< The ray enters the box of `node`, at `t`.
        miss,      ///< The ray misses the box of `node`, or meets it only beyond `nearest`.
        too_far,   ///< `node` was put aside, and by its turn a hit nearer than `t` is known.
        triangle,  ///< `triangle`, of the leaf `node`, is tested.
    };
    Kind kind = Kind::enter;
    uint32_t instance = no_id;  ///< Whose tree this is in; `no_id` for the top tree.
    NodeRef node{};
    Box box;  ///< In the tree's coordinates, which are the instance's shape's.
    uint32_t triangle = no_id;
    double t = 0;
    double nearest = infinity;  ///< The t of the best hit after this step.
};

/// The hit that `comes_first`.
std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter = {});

/// The same, filling `steps` with the traversal's events.
std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter,
                               std::vector<TraversalStep>& steps);

/// How many `enter` and `triangle` steps a traversal takes.
struct TraversalCost {
    uint32_t nodes_visited = 0;
    uint32_t triangles_tested = 0;
};
TraversalCost traversal_cost(const World& world, const Ray& ray, const HitFilter& filter = {});

/// `nearest_hit` for many rays, on all threads.
void nearest_hits(const World& world, std::span<const Ray> rays, std::span<Hit> hits,
                  const HitFilter& filter = {});

/// Every triangle the ray meets, in no order.
std::vector<Hit> every_hit(const World& world, const Ray& ray, const HitFilter& filter = {});

}  // namespace triscope
