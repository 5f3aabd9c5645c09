#include "check/check.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "check/edge_checks.h"
#include "check/element_checks.h"
#include "check/intersections.h"
#include "check/orientation.h"
#include "check/seams.h"
#include "check/summary.h"

namespace triscope {
namespace {

void check_surface(const WeldedMesh& welded, const Tally& tally, MeshFigures& figures,
                   Progress& progress) {
    const Topology topology(welded, progress);
    check_edges(topology, tally);
    figures.closing_weld = check_cracks(topology, tally, progress);

    Parts parts(topology);
    progress.throw_if_cancelled();
    figures.volume = check_orientation(topology, parts, tally, progress);
    figures.components = parts.component_count;
    figures.orientable = parts.orientable;
    figures.euler = static_cast<int64_t>(topology.joint_count - topology.edge_count);
    for (const Region& region : parts.regions) figures.euler += region.face_count;
    if (!tally.options.keep_marks) return;
    figures.face_components = std::move(parts.face_regions);
    for (uint32_t& id : figures.face_components)
        if (id != no_id) id = parts.regions[id].component;
}

/// The surface of a mesh that is `seamed` to others is left to `check_seamed`.
MeshFigures check_mesh(const Scene& scene, const Tally& tally, bool seamed, Progress& progress) {
    MeshFigures figures{.volume = 0.0};
    for (size_t kind = 0; kind < defect_kinds; ++kind)
        figures.counts[kind] = tally.report.kinds[kind].count;

    progress.report("Welding vertices", 0);
    const WeldedMesh welded(tally.mesh, tally.options.weld, progress);
    // These find different kinds. Run together, each fills the time that the others spend serially.
    const std::array<std::function<void()>, 4> jobs{
        [&] {
            if (!seamed) check_surface(welded, tally, figures, progress);
        },
        [&] { figures.area = check_faces(welded, scene.uv_origin_top, tally); },
        [&] { check_intersections(welded, tally, progress); },
        [&] { check_vertices(welded, tally); },
    };
    parallel_for(jobs.size(), welded.originals.size() > check_block ? 1 : jobs.size(),
                 [&](size_t begin, size_t end) {
                     for (size_t i = begin; i < end; ++i) jobs[i]();
                 });

    for (size_t kind = 0; kind < defect_kinds; ++kind)
        figures.counts[kind] = tally.report.kinds[kind].count - figures.counts[kind];
    return figures;
}

/// Checks the surface that several meshes make together. The first of them takes its figures.
Report check_seamed(const JoinedMesh& joined, const CheckOptions& options,
                    std::span<MeshFigures> figures, Progress& progress) {
    Report report;
    MeshFigures& first = figures[joined.members[0]];
    check_surface({joined.mesh, options.weld, progress}, {joined.mesh, 0, options, report}, first,
                  progress);
    for (size_t kind = 0; kind < defect_kinds; ++kind)
        first.counts[kind] += report.kinds[kind].count;
    const Buffer<uint32_t> components = std::move(first.face_components);
    for (size_t i = 0; options.keep_marks && i < joined.members.size(); ++i)
        figures[joined.members[i]].face_components.assign(
            components.begin() + joined.first_faces[i],
            components.begin() + joined.first_faces[i + 1]);
    joined.restore_ids(report);
    return report;
}

KindReport merged(std::vector<Report>& parts, size_t kind, size_t max_findings) {
    KindReport whole;
    for (Report& report : parts) {
        KindReport& part = report.kinds[kind];
        whole.count += part.count;
        whole.marks.insert(whole.marks.end(), part.marks.begin(), part.marks.end());
        part.findings.resize(std::min(part.findings.size(), max_findings - whole.findings.size()));
        std::ranges::move(part.findings, std::back_inserter(whole.findings));
    }
    std::ranges::stable_sort(whole.findings, {}, &Finding::mesh);
    if (!std::ranges::is_sorted(whole.marks, {}, &DefectMark::mesh))
        std::ranges::stable_sort(whole.marks, {}, &DefectMark::mesh);
    return whole;
}

}  // namespace

Report check_scene(const Scene& scene, const CheckOptions& options, Progress& progress) {
    const size_t mesh_count = scene.meshes.size();
    const auto groups = seamed_meshes(scene, options.weld, progress);
    std::vector<uint32_t> leaders(mesh_count, no_id);  // The first mesh of each one's group.
    for (const auto& group : groups)
        for (const uint32_t mesh : group) leaders[mesh] = group[0];

    const size_t meshes_a_task = 1 + mesh_count / 32;
    std::vector<Report> partial(block_count(mesh_count, meshes_a_task));
    std::vector<MeshFigures> figures(mesh_count);
    parallel_for(mesh_count, meshes_a_task, [&](size_t begin, size_t end) {
        for (uint32_t mesh = begin; mesh < end; ++mesh) {
            const Tally tally{scene.meshes[mesh], mesh, options, partial[begin / meshes_a_task]};
            figures[mesh] = check_mesh(scene, tally, leaders[mesh] != no_id, progress);
        }
    });
    for (const auto& group : groups)
        partial.push_back(check_seamed({scene, group}, options, figures, progress));

    Report report{.summary = summarize(scene, figures, progress), .weld = options.weld};
    for (size_t kind = 0; kind < defect_kinds; ++kind)
        report.kinds[kind] = merged(partial, kind, options.max_findings);
    // Components are numbered on from mesh to mesh.
    std::vector<uint32_t> earlier{0};
    for (uint32_t mesh = 0; options.keep_marks && mesh < mesh_count; ++mesh) {
        earlier.push_back(earlier.back() + figures[mesh].components);
        for (uint32_t& id :
             report.face_components.emplace_back(std::move(figures[mesh].face_components)))
            if (id != no_id) id += earlier[std::min(mesh, leaders[mesh])];
    }
    report.first_instances.assign(mesh_count, no_id);
    for (size_t i = scene.instances.size(); i-- > 0;)
        report.first_instances[scene.instances[i].mesh] = i;
    return report;
}

Weld parse_weld(std::string_view text) {
    if (text == "exact") return {};
    if (text == "index") return {.by_index = true};
    const auto distance = parse_double(text);
    if (!distance || !(*distance >= 0 && *distance < infinity))
        fail("a weld is \"exact\", \"index\" or a distance of 0 or more, not \"{}\"", text);
    return {.distance = *distance + 0.0};
}

std::string weld_text(const Weld& weld) {
    return weld.by_index        ? "index"
           : weld.distance == 0 ? "exact"
                                : fmt::format("{}", weld.distance);
}

}  // namespace triscope
