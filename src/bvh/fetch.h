#pragma once

#include <bit>

#include "bvh/query.h"

// Asks the processor for memory that a ray is about to need.

namespace triscope {

/// A ray of a batch, and the place for its answer.
[[gnu::always_inline]] inline void fetch_ray(const Ray& ray, const Hit& hit) {
    __builtin_prefetch(&ray.origin);
    __builtin_prefetch(&ray.tmax);
    __builtin_prefetch(&hit.instance);
}

/// A node or a leaf, with no branch on which it is.
[[gnu::always_inline]] inline void fetch(const Tree& tree, NodeRef ref) {
    const auto node =
        reinterpret_cast<uintptr_t>(tree.nodes.data()) + sizeof(WideNode) * ref.index();
    const auto leaf = reinterpret_cast<uintptr_t>(tree.leaves.data()) +
                      Tree::item_floats * sizeof(float) * ref.first();
    const uintptr_t is_leaf = int64_t{static_cast<int32_t>(ref.bits)} >> 63;
    const auto* first = reinterpret_cast<const char*>(node + ((leaf - node) & is_leaf));

    // Six steps reach the last cache line of either, and skip none.
    constexpr size_t node_step = sizeof(WideNode) / 7;
    constexpr size_t leaf_step = (leaf_width * Tree::item_floats * sizeof(float) - 1) / 6;
    const size_t step = node_step + ((leaf_step - node_step) & is_leaf);
#pragma GCC unroll 7
    for (size_t i = 0; i <= 6; ++i) __builtin_prefetch(first + i * step);
}

/// The instance of a leaf of the top tree.
[[gnu::always_inline]] inline void fetch_instance(const World& world, NodeRef leaf) {
    const auto* first = reinterpret_cast<const char*>(&world.instances[world.top.item(leaf, 0)]);
    for (size_t at = 0; at < sizeof(WorldInstance); at += 64) __builtin_prefetch(first + at);
}

/// The vertex ids of a leaf's triangles from `first` to `last`, where the kernel will need them.
[[gnu::always_inline]] inline void fetch_vertex_ids(const Tree& tree, NodeRef leaf, uint32_t first,
                                                    uint32_t last) {
    if (tree.lossless) return;
    __builtin_prefetch(&tree.item_vertices[leaf.first() + first].x);
    __builtin_prefetch(&tree.item_vertices[leaf.first() + last].z);
}

/// All that the kernel may need of a leaf besides the coordinates, which are about to be read.
[[gnu::always_inline]] inline void fetch_ids(const Tree& tree, NodeRef leaf) {
    __builtin_prefetch(tree.rows(leaf) + Tree::item_floats * leaf.count() - 1);
    fetch_vertex_ids(tree, leaf, 0, leaf.count() - 1);
}

/// The true corners of the first triangle in `lanes`, where the leaf holds only rounded ones.
[[gnu::always_inline]] inline void fetch_corners(const World& world, const Site& site, NodeRef leaf,
                                                 uint32_t lanes) {
    if (site.tree->lossless) return;
    const auto& points = world.shapes[site.placed->shape].positions->doubles;
    if (points.empty()) return;
    const glm::uvec3& ids = site.tree->item_vertices[leaf.first() + std::countr_zero(lanes)];
    for (const uint32_t id : {ids.x, ids.y, ids.z}) {
        __builtin_prefetch(&points[id].x);
        __builtin_prefetch(&points[id].z);
    }
}

}  // namespace triscope
