#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace triscope {

/// The most children of a node.
constexpr int node_width = 16;

/// The most items of a leaf.
constexpr int leaf_width = 8;

/// The most items in one tree.
constexpr uint32_t bvh_item_limit = (uint32_t{1} << 28) - 1;

/// The most nodes on the way to a leaf.
constexpr int deepest_tree = 76;

/// Names a node, or a leaf: a run of consecutive items.
struct NodeRef {
    uint32_t bits;

    static constexpr NodeRef inner(uint32_t index) { return {index}; }
    static constexpr NodeRef leaf(uint32_t first, uint32_t count) {
        return {leaf_bit | first << 3 | (count - 1)};
    }

    constexpr bool is_leaf() const { return (bits & leaf_bit) != 0; }
    constexpr uint32_t index() const { return bits; }
    constexpr uint32_t first() const { return (bits & ~leaf_bit) >> 3; }
    constexpr uint32_t count() const { return (bits & 7) + 1; }
    bool operator==(const NodeRef&) const = default;

    static constexpr uint32_t leaf_bit = uint32_t{1} << 31;
};

/// Children and their boxes, a SIMD lane each. Unused lanes hold inverted boxes, and name the root.
struct alignas(64) WideNode {
    /// Rows: min x, max x, min y, max y, min z, max z.
    std::array<std::array<float, node_width>, 6> planes;
    std::array<NodeRef, node_width> children;

    uint32_t child_count() const {
        return node_width - std::count(children.begin(), children.end(), NodeRef::inner(0));
    }
};

}  // namespace triscope
