#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/kind.h"
#include "geometry/triangle.h"

namespace triscope {

/// Which vertices count as one.
struct Weld {
    bool by_index = false;  ///< If set, vertices are one only if they have the same id.
    double distance = 0;    ///< Else those no further apart than this, in the mesh's own units.

    bool operator==(const Weld&) const = default;
};

/// One defect. Ids are the file's, within `mesh`.
struct Finding {
    uint32_t mesh = 0;
    std::vector<uint32_t> faces;
    std::vector<uint32_t> vertices;
    std::vector<std::array<uint32_t, 2>> edges;  ///< Those it is about, by their vertices.
    std::optional<dvec3> point;                  ///< In the mesh's coordinates.
    std::string detail;                          ///< What the kind and the ids leave unsaid.
};

/// A face, a vertex, or the edge from vertex `id` to vertex `other`.
struct DefectMark {
    uint32_t mesh = 0, id = 0, other = no_id;
};

struct KindReport {
    uint64_t count = 0;
    std::vector<Finding> findings;  ///< The first of them, by mesh and id.
    std::vector<DefectMark> marks;  ///< Of all of them, if asked for.
};

/// The scene's surface as placed in the world, each instance counted.
struct Summary {
    bool closed = false;  ///< Whether there are faces, and no boundary edge.
    uint64_t components = 0;
    double area = 0;
    std::optional<double> volume;
    std::optional<uint64_t> genus;
    std::string volume_note, genus_note;  ///< Why there is no figure, or how to read it.
    /// If cracks are all that keeps the surface open, a weld distance that was seen to close it.
    std::optional<double> closing_weld;
};

struct Report {
    std::array<KindReport, defect_kinds> kinds;
    Summary summary;
    Weld weld;
    /// For each mesh its first instance, or `no_id`. Findings are shown there.
    std::vector<uint32_t> first_instances;
    /// With the marks: the component of each face of each mesh, or `no_id`.
    std::vector<Buffer<uint32_t>> face_components;

    KindReport& operator[](Defect kind) { return kinds[static_cast<size_t>(kind)]; }
    const KindReport& operator[](Defect kind) const { return kinds[static_cast<size_t>(kind)]; }

    uint64_t count(Severity severity) const {
        uint64_t total = 0;
        for (const DefectInfo& info : defect_infos())
            if (info.severity == severity) total += (*this)[info.kind].count;
        return total;
    }
};

}  // namespace triscope
