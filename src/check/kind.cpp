#include "check/kind.h"

namespace triscope {

const std::array<DefectInfo, defect_kinds>& defect_infos() {
    using enum Defect;
    using enum Severity;
    using enum ElementType;
    static constexpr std::array<DefectInfo, defect_kinds> infos{{
        {bad_index, "bad_index", "Bad indices", error, face,
         "A face names a vertex that does not exist.",
         "Usually ids counted from 1 instead of 0, or a wrong offset when meshes were joined."},
        {nonfinite_vertex, "nonfinite_vertex", "Non-finite vertices", error, vertex,
         "A coordinate is NaN or infinite.",
         "Usually a division by zero, such as normalising a zero vector."},
        {degenerate_face, "degenerate_face", "Degenerate faces", error, face,
         "A face has exactly zero area.",
         "Usually a collapsed edge, or a triangle that fills a T-junction."},
        {duplicate_face, "duplicate_face", "Duplicate faces", error, face,
         "A face lies on the same positions as an earlier one.",
         "Usually a part exported twice, or a surface made two-sided by copying it."},
        {nonmanifold_edge, "nonmanifold_edge", "Non-manifold edges", error, edge,
         "Three or more faces meet at an edge.",
         "Usually an inner wall, a duplicate face, or solids that touch along an edge."},
        {nonmanifold_vertex, "nonmanifold_vertex", "Non-manifold vertices", error, vertex,
         "The faces around a vertex form several fans.",
         "Usually solids that touch at a point, or holes that share a corner."},
        {winding_conflict, "winding_conflict", "Winding conflicts", error, edge,
         "Both faces of an edge run it the same way, so their fronts disagree.",
         "Usually a flipped face, or a mirrored half that was joined without reversing it."},
        {flipped_face, "flipped_face", "Flipped faces", error, face,
         "A face is wound against most of the surface it belongs to.",
         "Usually a hole filled by hand, or a strip whose every other triangle was not reversed."},
        {inside_out, "inside_out", "Inside-out parts", error, face,
         "A closed part faces inwards and is not a cavity of another.",
         "Usually a negative scale or swapped axes applied without reversing the faces."},
        {self_intersection, "self_intersection", "Self-intersections", warning, face,
         "Two faces meet beyond the vertices and edges they share.",
         "Usually parts that overlap without a union, a fold, or a T-junction."},
        {boundary_edge, "boundary_edge", "Boundary edges", warning, edge,
         "An edge has only one face.", "Usually the rim of a hole or crack, or an open sheet."},
        {hole, "hole", "Holes", warning, edge, "Boundary edges join up around an opening.",
         "Usually missing faces, or a spot that a scanner did not see."},
        {crack, "crack", "Cracks", warning, vertex,
         "A boundary vertex nearly coincides with another.",
         "Usually neighbouring patches that were tessellated or rounded separately."},
        {bad_normal, "bad_normal", "Bad normals", warning, face,
         "A stored normal is zero, not finite, not unit, or against its face.",
         "Usually normals left as they were after scaling, mirroring or flipping."},
        {sliver, "sliver", "Slivers", note, face, "A face is over 500 times as long as it is wide.",
         "Usually a tessellated fillet or cylinder, or the result of a Boolean operation."},
        {nonplanar_face, "nonplanar_face", "Non-planar faces", note, face,
         "A polygon is bent, so its shape depends on how it is split into triangles.",
         "Usually quads on a curved surface."},
        {uv_flipped, "uv_flipped", "Flipped UVs", note, face, "A face shows its texture mirrored.",
         "Usually a mirrored half that reuses texture space, or a fold in the unwrapping."},
        {uv_degenerate, "uv_degenerate", "Degenerate UVs", note, face,
         "A face has no area in the texture, and so no tangents.",
         "Usually a face that was never unwrapped, or one that takes a colour from a palette."},
        {unused_vertex, "unused_vertex", "Unused vertices", note, vertex,
         "No face, line or point uses a vertex.", "Usually left behind when faces were deleted."},
    }};
    return infos;
}

}  // namespace triscope
