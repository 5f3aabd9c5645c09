#include "check/element_checks.h"

#include <fmt/core.h>

#include <atomic>
#include <bit>

#include "base/parallel.h"
#include "base/text.h"
#include "check/face_shape.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

/// A set of kinds.
constexpr uint32_t bit_of(Defect kind) { return uint32_t{1} << static_cast<int>(kind); }

uint32_t uv_defects(const Mesh& mesh, uint32_t face, bool uv_origin_top) {
    bool turns_left = false, turns_right = false;
    double twice_area = 0;
    for (auto [i, end] = triangles_of(mesh, face); i < end; ++i) {
        const auto uv = mesh.corner_values(mesh.uvs, i);
        if (!uv) return 0;
        const auto& [a, b, c] = *uv;
        if (!is_finite(Triangle{dvec3(a, 0), dvec3(b, 0), dvec3(c, 0)}))
            return bit_of(Defect::uv_degenerate);
        const int sign = orient2d(a, b, c);
        turns_left |= sign > 0;
        turns_right |= sign < 0;
        twice_area += (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }
    if (!turns_left && !turns_right) return bit_of(Defect::uv_degenerate);
    const bool clockwise = turns_left && turns_right ? twice_area < 0 : turns_right;
    return clockwise != uv_origin_top ? bit_of(Defect::uv_flipped) : 0;
}

uint32_t shape_defects(const WeldedMesh& welded, uint32_t face,
                       const std::optional<FaceShape>& shape) {
    const Mesh& mesh = welded.mesh;
    if (!shape) {
        const bool bad = std::ranges::max(mesh.face_vertices(face)) >= mesh.positions.size();
        return bad ? bit_of(Defect::bad_index) : 0;
    }
    // A face with good corners is unusable only if the weld leaves it under three positions.
    if (shape->degenerate || !welded.usable(face)) return bit_of(Defect::degenerate_face);
    return (shape->aspect > sliver_aspect ? bit_of(Defect::sliver) : 0) |
           (shape->warp > planar_tolerance ? bit_of(Defect::nonplanar_face) : 0);
}

/// Notes, for each stored normal, the first corner that uses it and the first that it opposes.
class NormalUses {
public:
    explicit NormalUses(const Mesh& mesh)
        : mesh_(mesh), users_(mesh.normals.values.size(), no_id), opposed_(users_.size(), no_id) {}

    /// Threads may call this at the same time.
    void note(uint32_t face, const dvec3& face_normal) {
        const Attribute<3>& normals = mesh_.normals;
        for (uint32_t corner = mesh_.first_corner(face); corner < mesh_.first_corner(face + 1);
             ++corner) {
            const uint32_t index = normals.index_of(normals.domain == Domain::face ? face
                                                    : normals.domain == Domain::corner
                                                        ? corner
                                                        : mesh_.corner_vertices[corner]);
            if (index == no_id) continue;
            lower(users_[index], corner);
            if (glm::dot(normals.values[index], face_normal) < -normal_tolerance)
                lower(opposed_[index], corner);
        }
    }

    void report(const Tally& tally) const {
        for (uint32_t index = 0; index < users_.size(); ++index) {
            const dvec3 normal = mesh_.normals.values[index];
            const bool is_unit = std::abs(glm::length(normal) - 1) <= normal_tolerance;
            if (is_unit && opposed_[index] == no_id) continue;
            Finding* finding = add(is_unit ? opposed_[index] : users_[index], tally);
            if (!finding) continue;
            const std::string fault = is_unit              ? "points against the face"
                                      : !is_finite(normal) ? "is not finite"
                                      : normal == dvec3(0)
                                          ? "is zero"
                                          : fmt::format("has length {:.4g}", magnitude(normal));
            finding->detail = fmt::format("normal {} {}", index, fault);
        }
    }

private:
    static void lower(uint32_t& least, uint32_t value) {
        const std::atomic_ref<uint32_t> shared(least);
        uint32_t held = shared.load(std::memory_order_relaxed);
        while (value < held && !shared.compare_exchange_weak(held, value)) continue;
    }

    Finding* add(uint32_t corner, const Tally& tally) const {
        if (corner == no_id) return tally.add(Defect::bad_normal);
        const auto& starts = mesh_.face_starts;
        const uint32_t face = mesh_.all_triangles()
                                  ? corner / 3
                                  : std::ranges::upper_bound(starts, corner) - starts.begin() - 1;
        Finding* finding = tally.add_face(Defect::bad_normal, face);
        if (finding && mesh_.normals.domain != Domain::face)
            finding->vertices = {mesh_.corner_vertices[corner]};
        return finding;
    }

    const Mesh& mesh_;
    Buffer<uint32_t> users_, opposed_;
};

std::string face_detail(const WeldedMesh& welded, Defect kind, uint32_t face) {
    const Mesh& mesh = welded.mesh;
    const FaceShape shape = measure_face(mesh, face).value_or(FaceShape{});
    switch (kind) {
        case Defect::bad_index:
            return "the mesh has " + counted(mesh.positions.size(), "vertex", "vertices");
        case Defect::degenerate_face:
            if (!shape.degenerate) return "the weld collapses it";
            return welded.usable(face) ? "corners on one line" : "corners coincide";
        case Defect::duplicate_face: return fmt::format("same as face {}", welded.originals[face]);
        case Defect::sliver: return fmt::format("aspect ratio {:.4g}", shape.aspect);
        case Defect::nonplanar_face:
            return fmt::format("bent by {:.3g}% of its length", 100 * shape.warp);
        default: return {};
    }
}

}  // namespace

double check_faces(const WeldedMesh& welded, bool uv_origin_top, const Tally& tally) {
    const Mesh& mesh = welded.mesh;
    struct Block {
        double area = 0;
        std::vector<std::array<uint32_t, 2>> faulty;  ///< Faces, each with its set of kinds.
    };
    std::vector<Block> blocks(block_count(mesh.face_count(), check_block));
    NormalUses normal_uses(mesh);
    parallel_for(mesh.face_count(), check_block, [&](size_t begin, size_t end) {
        Block block;
        for (uint32_t face = begin; face < end; ++face) {
            const auto shape = measure_face(mesh, face);
            uint32_t kinds = shape_defects(welded, face, shape);
            if (welded.originals[face] < face) kinds |= bit_of(Defect::duplicate_face);
            if (!mesh.normals.empty()) normal_uses.note(face, shape ? shape->normal : dvec3(0));
            if (shape && !shape->degenerate) {
                block.area += shape->area;
                if (!mesh.uvs.empty()) kinds |= uv_defects(mesh, face, uv_origin_top);
            }
            if (kinds != 0) block.faulty.push_back({face, kinds});
        }
        blocks[begin / check_block] = std::move(block);
    });

    double area = 0;
    for (const Block& block : blocks) {
        area += block.area;
        for (const auto& [face, kinds] : block.faulty) {
            for (uint32_t left = kinds; left != 0; left &= left - 1) {
                const auto kind = static_cast<Defect>(std::countr_zero(left));
                if (Finding* finding = tally.add_face(kind, face))
                    finding->detail = face_detail(welded, kind, face);
            }
        }
    }
    normal_uses.report(tally);
    return area;
}

void check_vertices(const WeldedMesh& welded, const Tally& tally) {
    const Mesh& mesh = welded.mesh;
    std::vector<uint8_t> used(mesh.positions.size());
    for (const auto* vertices : {&mesh.corner_vertices, &mesh.segments, &mesh.points})
        for (const uint32_t vertex : *vertices)
            if (vertex < used.size()) used[vertex] = 1;

    std::vector<Finding>& nonfinite = tally.report[Defect::nonfinite_vertex].findings;
    const size_t earlier = nonfinite.size();
    for (uint32_t vertex = 0; vertex < used.size(); ++vertex) {
        if (!used[vertex]) tally.add_vertex(Defect::unused_vertex, vertex);
        if (welded.places[vertex] != no_id) continue;
        if (Finding* finding = tally.add_vertex(Defect::nonfinite_vertex, vertex))
            finding->detail = exact_text(mesh.positions[vertex]);
    }

    // A non-finite vertex is nowhere, so it is shown by the faces that it spoils.
    const std::span listed = std::span(nonfinite).subspan(earlier);
    for (uint32_t face = 0; !listed.empty() && face < mesh.face_count(); ++face) {
        if (welded.usable(face)) continue;
        for (const uint32_t vertex : mesh.face_vertices(face)) {
            const auto at = std::ranges::lower_bound(
                listed, vertex, {}, [](const Finding& f) { return f.vertices[0]; });
            if (at == listed.end() || at->vertices[0] != vertex) continue;
            if (at->faces.empty() || at->faces.back() != face) at->faces.push_back(face);
            if (!at->point) at->point = middle_of(mesh, mesh.face_vertices(face));
        }
    }
}

}  // namespace triscope
