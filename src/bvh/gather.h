#pragma once

#include "bvh/item.h"
#include "bvh/tree.h"

namespace triscope {

/// Chooses the tree's bounds and frame, and fills its leaves with the valid triangles, unsorted.
std::span<Item> gather_items(const TriangleList& triangles, Tree& tree);

}  // namespace triscope
