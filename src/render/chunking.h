#pragma once

#include <vector>

#include "render/chunk.h"
#include "render/corners.h"
#include "render/surface.h"

namespace triscope::render {

/// The valid triangles of `surface`.
std::vector<Chunk> triangle_chunks(const Scene& scene, const Mesh& mesh, const Corners& corners,
                                   const Surface& surface, Progress& progress);

/// The mesh's valid lines and points, mixed within each chunk so that its start is a fair sample.
std::vector<Chunk> loose_chunks(const Mesh& mesh, const Corners& corners);

}  // namespace triscope::render
