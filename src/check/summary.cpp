#include "check/summary.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/text.h"

namespace triscope {
namespace {

double placed_area(const Scene& scene, uint32_t instance, double own_area) {
    // A transform that keeps angles scales every area alike.
    const dmat3 m(scene.instances[instance].to_world);
    const double scale = std::cbrt(std::abs(glm::determinant(m)));
    const dmat3 excess = glm::transpose(m / scale) * (m / scale) - dmat3(1);
    if (magnitude(excess[0]) + magnitude(excess[1]) + magnitude(excess[2]) < 0x1p-40)
        return own_area * scale * scale;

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
MeshFigures placed_figures(const Scene& scene, std::span<const MeshFigures> figures) {
    std::vector<double> areas(scene.instances.size());
    parallel_for(areas.size(), 1 + areas.size() / 64, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            areas[i] = placed_area(scene, i, figures[scene.instances[i].mesh].area);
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

Summary summarize(const Scene& scene, std::span<const MeshFigures> figures) {
    const MeshFigures all = placed_figures(scene, figures);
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
