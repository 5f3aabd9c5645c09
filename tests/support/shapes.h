#pragma once

#include <vector>

#include "scene/scene.h"

namespace triscope {

/// A mesh of polygons in double precision, not yet triangulated.
Mesh make_mesh(const std::vector<dvec3>& points, const std::vector<std::vector<uint32_t>>& faces);

/// The cube from −1 to 1 as twelve outward triangles.
Mesh cube_mesh();

/// A closed, bumpy ball of 12·4^levels triangles, with radii from 0.9 to 1.1 times `scale`. Every
/// triangle faces away from `center`.
Mesh ball_mesh(int levels, double scale = 1, const dvec3& center = dvec3(0));

}  // namespace triscope
