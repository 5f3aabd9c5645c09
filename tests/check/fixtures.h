#pragma once

#include <gmock/gmock.h>

#include <map>

#include "check/check.h"
#include "support/shapes.h"

namespace triscope {

using Face = std::vector<uint32_t>;
using Counts = std::map<std::string, uint64_t>;

/// A mesh that is easy to edit.
struct Soup {
    std::vector<dvec3> points;
    std::vector<Face> faces;

    static Soup of(const Mesh& mesh) {
        Soup soup{{mesh.positions.doubles.begin(), mesh.positions.doubles.end()}};
        for (uint32_t face = 0; face < mesh.face_count(); ++face)
            soup.faces.emplace_back(mesh.face_vertices(face).begin(),
                                    mesh.face_vertices(face).end());
        return soup;
    }
    static Soup cube(double scale = 1, const dvec3& center = dvec3(0)) {
        Soup soup = of(cube_mesh());
        for (dvec3& point : soup.points) point = center + scale * point;
        return soup;
    }

    /// Adds a face with vertices of its own, and returns its id.
    uint32_t add(const std::vector<dvec3>& corners) {
        Face& face = faces.emplace_back();
        for (const dvec3& corner : corners) {
            face.push_back(points.size());
            points.push_back(corner);
        }
        return faces.size() - 1;
    }

    Soup reversed() const {
        Soup soup = *this;
        for (Face& face : soup.faces) std::ranges::reverse(face);
        return soup;
    }

    /// The same faces with no vertex shared, as in an STL file.
    Soup unshared() const {
        Soup soup;
        for (const Face& face : faces) {
            std::vector<dvec3> corners;
            for (const uint32_t v : face) corners.push_back(points[v]);
            soup.add(corners);
        }
        return soup;
    }

    Soup operator+(const Soup& other) const {
        Soup soup = *this;
        soup.points.insert(soup.points.end(), other.points.begin(), other.points.end());
        for (const Face& face : other.faces)
            for (uint32_t& v : soup.faces.emplace_back(face)) v += points.size();
        return soup;
    }

    Mesh mesh() const { return make_mesh(points, faces); }
    Report check(const CheckOptions& options = {}) const {
        return check_scene(scene_of(mesh()), options);
    }
};

/// The counts that are not zero.
inline Counts counts_of(const Report& report) {
    Counts counts;
    for (const DefectInfo& info : defect_infos())
        if (report[info.kind].count > 0) counts[info.name] = report[info.kind].count;
    return counts;
}

inline std::vector<Face> faces_of(const Report& report, Defect kind) {
    std::vector<Face> faces;
    for (const Finding& finding : report[kind].findings) faces.push_back(finding.faces);
    return faces;
}

inline dvec3 on_circle(double turns, double z = 0) {
    return {std::cos(6.283185307179586 * turns), std::sin(6.283185307179586 * turns), z};
}

}  // namespace triscope
