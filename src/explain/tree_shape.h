#pragma once

#include "bvh/world.h"

// What the picker's trees look like. Depth runs on from the top tree into each instance's tree.

namespace triscope {

struct TreeStatistics {
    size_t trees = 0;  ///< The top tree counts if rays use it.
    uint64_t nodes = 0, leaves = 0;
    uint64_t triangles = 0;  ///< In the leaves: each mesh once.
    int depth = 0;           ///< No leaf is deeper; the root is at 0.
    double children_per_node = 0, triangles_per_leaf = 0;
    size_t bytes = 0;
};

TreeStatistics tree_statistics(const World& world, Progress& progress = Progress::unwatched());

struct PlacedBox {
    Box box;
    const dmat4* to_world = nullptr;  ///< Into the world it came from; null in the top tree.
};

struct TreeLevel {
    std::vector<PlacedBox> boxes;
    bool complete = true;
};

/// The boxes at one depth. If there are more than `limit`, those nearest to `focus`.
TreeLevel tree_level(const World& world, int depth, size_t limit, const dvec3& focus);

}  // namespace triscope
