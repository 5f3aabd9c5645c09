#pragma once

#include "scene/mesh.h"

// Normals for triangles that the file gives none: the angle-weighted mean of the triangles around
// each vertex, except across creases. All are in the mesh's own coordinates.

namespace triscope {

/// The normals at the corners of one valid triangle. `nearby` is sorted and holds at least every
/// triangle that shares a vertex with it.
std::array<dvec3, 3> computed_normals(const Mesh& mesh, uint32_t triangle,
                                      std::span<const uint32_t> nearby);

/// The same normals for a whole mesh, to float's precision.
struct ComputedNormals {
    /// One for each vertex, then one for each corner that lies on a crease.
    Buffer<glm::vec3> values;
    Buffer<uint32_t> indices;  ///< Into `values`, three a triangle.
};
ComputedNormals computed_normals(const Mesh& mesh);

/// The file's normals at a triangle's corners, if all three are finite and not zero.
std::optional<std::array<dvec3, 3>> file_normals(const Mesh& mesh, uint32_t triangle);

}  // namespace triscope
