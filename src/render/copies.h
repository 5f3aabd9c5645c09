#pragma once

#include "geometry/triangle.h"

// Of triangles that lie on the same three points, the first in the file is picked, so it must be
// the one that shows. Left to itself, a driver rounds each one's depth by the order of its corners.

namespace triscope::render {

struct DrawingOrder {
    struct Turn {
        uint16_t triangle;
        uint16_t lead;  ///< The corner to send first. Copies that are wound alike get the same.
    };
    Buffer<Turn> turns;
    size_t copies = 0;  ///< How many of the last ones are copies of an earlier one.
};

/// For a chunk's triangles, three `indices` into `points` each. If `opaque`, copies are moved to
/// the end; otherwise the order is kept.
DrawingOrder drawing_order(std::span<const dvec3> points, std::span<const uint16_t> indices,
                           bool opaque);

}  // namespace triscope::render
