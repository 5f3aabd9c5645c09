#pragma once

#include "bvh/cast.h"
#include "bvh/local_ray.h"

// A world as the rays of one call see it.

namespace triscope {

/// The top tree, or an instance's.
struct Site {
    const Tree* tree;
    const WorldInstance* placed;  ///< Null for the top tree.
    uint32_t instance;            ///< `no_id` for the top tree.

    bool is_moved() const { return placed && !placed->identity; }
};

/// What all the rays of one call share.
struct Query {
    const World& world;
    const HitFilter& filter;
    std::vector<Hit>* all = nullptr;  ///< If set, collects every hit, and rays are never shortened.

    /// Whether rays need the top tree to find the instances.
    bool instanced() const { return world.instances.size() > 1 && !world.top.empty(); }

    Site top() const { return {&world.top, nullptr, no_id}; }

    /// Nothing if the instance is hidden, or if the whole world is empty.
    std::optional<Site> site_of(uint32_t instance) const {
        if (world.top.empty() || (filter.hides_instance && filter.hides_instance(instance)))
            return std::nullopt;
        return site_even_if_hidden(instance);
    }

    Site site_even_if_hidden(uint32_t instance) const {
        const WorldInstance& placed = world.instances[instance];
        return {&world.trees[placed.shape], &placed, instance};
    }

    /// The true corners of a leaf's triangle, in the world.
    [[gnu::always_inline]] Triangle corners(const Site& site, NodeRef leaf, uint32_t lane) const {
        const auto from_mesh = [&] {
            const Numbers<3>& positions = *world.shapes[site.placed->shape].positions;
            const glm::uvec3& ids = site.tree->item_vertices[leaf.first() + lane];
            return Triangle{positions[ids.x], positions[ids.y], positions[ids.z]};
        };
        const Triangle stored = site.tree->lossless ? site.tree->corners(leaf, lane) : from_mesh();
        return site.placed->identity ? stored : transformed(site.placed->to_world, stored);
    }
};

/// A ray's line in the coordinates of an instance's shape.
inline ShapeLine line_in(const WorldInstance& placed, const dvec3& origin, const dvec3& direction) {
    const dvec3 offset = origin - dvec3(placed.to_world[3]);
    return {placed.to_shape * offset, placed.to_shape * direction,
            placed.slack + placed.slack_rate * max_norm(offset)};
}

}  // namespace triscope
