#pragma once

#include <span>

#include "bvh/item.h"

namespace triscope {

/// A run of items still to be sorted.
struct Part {
    std::span<Item> items;
    float area = 0;  ///< An estimate of half the surface of their box.
    int depth = 0;   ///< How many splits led here.
};

/// Past this depth parts are simply halved, which ends any build within 28 more splits.
constexpr int heuristic_depth_limit = 48;

/// Reorders a part of two or more items into two, neither empty. `part` becomes the first, and
/// the second is returned.
Part split(Part& part, uint32_t leaf_size);

}  // namespace triscope
