#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace triscope {

enum class Severity : uint8_t { note, warning, error };

/// The kinds of defect, gravest first. docs/checking.md defines each.
enum class Defect : uint8_t {
    bad_index,
    nonfinite_vertex,
    degenerate_face,
    duplicate_face,
    nonmanifold_edge,
    nonmanifold_vertex,
    winding_conflict,
    flipped_face,
    inside_out,
    self_intersection,
    boundary_edge,
    hole,
    crack,
    bad_normal,
    sliver,
    nonplanar_face,
    uv_flipped,
    uv_degenerate,
    unused_vertex,
};
constexpr size_t defect_kinds = static_cast<size_t>(Defect::unused_vertex) + 1;

enum class ElementType : uint8_t { vertex, edge, face };

struct DefectInfo {
    Defect kind;
    const char* name;   ///< As on the command line.
    const char* title;  ///< For a heading.
    Severity severity;
    ElementType marks;  ///< What shows where it is.
    const char* meaning;
    const char* cause;
};

const std::array<DefectInfo, defect_kinds>& defect_infos();

inline const DefectInfo& info_of(Defect kind) { return defect_infos()[static_cast<size_t>(kind)]; }

inline const char* name_of(Severity severity) {
    return std::array{"note", "warning", "error"}[static_cast<size_t>(severity)];
}

inline const char* name_of(ElementType type) {
    return std::array{"vertex", "edge", "face"}[static_cast<size_t>(type)];
}

// The thresholds of the kinds that are a matter of degree. All are ratios.

/// A face is a sliver if its length is more than this many times its width.
constexpr double sliver_aspect = 500;
/// A polygon is not planar if a corner is further from its plane than this part of its length.
constexpr double planar_tolerance = 1e-3;
/// How far a normal's length may be from 1, and its cosine with a face below 0.
constexpr double normal_tolerance = 1e-2;
/// A crack is no wider than this part of the mesh's diagonal,
constexpr double crack_to_mesh = 1e-5;
/// and this part of the longest boundary edge at the vertex.
constexpr double crack_to_edge = 0.1;

}  // namespace triscope
