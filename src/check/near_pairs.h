#pragma once

#include <bit>

#include "bvh/tree.h"

// A Tree against itself. Its floats are a monotonic rounding of the coordinates, so boxes that
// touch still do.

namespace triscope {

/// The boxes of up to eight items or children, laid out as `WideNode::planes`.
using BoxLanes = std::array<std::array<float, bvh_width>, 6>;
/// One lane of them.
using LaneBox = std::array<float, 6>;

inline LaneBox lane_box(const BoxLanes& boxes, uint32_t i) {
    return {boxes[0][i], boxes[1][i], boxes[2][i], boxes[3][i], boxes[4][i], boxes[5][i]};
}

/// A bit for each of the first `count` lanes whose box touches `box`.
inline unsigned touching(const BoxLanes& lanes, uint32_t count, const LaneBox& box) {
    std::array<unsigned, bvh_width> bits{1, 2, 4, 8, 16, 32, 64, 128};
    unsigned mask = 0;
    for (int i = 0; i < bvh_width; ++i)
        mask |= bits[i] & -(unsigned{lanes[0][i] <= box[1]} & (lanes[1][i] >= box[0]) &
                            (lanes[2][i] <= box[3]) & (lanes[3][i] >= box[2]) &
                            (lanes[4][i] <= box[5]) & (lanes[5][i] >= box[4]));
    return mask & ((1U << count) - 1);
}

/// The boxes of a leaf's items. Rows are read whole, which the padding of `Tree::leaves` allows.
inline BoxLanes item_boxes(const Tree& tree, NodeRef leaf) {
    const float* rows = tree.rows(leaf);
    const size_t n = leaf.count();
    BoxLanes boxes;
    for (size_t axis = 0; axis < 3; ++axis) {
        for (size_t i = 0; i < bvh_width; ++i) {
            const float a = rows[axis * n + i], b = rows[(axis + 3) * n + i],
                        c = rows[(axis + 6) * n + i];
            boxes[2 * axis][i] = std::min(std::min(a, b), c);
            boxes[2 * axis + 1][i] = std::max(std::max(a, b), c);
        }
    }
    return boxes;
}

/// Calls `visit` with each leaf below `node` whose box touches `box`.
template <class Visit>
void for_each_touching_leaf(const Tree& tree, NodeRef node, const LaneBox& box,
                            const Visit& visit) {
    const WideNode& wide = tree.nodes[node.index()];
    for (unsigned left = touching(wide.planes, wide.child_count, box); left != 0;
         left &= left - 1) {
        const NodeRef child = wide.children[std::countr_zero(left)];
        if (child.is_leaf())
            visit(child);
        else
            for_each_touching_leaf(tree, child, box, visit);
    }
}

}  // namespace triscope
