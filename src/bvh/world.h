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
struct WorldInstance {
    uint32_t shape = 0;  ///< Which of the world's `shapes` and `trees` it uses.
    dmat4 to_world{1};   ///< From the shape's coordinates.
    dmat3 to_shape{1};   ///< The rounded inverse of `to_world`'s linear part.
    /// A ray taken to the shape's coordinates strays by at most slack + slack_rate·|O − shift|.
    double slack = 0, slack_rate = 0;
    bool identity = true;
    bool mirrored = false;
};

/// A tree for each mesh under one tree of instances. The meshes must outlive it.
struct World {
    /// The meshes, then a world-space copy for each placement too flat to invert.
    std::vector<TriangleList> shapes;
    std::vector<Tree> trees;
    std::vector<WorldInstance> instances;
    Tree top;  ///< Over the instances' world boxes. Rays skip it when there is one instance.
    std::deque<Numbers<3>> copies;
    uint32_t depth = 0;  ///< The most nodes on the way to a triangle.

    size_t bytes() const;
};

World build_world(std::span<const TriangleList> meshes, std::span<const Placement> placements,
                  Progress& progress = Progress::unwatched());

}  // namespace triscope
