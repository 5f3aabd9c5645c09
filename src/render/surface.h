#pragma once

#include "geometry/triangle.h"

namespace triscope::render {

/// Triangles to draw for a mesh: its own, or fewer that stand in for them.
struct Surface {
    TriangleList triangles;
    /// For a stand-in, the mesh's triangle that lends each one its looks.
    std::span<const uint32_t> sources;

    uint32_t source(uint32_t triangle) const {
        return sources.empty() ? triangle : sources[triangle];
    }
};

}  // namespace triscope::render
