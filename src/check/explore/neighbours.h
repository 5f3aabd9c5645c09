#pragma once

#include "bvh/tree.h"
#include "scene/mesh.h"

// What lies next to a vertex, an edge or a face. Vertices at one position count as one, so a walk
// crosses seams. The answers come from the mesh's BVH, and need no topology.

namespace triscope {

/// The sorted faces that have a corner where one of `vertices` is.
std::vector<uint32_t> faces_around(const Mesh& mesh, const Tree& tree,
                                   std::span<const uint32_t> vertices);

/// The same, and then `rings` − 1 times those around the corners of these.
std::vector<uint32_t> rings_around(const Mesh& mesh, const Tree& tree,
                                   std::span<const uint32_t> vertices, int rings);

/// The sorted faces that have a side where the edge between two vertices is.
std::vector<uint32_t> faces_along(const Mesh& mesh, const Tree& tree, uint32_t from, uint32_t to);

/// One vertex for each position that a side leads to from `vertex`, sorted.
std::vector<uint32_t> vertices_next_to(const Mesh& mesh, const Tree& tree, uint32_t vertex);

}  // namespace triscope
