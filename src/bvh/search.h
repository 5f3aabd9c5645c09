#pragma once

#include "bvh/cast.h"
#include "bvh/local_ray.h"
#include "bvh/split.h"

// The state of one ray's traversal, and the parts of it that need no SIMD.

namespace triscope {

/// A ray's way through one tree: the children it has met and not yet visited, nearest on top.
struct Walk {
    /// Each level of the deepest possible tree leaves seven, and a whole vector is stored at once.
    static constexpr size_t capacity =
        (heuristic_depth_limit + 28) * (bvh_width - 1) + 2 * bvh_width;

    const Tree* tree;
    uint32_t size;
    LocalRay ray;
    std::array<uint32_t, capacity> refs;
    std::array<float, capacity> entries;  ///< The s at which the ray enters each.

    NodeRef top() const { return {refs[size - 1]}; }
};

/// Sees nothing of a traversal, and costs nothing.
struct NoRecorder {
    void opened(const Walk& /*walk*/, uint32_t /*instance*/, NodeRef /*node*/, uint32_t /*met*/) {}
    void entered(const Walk& /*walk*/, uint32_t /*instance*/) {}
    void dropped(const Walk& /*walk*/, uint32_t /*instance*/, uint32_t /*slot*/) {}
    void tested(const Walk& /*walk*/, uint32_t /*instance*/, NodeRef /*leaf*/, uint32_t /*lane*/) {}
    void found(double /*t*/) {}
};

struct Search {
    const World* world;
    const HitFilter* filter;
    const Ray* ray;
    std::vector<Hit>* all;  ///< If set, collects every hit, and the ray is never shortened.

    uint32_t instance;  ///< Whose tree `inner` walks.
    Hit best;
    Triangle best_corners;
    Walk inner;
    Walk top;

    void start(const World& in, const Ray& cast, const HitFilter& by, std::vector<Hit>* collect) {
        world = &in, ray = &cast, filter = &by, all = collect;
        best = {};
        best.t = infinity;
        inner.size = top.size = 0;
        if (world->instances.size() == 1)
            enter_instance(0);
        else
            begin(top, world->top, ray->origin, ray->direction, 0);
    }

    void enter_instance(uint32_t id) {
        if (filter->hides_instance && filter->hides_instance(id)) return;
        instance = id;
        const WorldInstance& placed = world->instances[id];
        const Tree& tree = world->trees[placed.shape];
        if (placed.identity) return begin(inner, tree, ray->origin, ray->direction, 0);
        const dvec3 offset = ray->origin - dvec3(placed.to_world[3]);
        begin(inner, tree, placed.to_shape * offset, placed.to_shape * ray->direction,
              placed.slack + placed.slack_rate * max_norm(offset));
    }

    /// Gives one triangle of a leaf of the current instance to the exact kernel.
    template <class Recorder>
    void test(NodeRef leaf, uint32_t lane, Recorder& recorder) {
        const WorldInstance& placed = world->instances[instance];
        const uint32_t id = inner.tree->item(leaf, lane);
        Triangle corners = inner.tree->lossless ? inner.tree->corners(leaf, lane)
                                                : world->shapes[placed.shape][id];
        if (!placed.identity) corners = transformed(placed.to_world, corners);

        const auto at = intersect(*ray, corners, placed.mirrored);
        if (!at) return;
        const Hit hit{*at, instance, id};
        if (best.instance != no_id && !comes_first(*ray, hit, corners, best, best_corners)) return;
        if (filter->rejects && filter->rejects(hit)) return;
        if (all) return all->push_back(hit);

        best = hit;
        best_corners = corners;
        recorder.found(best.t);
        shorten(inner, instance, recorder);
        if (top.size > 0) shorten(top, no_id, recorder);
    }

private:
    double farthest() const {
        if (best.instance == no_id || !std::isfinite(best.t)) return ray->tmax;
        return best.t + best.t_error;
    }

    void begin(Walk& walk, const Tree& tree, const dvec3& origin, const dvec3& direction,
               double slack) const {
        if (tree.empty() || !walk.ray.aim(tree.frame, origin, direction, slack, ray->tmin)) return;
        walk.ray.stop_at(farthest());
        walk.tree = &tree;
        walk.refs[0] = Tree::root().bits;
        walk.entries[0] = 0;
        walk.size = 1;
    }

    /// Drops what the ray enters only beyond the best hit.
    template <class Recorder>
    void shorten(Walk& walk, uint32_t owner, Recorder& recorder) const {
        walk.ray.stop_at(farthest());
        uint32_t kept = 0;
        for (uint32_t slot = 0; slot < walk.size; ++slot) {
            const bool keep = walk.entries[slot] <= walk.ray.reach;
            if (!keep) recorder.dropped(walk, owner, slot);
            walk.refs[kept] = walk.refs[slot];
            walk.entries[kept] = walk.entries[slot];
            kept += keep;
        }
        walk.size = kept;
    }
};

}  // namespace triscope
