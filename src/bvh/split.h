#pragma once

#include <span>

#include "bvh/item.h"

namespace triscope {

/// A run of items still to be sorted.
struct Part {
    std::span<Item> items;
    float area = 0;  ///< An estimate of half the surface of their box.
    int depth = 0;   ///< How many splits led here.
    bool unusual =
        false;  ///< Whether they were set apart as far larger than the rest, or far away.
};

/// Reorders a part of two or more items into two, neither empty. `part` becomes the first, and
/// the second is returned.
Part split(Part& part);

}  // namespace triscope
