#include "check/tally.h"

namespace triscope {

std::optional<dvec3> middle_of(const Mesh& mesh, std::span<const uint32_t> vertices) {
    dvec3 mean(0);
    double count = 0;
    for (const uint32_t vertex : vertices) {
        if (vertex >= mesh.positions.size() || !is_finite(mesh.positions[vertex])) continue;
        count += 1;
        mean += mesh.positions[vertex] / count - mean / count;
    }
    return count > 0 ? std::optional(mean) : std::nullopt;
}

Finding* Tally::add_face(Defect kind, uint32_t face) const {
    mark(kind, face);
    Finding* finding = add(kind);
    if (finding) {
        const auto vertices = mesh.face_vertices(face);
        finding->faces = {face};
        finding->vertices.assign(vertices.begin(), vertices.end());
        finding->point = middle_of(mesh, vertices);
    }
    return finding;
}

Finding* Tally::add_vertex(Defect kind, uint32_t vertex) const {
    mark(kind, vertex);
    Finding* finding = add(kind);
    if (finding) {
        finding->vertices = {vertex};
        finding->point = middle_of(mesh, finding->vertices);
    }
    return finding;
}

}  // namespace triscope
