#pragma once

#include "check/report.h"
#include "check/stars.h"
#include "scene/mesh.h"

namespace triscope {

/// A mesh, and which of its vertices and faces are in the same place.
class WeldedMesh {
public:
    WeldedMesh(const Mesh& source, const Weld& how, const Progress& progress);
    WeldedMesh(const WeldedMesh&) = delete;

    const Mesh& mesh;
    const Weld weld;
    /// For each vertex the first at its position, or `no_id` if it is not finite. With a distance,
    /// all that a chain of steps no longer than it connects are at one position.
    const Buffer<uint32_t> places;

private:
    const Buffer<uint32_t> changed_corners_;  ///< Empty if the mesh's own ids will do.

public:
    /// The mesh's triangles, with places for vertex ids. All three are `no_id` if a corner has no
    /// place, or if the triangle is a face of under three places in a mesh without polygons.
    const TriangleList triangles;
    /// Of the corners of `triangles`.
    const Stars stars;
    /// For each face the first on the same set of places. It is `no_id` for a face with a bad
    /// index, a non-finite corner or under three places.
    const Buffer<uint32_t> originals;

    /// Whether a face takes part in the topology.
    bool usable(uint32_t face) const { return originals[face] != no_id; }

    /// The vertex that stands for all that are welded to `vertex`.
    uint32_t joint_of(uint32_t vertex) const { return weld.by_index ? vertex : places[vertex]; }

    std::array<uint32_t, 3> triangle_places(uint32_t triangle) const {
        const uint32_t* ids = &triangles.vertex_ids[3 * size_t{triangle}];
        return {ids[0], ids[1], ids[2]};
    }

    /// Whether a triangle is of a usable face that is no duplicate.
    bool is_distinct(uint32_t triangle) const {
        return originals[mesh.face_of(triangle)] == mesh.face_of(triangle);
    }

    /// The vertex ids of `triangles`, with `no_id` for those that are not distinct.
    Buffer<uint32_t> distinct_triangles() const;
};

}  // namespace triscope
