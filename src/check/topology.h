#pragma once

#include "check/report.h"
#include "check/weld.h"

namespace triscope {

/// A mesh and what coincides in it.
struct WeldedMesh {
    WeldedMesh(const Mesh& source, const Weld& weld, const Progress& progress)
        : mesh(source),
          by_index(weld.by_index),
          places(weld_vertices(source, weld.distance, progress)),
          originals(original_faces(source, places)) {}

    const Mesh& mesh;
    bool by_index;
    Buffer<uint32_t> places;     ///< See `weld_vertices`.
    Buffer<uint32_t> originals;  ///< See `original_faces`.

    /// Whether a face takes part in the topology.
    bool usable(uint32_t face) const { return originals[face] != no_id; }

    /// The vertex that stands for all that are welded to `vertex`.
    uint32_t joint_of(uint32_t vertex) const { return by_index ? vertex : places[vertex]; }

    /// The places of the corners of a triangle of a usable face.
    std::array<uint32_t, 3> triangle_places(uint32_t triangle) const {
        const uint32_t* ids = &mesh.triangles().vertex_ids[3 * size_t{triangle}];
        return {places[ids[0]], places[ids[1]], places[ids[2]]};
    }
};

/// How the usable faces of a mesh join. A joint is a welded vertex. A corner also stands for the
/// side of its face that starts there, and an edge goes by the first corner along it.
class Topology {
public:
    Topology(const WeldedMesh& source, const Progress& progress);

    const WeldedMesh& welded;
    /// Each corner's joint; `no_id` in an unusable face, and where it repeats the corner before.
    Buffer<uint32_t> joints;
    /// The next corner along the same edge, rising, and from the last back to the first.
    Buffer<uint32_t> ring;

    std::vector<uint32_t> boundary;   ///< Edges of one face.
    std::vector<uint32_t> conflicts;  ///< Edges that their two faces run the same way.
    std::vector<uint32_t> branches;   ///< Edges of three or more faces.
    /// The corners at each joint that is on no branch and has several fans.
    std::vector<std::vector<uint32_t>> pinches;
    size_t joint_count = 0, edge_count = 0;

    uint32_t face_of(uint32_t corner) const { return faces_.empty() ? corner / 3 : faces_[corner]; }

    /// The next or previous corner of the face that has a joint.
    uint32_t next(uint32_t corner) const {
        return faces_.empty() ? (corner % 3 == 2 ? corner - 2 : corner + 1) : step(corner, true);
    }
    uint32_t previous(uint32_t corner) const {
        return faces_.empty() ? (corner % 3 == 0 ? corner + 2 : corner - 1) : step(corner, false);
    }

    /// The file's ids of the vertices at the ends of a side.
    std::array<uint32_t, 2> ends(uint32_t corner) const {
        return {welded.mesh.corner_vertices[corner], welded.mesh.corner_vertices[next(corner)]};
    }

    /// Calls `visit` with each corner along an edge.
    template <class Visit>
    void for_each_side(uint32_t edge, const Visit& visit) const {
        uint32_t corner = edge;
        do {
            visit(corner);
            corner = ring[corner];
        } while (corner != edge);
    }

private:
    class Linker;

    uint32_t step(uint32_t corner, bool forwards) const;
    void assign_joints();
    void link_edges(const Progress& progress);

    Buffer<uint32_t> faces_;  ///< Of each corner; empty if every face is a triangle.
};

}  // namespace triscope
