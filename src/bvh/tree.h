#pragma once

#include <functional>
#include <vector>

#include "base/buffer.h"
#include "base/progress.h"
#include "bvh/node.h"
#include "geometry/triangle.h"

namespace triscope {

/// Takes a tree's coordinates to floats near the unit cube: local = (p − origin)·scale.
struct LocalFrame {
    dvec3 origin{0};
    double scale = 1;  ///< A power of two.
};

/// A child of a node, for walking a tree by hand. `box` holds all that is below it.
struct TreeChild {
    NodeRef ref;
    Box box;
};

/// A 16-wide bounding volume hierarchy over the valid triangles of one list.
struct Tree {
    /// Floats an item takes in a leaf: nine coordinates and an id.
    static constexpr size_t item_floats = 10;

    Box bounds;  ///< Holds every item; empty if there is none.
    LocalFrame frame;
    Buffer<WideNode> nodes;  ///< Node 0 is the root, unless the tree is empty.
    /// A leaf of n items is ten rows of n: x, y and z of each corner, then the ids.
    Buffer<float> leaves;
    uint32_t depth = 0;     ///< The most nodes on the way to a leaf.
    bool lossless = false;  ///< Whether the leaves hold every coordinate exactly.

    /// If they do not, each item's vertex ids, in the leaves' order: a ray can fetch them with the
    /// leaf, and so waits for memory once less.
    Buffer<glm::uvec3> item_vertices;

    bool empty() const { return nodes.empty(); }
    size_t bytes() const {
        return nodes.size() * sizeof(WideNode) + leaves.size() * sizeof(float) +
               item_vertices.size() * sizeof(glm::uvec3);
    }
    static constexpr NodeRef root() { return NodeRef::inner(0); }

    const float* rows(NodeRef leaf) const { return leaves.data() + item_floats * leaf.first(); }

    /// The id of a leaf's item `lane`.
    uint32_t item(NodeRef leaf, uint32_t lane) const {
        return glm::floatBitsToUint(rows(leaf)[9 * leaf.count() + lane]);
    }

    /// The corners of a leaf's item `lane`, which are the true ones if the tree is `lossless`.
    Triangle corners(NodeRef leaf, uint32_t lane) const {
        const float* first = rows(leaf) + lane;
        const size_t n = leaf.count();
        const double unscale = 1 / frame.scale;
        const auto corner = [&](const float* x) {
            return dvec3(x[0], x[n], x[2 * n]) * unscale + frame.origin;
        };
        return {corner(first), corner(first + 3 * n), corner(first + 6 * n)};
    }

    std::vector<TreeChild> children(NodeRef node) const;
};

Tree build_tree(const TriangleList& triangles, Progress& progress = Progress::unwatched());

/// A tree over boxes, one a leaf. Empty boxes are left out.
Tree build_box_tree(std::span<const Box> boxes);

/// Calls `visit` with every item whose box overlaps `box`, and perhaps with a few that are close.
void for_each_near(const Tree& tree, const Box& box, const std::function<void(uint32_t)>& visit);

}  // namespace triscope
