#include "check/summary.h"

#include <fmt/core.h>

#include <mutex>

#include "base/parallel.h"
#include "base/text.h"

namespace triscope {
namespace {

/// The sum of area·n·nᵀ over the triangles, where n is the unit normal.
dmat3 area_moments(const Mesh& mesh) {
    const TriangleList triangles = mesh.triangles();
    dmat3 sum(0);
    for (size_t i = 0; i < triangles.size(); ++i) {
        const auto t = triangles.valid(i);
        const dvec3 normal = t ? glm::cross((*t)[1] - (*t)[0], (*t)[2] - (*t)[0]) : dvec3(0);
        sum += glm::outerProduct(0.5 * normal, unit(normal));
    }
    return sum;
}

/// `moments` gives the `area_moments` of the instance's mesh.
template <class Moments>
double placed_area(const Scene& scene, uint32_t instance, double own_area, const Moments& moments) {
    const dmat3 m(scene.instances[instance].to_world);
    const double scale = std::cbrt(std::abs(glm::determinant(m)));
    const dmat3 excess = glm::transpose(m / scale) * (m / scale) - dmat3(1);
    const double distortion = magnitude(excess[0]) + magnitude(excess[1]) + magnitude(excess[2]);
    // A transform that keeps angles scales every area alike.
    if (distortion < 0x1p-44) return own_area * scale * scale;
    // A rotation stored in floats nearly does: a triangle's area changes by the factor
    // 1 − nᵀ·excess·n / 2, to within the square of the distortion.
    if (distortion < 0x1p-20) {
        const dmat3 product = excess * moments();
        return (own_area - 0.5 * (product[0][0] + product[1][1] + product[2][2])) * scale * scale;
    }

    const TriangleList triangles = scene.mesh_of(instance).triangles();
    double sum = 0;
    for (size_t i = 0; i < triangles.size(); ++i)
        if (const auto t = triangles.valid(i))
            sum += 0.5 * magnitude(glm::cross(m * ((*t)[1] - (*t)[0]), m * ((*t)[2] - (*t)[0])));
    return sum;
}

std::string why_no_volume(const MeshFigures& all) {
    if (const uint64_t holes = all.count(Defect::hole))
        return "the surface is open, with " + counted(holes, "hole");
    if (!all.orientable) return "the surface is one-sided, like a Klein bottle";
    if (all.count(Defect::winding_conflict) > 0)
        return "faces disagree about which side is outside";
    if (!all.volume) return "faces at non-manifold edges do not pair up into solids";
    if (all.count(Defect::inside_out) > 0) return "a part is inside out";
    if (!std::isfinite(*all.volume)) return "it is too large for a double";
    return {};
}

std::string why_no_genus(const MeshFigures& all) {
    if (all.count(Defect::nonmanifold_edge) > 0) return "the surface has non-manifold edges";
    if (all.count(Defect::nonmanifold_vertex) > 0) return "the surface has non-manifold vertices";
    if (!all.orientable) return "the surface is one-sided, like a Möbius strip";
    return {};
}

/// The sum of the figures of every instance, in the world.
MeshFigures placed_figures(const Scene& scene, std::span<const MeshFigures> figures,
                           const Progress& progress) {
    std::vector<double> areas(scene.instances.size());
    std::vector<dmat3> moments(figures.size());
    std::vector<std::once_flag> measured(figures.size());
    parallel_for(areas.size(), 1 + areas.size() / 64, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            progress.throw_if_cancelled();
            const uint32_t mesh = scene.instances[i].mesh;
            areas[i] = placed_area(scene, i, figures[mesh].area, [&] {
                std::call_once(measured[mesh],
                               [&] { moments[mesh] = area_moments(scene.meshes[mesh]); });
                return moments[mesh];
            });
        }
    });

    MeshFigures all{.volume = 0.0, .closing_weld = 0.0};
    for (size_t i = 0; i < areas.size(); ++i) {
        const MeshFigures& own = figures[scene.instances[i].mesh];
        all.components += own.components;
        all.area += areas[i];
        all.euler += own.euler;
        all.orientable &= own.orientable;
        for (size_t kind = 0; kind < defect_kinds; ++kind) all.counts[kind] += own.counts[kind];
        // A mirrored instance keeps its front side, and so the sign of its volume.
        const double growth = std::abs(glm::determinant(dmat3(scene.instances[i].to_world)));
        all.volume = all.volume && own.volume ? std::optional(*all.volume + growth * *own.volume)
                                              : std::nullopt;
        if (own.count(Defect::hole) > 0)
            all.closing_weld = all.closing_weld && own.closing_weld
                                   ? std::max(all.closing_weld, own.closing_weld)
                                   : std::nullopt;
    }
    return all;
}

}  // namespace

Summary summarize(const Scene& scene, std::span<const MeshFigures> figures,
                  const Progress& progress) {
    const MeshFigures all = placed_figures(scene, figures, progress);
    const uint64_t holes = all.count(Defect::hole);
    Summary summary{
        .closed = all.components > 0 && holes == 0, .components = all.components, .area = all.area};
    if (all.components == 0) {
        summary.volume_note = summary.genus_note = "there is no surface";
        return summary;
    }
    if (holes > 0) summary.closing_weld = all.closing_weld;

    summary.volume_note = why_no_volume(all);
    if (summary.volume_note.empty()) summary.volume = all.volume;
    if (summary.volume && all.count(Defect::self_intersection) > 0)
        summary.volume_note = "faces intersect, so any overlap counts twice";

    // Each component has V − E + F = 2 − 2·genus − holes.
    summary.genus_note = why_no_genus(all);
    if (!summary.genus_note.empty()) return summary;
    const uint64_t genus = (2 * all.components - holes - all.euler) / 2;
    if (holes == 0)
        summary.genus = genus;
    else
        summary.genus_note =
            fmt::format("the surface is open; it is {} with each hole capped", genus);
    return summary;
}

}  // namespace triscope
