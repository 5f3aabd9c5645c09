#pragma once

#include "scene/mesh.h"

namespace triscope {

struct FaceShape {
    bool degenerate = true;  ///< Whether the area is exactly zero.
    double area = 0;
    /// Length² over twice the area: for a triangle, the longest edge over the height above it.
    double aspect = infinity;
    double warp = 0;  ///< How far a corner strays from the mean plane, as a part of the length.
    dvec3 normal{0};  ///< Unit, or zero if there is none.
};

/// A face's first triangle, and the one after its last.
inline std::array<uint32_t, 2> triangles_of(const Mesh& mesh, uint32_t face) {
    const uint32_t first = mesh.first_triangle(face), corners = mesh.face_vertices(face).size();
    return {first, first + std::max(corners, 2U) - 2};
}

/// In the mesh's own coordinates. Nothing if a corner has a bad index or is not finite.
std::optional<FaceShape> measure_face(const Mesh& mesh, uint32_t face);

}  // namespace triscope
