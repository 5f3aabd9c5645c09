#pragma once

#include "base/progress.h"
#include "render/surface.h"

// Vertex clustering: Rossignac and Borrel, "Multi-resolution 3D approximations for rendering
// complex scenes" (1993). It needs no topology, so it suits broken meshes and triangle soups.

namespace triscope::render {

struct Simplified {
    Numbers<3> positions;
    Buffer<uint32_t> vertex_ids;
    Buffer<uint32_t> sources;

    Surface surface() const { return {{&positions, vertex_ids}, sources}; }
};

/// Merges the vertices in each cube of side `cell` into their mean, and keeps one of each triangle
/// that still has three corners. `bounds` holds the finite vertices.
Simplified simplified(const Surface& surface, const Box& bounds, double cell, Progress& progress);

/// The median length of the shortest side over a sample of the triangles; 0 if there is none.
double typical_side(const TriangleList& triangles);

}  // namespace triscope::render
