#pragma once

#include "geometry/triangle.h"

namespace triscope::render {

/// The numbers of the valid primitives, which have `corners` vertex ids each, in an order that
/// keeps each run of `run` together in space. Copies of a primitive keep their order, whichever way
/// they turn. `bounds` holds the finite positions.
Buffer<uint32_t> spatial_order(const Numbers<3>& positions, const Box& bounds,
                               std::span<const uint32_t> vertex_ids, int corners, size_t run);

}  // namespace triscope::render
