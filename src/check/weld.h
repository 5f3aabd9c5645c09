#pragma once

#include "base/progress.h"
#include "scene/mesh.h"

// Which vertices, and which faces, are in the same place.

namespace triscope {

/// Elements that one task of a parallel loop takes.
constexpr size_t check_block = 8192;

/// For each vertex the first at its position, or `no_id` if it is not finite. With a distance, all
/// that a chain of steps no longer than it connects are at one position.
Buffer<uint32_t> weld_vertices(const Mesh& mesh, double distance, const Progress& progress);

/// For each face the first on the same set of `places`, which `weld_vertices` gives. It is `no_id`
/// for a face with a bad index, a non-finite corner or under three places.
Buffer<uint32_t> original_faces(const Mesh& mesh, std::span<const uint32_t> places);

}  // namespace triscope
