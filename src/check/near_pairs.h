#pragma once

#include <bit>

#include "bvh/rows.h"
#include "bvh/tree.h"

// A Tree against itself. Its floats are a monotonic rounding of the coordinates, so boxes that
// touch still do. The loops over lanes are written for the compiler to vectorise.

namespace triscope {

/// The boxes of a leaf's items or a node's children, in the rows of `WideNode::planes`.
template <size_t Width>
using BoxLanes = std::array<std::array<float, Width>, 6>;
/// One lane of them.
using LaneBox = std::array<float, 6>;

/// The children of a node.
struct ChildLanes {
    const BoxLanes<node_width>& boxes;
    const std::array<NodeRef, node_width>& refs;
    uint32_t count;
};

inline ChildLanes child_lanes(const Tree& tree, NodeRef node) {
    const WideNode& wide = tree.nodes[node.index()];
    return {wide.planes, wide.children, wide.child_count()};
}

/// The boxes of a leaf's items. Rows are read whole, which the padding of `Tree::leaves` allows.
inline BoxLanes<leaf_width> item_boxes(const Tree& tree, NodeRef leaf) {
    const float* rows = tree.rows(leaf);
    const size_t n = leaf.count();
    BoxLanes<leaf_width> boxes;
    for (size_t axis = 0; axis < 3; ++axis) {
        for (size_t i = 0; i < leaf_width; ++i) {
            const float a = rows[axis * n + i], b = rows[(axis + 3) * n + i],
                        c = rows[(axis + 6) * n + i];
            boxes[2 * axis][i] = std::min(std::min(a, b), c);
            boxes[2 * axis + 1][i] = std::max(std::max(a, b), c);
        }
    }
    return boxes;
}

template <size_t Width>
LaneBox lane_box(const BoxLanes<Width>& boxes, uint32_t i) {
    return {boxes[0][i], boxes[1][i], boxes[2][i], boxes[3][i], boxes[4][i], boxes[5][i]};
}

/// A bit for each of the first `count` lanes for which `test(lane)` gives 1 and not 0.
template <int Width, class Test>
unsigned lanes_where(uint32_t count, const Test& test) {
    unsigned mask = 0;
    for (int i = 0; i < Width; ++i) mask |= lane_bits<unsigned, Width>[i] & -test(i);
    return mask & ((1U << count) - 1);
}

template <size_t Width>
unsigned touches(const BoxLanes<Width>& lanes, int i, const LaneBox& box) {
    return unsigned{lanes[0][i] <= box[1]} & (lanes[1][i] >= box[0]) & (lanes[2][i] <= box[3]) &
           (lanes[3][i] >= box[2]) & (lanes[4][i] <= box[5]) & (lanes[5][i] >= box[4]);
}

/// A bit for each of the first `count` lanes whose box touches `box`.
template <size_t Width>
unsigned touching(const BoxLanes<Width>& lanes, uint32_t count, const LaneBox& box) {
    return lanes_where<Width>(count, [&](int i) { return touches(lanes, i, box); });
}

template <class Visit>
void for_each_lane(unsigned mask, const Visit& visit) {
    for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

/// The leaves among the children of one node. They go down the tree together.
class LeafGroup {
public:
    LeafGroup(const Tree& tree, NodeRef node) : children(child_lanes(tree, node)), tree_(tree) {
        constexpr float most = std::numeric_limits<float>::infinity();
        around_ = {most, -most, most, -most, most, -most};
        for (uint32_t i = 0; i < children.count; ++i) {
            if (!children.refs[i].is_leaf()) continue;
            lanes |= 1U << i;
            for (int row = 0; row < 6; row += 2) {
                around_[row] = std::min(around_[row], children.boxes[row][i]);
                around_[row + 1] = std::max(around_[row + 1], children.boxes[row + 1][i]);
            }
        }
    }

    const ChildLanes children;
    unsigned lanes = 0;  ///< Which of them are leaves.

    /// Calls `visit(leaf, mask)` for each leaf below `node`, with the lanes of this group that
    /// touch it and do not come after it, if there are any. So over all groups each pair is met
    /// once, and each leaf meets itself.
    template <class Visit>
    void for_each_partner(NodeRef node, const Visit& visit) const {
        const ChildLanes others = child_lanes(tree_, node);
        for_each_lane(touching(others.boxes, others.count, around_), [&](int lane) {
            const NodeRef other = others.refs[lane];
            const LaneBox box = lane_box(others.boxes, lane);
            unsigned mask = lanes & touching(children.boxes, children.count, box);
            if (other.is_leaf()) {
                mask &= lanes_where<node_width>(children.count, [&](int i) {
                    return unsigned{children.refs[i].first() <= other.first()};
                });
                if (mask != 0) visit(other, mask);
            } else if (mask != 0) {
                for_each_partner(other, visit);
            }
        });
    }

private:
    const Tree& tree_;
    LaneBox around_;
};

}  // namespace triscope
