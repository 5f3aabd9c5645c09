#pragma once

#include "bvh/cast.h"
#include "bvh/local_ray.h"

// The state of one ray's traversal, and the parts of it that need no SIMD.

namespace triscope {

/// Room for `Query::stack_size` in any world: no tree is more than 76 splits deep.
constexpr size_t deepest_stack = (2 * 76 + 2) * bvh_width;

/// A ray in one tree.
struct Walk {
    const Tree* tree = nullptr;
    const WideNode* nodes = nullptr;
    const float* leaves = nullptr;
    uint32_t instance = no_id;  ///< Whose tree it is; `no_id` for the top tree.
    LocalRay ray;
};

/// Sees nothing of a traversal, and costs nothing. `entry` is where the walk's ray enters a box.
struct NoRecorder {
    /// The children of `node` were tested; `met` has a bit for each that the ray meets.
    void opened(const Walk& /*walk*/, NodeRef /*node*/, uint32_t /*met*/) {}
    void entered(const Walk& /*walk*/, NodeRef /*ref*/, float /*entry*/) {}
    void dropped(const Walk& /*walk*/, NodeRef /*ref*/, float /*entry*/) {}
    void tested(const Walk& /*walk*/, NodeRef /*leaf*/, uint32_t /*lane*/) {}
    /// The triangle last tested is the nearest so far.
    void found(double /*t*/) {}
};

/// What all the rays of one call share.
struct Query {
    const World& world;
    const HitFilter& filter;
    std::vector<Hit>* all = nullptr;  ///< If set, collects every hit, and rays are never shortened.

    /// Each level leaves seven children waiting, and a whole vector of them is stored at once.
    size_t stack_size() const { return (world.depth + 2) * bvh_width; }
};

struct Search {
    // The children met and not yet visited, nearest on top, and where the ray enters each. The
    // first `floor` belong to the top tree, and the rest to the instance that the ray is in.
    // Between instances `floor` is `no_id`.
    uint32_t* refs;
    float* entries;
    uint32_t size;
    uint32_t floor;
    std::array<Walk, 2> walks;  ///< In the top tree, and in that instance.

    const Ray* ray;
    Hit* best;
    Triangle best_corners;

    bool inside() const { return size > floor; }

    /// `refs` and `entries` must already have room for the query's `stack_size`.
    void start(const Query& query, const Ray& cast, Hit& result) {
        ray = &cast;
        best = &result;
        result.instance = result.triangle = no_id;
        size = floor = 0;
        if (query.world.instances.size() == 1) return enter_instance(query, 0);
        begin(walks[0], query.world.top, ray->origin, ray->direction, 0);
        floor = no_id;
    }

    [[gnu::always_inline]] void enter_instance(const Query& query, uint32_t id) {
        if (query.filter.hides_instance && query.filter.hides_instance(id)) return;
        const WorldInstance& placed = query.world.instances[id];
        dvec3 origin = ray->origin;
        dvec3 direction = ray->direction;
        double slack = 0;
        if (!placed.identity) {
            const dvec3 offset = origin - dvec3(placed.to_world[3]);
            origin = placed.to_shape * offset;
            direction = placed.to_shape * direction;
            slack = placed.slack + placed.slack_rate * max_norm(offset);
        }
        floor = size;
        walks[1].instance = id;
        begin(walks[1], query.world.trees[placed.shape], origin, direction, slack);
    }

    /// Gives one triangle of a leaf of the current instance to the exact kernel.
    template <class Recorder>
    void test(const Query& query, NodeRef leaf, uint32_t lane, Recorder& recorder) {
        const Walk& walk = walks[1];
        const WorldInstance& placed = query.world.instances[walk.instance];
        const uint32_t id = walk.tree->item(leaf, lane);
        const auto from_mesh = [&] {
            const Numbers<3>& positions = *query.world.shapes[placed.shape].positions;
            const glm::uvec3 ids = walk.tree->item_vertices[leaf.first() + lane];
            return Triangle{positions[ids.x], positions[ids.y], positions[ids.z]};
        };
        Triangle corners = walk.tree->lossless ? walk.tree->corners(leaf, lane) : from_mesh();
        if (!placed.identity) corners = transformed(placed.to_world, corners);

        const auto at = intersect(*ray, corners, placed.mirrored);
        if (!at) return;
        const Hit hit{*at, walk.instance, id};
        if (best->instance != no_id && !comes_first(*ray, hit, corners, *best, best_corners))
            return;
        if (query.filter.rejects && query.filter.rejects(hit)) return;
        if (query.all) return query.all->push_back(hit);

        *best = hit;
        best_corners = corners;
        recorder.found(hit.t);
        shorten(recorder);
    }

private:
    double farthest() const {
        if (best->instance == no_id || !std::isfinite(best->t)) return ray->tmax;
        return best->t + best->t_error;
    }

    [[gnu::always_inline]] void begin(Walk& walk, const Tree& tree, const dvec3& origin,
                                      const dvec3& direction, double slack) {
        if (tree.empty() || !walk.ray.aim(tree.frame, origin, direction, slack, ray->tmin)) return;
        walk.ray.stop_at(farthest());
        walk.tree = &tree;
        walk.nodes = tree.nodes.data();
        walk.leaves = tree.leaves.data();
        refs[size] = Tree::root().bits;
        entries[size++] = 0;
    }

    /// Drops what the ray enters only beyond the best hit.
    template <class Recorder>
    void shorten(Recorder& recorder) {
        uint32_t kept = 0;
        const auto sift = [&](Walk& walk, uint32_t begin, uint32_t end) {
            walk.ray.stop_at(farthest());
            const float reach = walk.ray.reach;
            for (uint32_t slot = begin; slot < end; ++slot) {
                const bool keep = entries[slot] <= reach;
                if (!keep) recorder.dropped(walk, {refs[slot]}, entries[slot]);
                refs[kept] = refs[slot];
                entries[kept] = entries[slot];
                kept += keep;
            }
        };
        const uint32_t old_floor = floor;
        if (old_floor > 0) sift(walks[0], 0, old_floor);
        floor = kept;
        sift(walks[1], old_floor, size);
        size = kept;
    }
};

}  // namespace triscope
