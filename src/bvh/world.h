#pragma once

#include <deque>
#include <vector>

#include "bvh/tree.h"

namespace triscope {

/// A mesh placed in the world. Its triangles are `transformed(to_world, corners)`.
struct Placement {
    uint32_t mesh = 0;
    dmat4 to_world{1};
};

/// A placement made ready for rays.
struct alignas(64) WorldInstance {
    uint32_t shape;  ///< Which of the world's `shapes` and `trees` it uses.
    bool identity;
    bool mirrored;
    /// A ray taken to the shape's coordinates strays by at most slack + slack_rate·|O − shift|.
    double slack, slack_rate;
    dmat3 to_shape;  ///< The rounded inverse of `to_world`'s linear part.
    dmat4 to_world;  ///< From the shape's coordinates.
};

/// A tree for each mesh under one tree of instances. The meshes must outlive it.
struct World {
    /// The meshes, then a world-space copy for each placement too flat to invert.
    std::vector<TriangleList> shapes;
    std::vector<Tree> trees;
    Buffer<WorldInstance> instances;
    Tree top;  ///< Over the instances' world boxes. Rays skip it when there is one instance.
    std::deque<Numbers<3>> copies;
    uint32_t depth = 0;  ///< The most nodes on the way to a triangle.

    size_t bytes() const;
};

World build_world(std::span<const TriangleList> meshes, std::span<const Placement> placements,
                  Progress& progress = Progress::unwatched());

}  // namespace triscope
