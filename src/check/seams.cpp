#include "check/seams.h"

#include <map>
#include <utility>

#include "base/parallel.h"
#include "check/topology.h"
#include "scene/triangulate.h"

namespace triscope {
namespace {

/// What joining meshes must lessen, and what it must not add to.
struct Openness {
    size_t boundary = 0, faults = 0;
};

Openness openness_of(const Mesh& mesh, const Weld& weld, const Progress& progress) {
    const WeldedMesh welded(mesh, weld, progress);
    const Topology topology(welded, progress);
    Openness openness{topology.boundary.size(), topology.branches.size()};
    for (uint32_t face = 0; face < welded.originals.size(); ++face)
        openness.faults += welded.originals[face] < face ? 1 : 0;
    return openness;
}

/// The meshes that have the same nodes and transforms as another.
std::vector<std::vector<uint32_t>> sibling_meshes(const Scene& scene) {
    std::vector<std::vector<double>> placements(scene.meshes.size());
    for (size_t i = 0; scene.meshes.size() > 1 && i < scene.instances.size(); ++i) {
        const Instance& instance = scene.instances[i];
        std::vector<double>& numbers = placements[instance.mesh];
        numbers.push_back(instance.node);
        for (int k = 0; k < 12; ++k) numbers.push_back(instance.to_world[k / 3][k % 3]);
    }
    std::map<std::vector<double>, std::vector<uint32_t>> by_placement;
    for (uint32_t mesh = 0; mesh < placements.size(); ++mesh)
        if (!placements[mesh].empty()) by_placement[std::move(placements[mesh])].push_back(mesh);
    std::vector<std::vector<uint32_t>> groups;
    for (auto& [placement, meshes] : by_placement)
        if (meshes.size() > 1) groups.push_back(std::move(meshes));
    return groups;
}

size_t member_at(const std::vector<uint32_t>& firsts, uint32_t id) {
    return std::ranges::upper_bound(firsts, id) - firsts.begin() - 1;
}

/// Keeps the ids that lie in one member, and counts them from its first.
void keep_member(std::vector<uint32_t>& ids, const std::vector<uint32_t>& firsts, size_t member) {
    std::erase_if(ids, [&](uint32_t id) { return member_at(firsts, id) != member; });
    for (uint32_t& id : ids) id -= firsts[member];
}

}  // namespace

std::vector<std::vector<uint32_t>> seamed_meshes(const Scene& scene, const Weld& weld,
                                                 const Progress& progress) {
    if (weld.by_index) return {};
    std::vector<std::vector<uint32_t>> groups = sibling_meshes(scene);
    parallel_for(groups.size(), 1, [&](size_t i, size_t) {
        std::vector<uint32_t> open;
        Openness apart;
        size_t ids = 0;
        for (const uint32_t mesh : std::exchange(groups[i], {})) {
            const Openness own = openness_of(scene.meshes[mesh], weld, progress);
            if (own.boundary == 0) continue;
            open.push_back(mesh);
            apart = {apart.boundary + own.boundary, apart.faults + own.faults};
            ids += scene.meshes[mesh].positions.size() + scene.meshes[mesh].corner_vertices.size();
        }
        if (open.size() < 2 || ids >= no_id) return;
        const Openness together = openness_of(JoinedMesh(scene, open).mesh, weld, progress);
        if (together.boundary < apart.boundary && together.faults <= apart.faults) groups[i] = open;
    });
    std::erase(groups, std::vector<uint32_t>());
    return groups;
}

JoinedMesh::JoinedMesh(const Scene& scene, std::span<const uint32_t> mesh_ids)
    : members(mesh_ids.begin(), mesh_ids.end()) {
    const bool all_triangles =
        std::ranges::all_of(members, [&](uint32_t id) { return scene.meshes[id].all_triangles(); });
    if (!all_triangles) mesh.face_starts.push_back(0);
    for (const uint32_t id : members) {
        const Mesh& part = scene.meshes[id];
        for (uint32_t face = 0; face < part.face_count(); ++face) {
            for (const uint32_t v : part.face_vertices(face))
                mesh.corner_vertices.push_back(v < part.positions.size() ? first_vertices.back() + v
                                                                         : no_id);
            if (!all_triangles) mesh.face_starts.push_back(mesh.corner_vertices.size());
        }
        for (size_t v = 0; v < part.positions.size(); ++v)
            mesh.positions.doubles.push_back(part.positions[v]);
        first_faces.push_back(mesh.face_count());
        first_vertices.push_back(mesh.positions.size());
    }
    triangulate(mesh);
}

void JoinedMesh::restore_ids(Report& report) const {
    for (const DefectInfo& info : defect_infos()) {
        const auto& firsts = info.marks == ElementType::face ? first_faces : first_vertices;
        for (DefectMark& mark : report[info.kind].marks) {
            const size_t member = member_at(firsts, mark.id);
            mark = {members[member], mark.id - firsts[member],
                    mark.other == no_id ? no_id : mark.other - firsts[member]};
        }
        for (Finding& finding : report[info.kind].findings) {
            const size_t member = member_at(first_faces, finding.faces.front());
            if (const size_t last = member_at(first_faces, finding.faces.back()); last != member)
                finding.detail += (finding.detail.empty() ? "also in mesh " : ", also in mesh ") +
                                  std::to_string(members[last]);
            finding.mesh = members[member];
            keep_member(finding.faces, first_faces, member);
            keep_member(finding.vertices, first_vertices, member);
            std::erase_if(finding.edges, [&](const auto& edge) {
                return member_at(first_vertices, edge[0]) != member;
            });
            for (auto& edge : finding.edges)
                edge = {edge[0] - first_vertices[member], edge[1] - first_vertices[member]};
        }
    }
}

}  // namespace triscope
