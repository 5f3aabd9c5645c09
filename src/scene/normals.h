#pragma once

#include "scene/mesh.h"

// The normals at the corners of one valid triangle, in the mesh's own coordinates.

namespace triscope {

/// The file's, if all three are finite and not zero.
std::optional<std::array<dvec3, 3>> file_normals(const Mesh& mesh, uint32_t triangle);

/// Those of scene/fan.h. `nearby` is sorted and holds at least every triangle that shares a vertex
/// with this one.
std::array<dvec3, 3> computed_normals(const Mesh& mesh, uint32_t triangle,
                                      std::span<const uint32_t> nearby);

}  // namespace triscope
