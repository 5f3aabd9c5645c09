#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace triscope {

using TrianglePair = std::array<uint32_t, 2>;

std::string cgal_version();

/// Reads a PLY file with CGAL and counts its self-intersections on all threads. Throws if CGAL
/// cannot read it as a triangle mesh.
size_t cgal_read_and_intersect(const std::string& path);

/// The pairs that CGAL finds among triangles. It takes only manifold meshes, so it splits vertices
/// where it has to, and `ids` is changed to match.
std::vector<TrianglePair> cgal_intersections(const std::vector<std::array<double, 3>>& positions,
                                             std::vector<std::array<size_t, 3>>& ids);

}  // namespace triscope
