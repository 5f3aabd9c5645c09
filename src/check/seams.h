#pragma once

#include "check/check.h"

// Formats such as glTF and FBX split a surface into a mesh for each material. Where those meshes
// meet is a seam and not a hole, so their topology is taken together.

namespace triscope {

/// The groups of open meshes that are always placed together and close one another's boundary
/// edges, without making an edge non-manifold or a face a duplicate. Each is sorted.
std::vector<std::vector<uint32_t>> seamed_meshes(const Scene& scene, const Weld& weld,
                                                 const Progress& progress);

/// The positions and faces of several meshes, one mesh after another.
struct JoinedMesh {
    JoinedMesh(const Scene& scene, std::span<const uint32_t> mesh_ids);

    /// Gives findings and marks in `mesh` the ids of the meshes it was made from. A finding keeps
    /// what lies in the mesh of its first face.
    void restore_ids(Report& report) const;

    Mesh mesh;
    std::vector<uint32_t> members;
    /// Where each member starts, and then the totals.
    std::vector<uint32_t> first_faces{0}, first_vertices{0};
};

}  // namespace triscope
