#pragma once

#include "check/weld.h"

namespace triscope {

/// How the usable faces of a mesh join. A joint is a welded vertex. A corner also stands for the
/// side of its face that starts there, and an edge goes by the first corner along it.
class Topology {
public:
    Topology(const WeldedMesh& source, const Progress& progress);
    Topology(const Topology&) = delete;

    const WeldedMesh& welded;
    /// Each corner's joint; `no_id` in an unusable face, and where it repeats the corner before.
    std::span<const uint32_t> joints;
    /// For a corner that has a joint, the next along the same edge, rising, and from the last back
    /// to the first.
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
        return faces_.empty() ? TriangleSteps::next(corner) : step(corner, true);
    }
    uint32_t previous(uint32_t corner) const {
        return faces_.empty() ? TriangleSteps::previous(corner) : step(corner, false);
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
    void link_edges(const Stars& stars, const Progress& progress);

    Buffer<uint32_t> faces_;       ///< Of each corner; empty if every face is a triangle.
    Buffer<uint32_t> own_joints_;  ///< Unless the welded triangles' places are the joints.
};

}  // namespace triscope
