#pragma once

#include <array>
#include <span>

#include "bvh/item.h"
#include "bvh/node.h"

namespace triscope {

/// The leaves that a run of items became, in order.
struct LeafGroup {
    uint32_t count = 0;
    std::array<uint32_t, node_width> sizes;
    std::array<LocalBox, node_width> boxes;
};

/// Turns at most a node's worth of items into as few leaves as will hold them, in place.
LeafGroup make_leaves(std::span<Item> items, uint32_t leaf_size);

}  // namespace triscope
