#include "check/explore/neighbours.h"

#include <set>

namespace triscope {
namespace {

using Spot = std::array<double, 3>;

std::optional<Spot> spot_of(const Mesh& mesh, uint32_t vertex) {
    if (vertex >= mesh.positions.size() || !is_finite(mesh.positions[vertex])) return std::nullopt;
    const dvec3 p = mesh.positions[vertex];
    return Spot{p.x, p.y, p.z};
}

void sort_unique(std::vector<uint32_t>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

/// Calls `visit(face, other)` for each side of a face that joins `vertex` to the vertex `other`.
template <class Visit>
void for_each_side_at(const Mesh& mesh, const Tree& tree, uint32_t vertex, const Visit& visit) {
    const auto here = spot_of(mesh, vertex);
    for (const uint32_t face : faces_around(mesh, tree, std::array{vertex})) {
        const auto ids = mesh.face_vertices(face);
        for (size_t k = 0; k < ids.size(); ++k) {
            const uint32_t a = ids[k], b = ids[(k + 1) % ids.size()];
            const bool starts = spot_of(mesh, a) == here;
            if (starts != (spot_of(mesh, b) == here)) visit(face, starts ? b : a);
        }
    }
}

}  // namespace

std::vector<uint32_t> faces_around(const Mesh& mesh, const Tree& tree,
                                   std::span<const uint32_t> vertices) {
    std::set<Spot> spots;
    for (const uint32_t vertex : vertices)
        if (const auto spot = spot_of(mesh, vertex)) spots.insert(*spot);
    std::vector<uint32_t> faces;
    const TriangleList triangles = mesh.triangles();
    const auto consider = [&](uint32_t triangle) {
        for (const dvec3& p : triangles[triangle])
            if (spots.contains({p.x, p.y, p.z})) return faces.push_back(mesh.face_of(triangle));
    };
    // Many spots share one search, since each of them could find the same crowd of triangles.
    Box all;
    for (const auto& [x, y, z] : spots) {
        const dvec3 point(x, y, z);
        if (spots.size() <= 64) for_each_near(tree, {point, point}, consider);
        all.extend(point);
    }
    if (spots.size() > 64) for_each_near(tree, all, consider);
    sort_unique(faces);
    return faces;
}

std::vector<uint32_t> rings_around(const Mesh& mesh, const Tree& tree,
                                   std::span<const uint32_t> vertices, int rings) {
    std::vector<uint32_t> faces = faces_around(mesh, tree, vertices);
    for (int ring = 1; ring < rings; ++ring) {
        std::vector<uint32_t> corners;
        for (const uint32_t face : faces)
            corners.insert(corners.end(), mesh.face_vertices(face).begin(),
                           mesh.face_vertices(face).end());
        faces = faces_around(mesh, tree, corners);
    }
    return faces;
}

std::vector<uint32_t> faces_along(const Mesh& mesh, const Tree& tree, uint32_t from, uint32_t to) {
    std::vector<uint32_t> faces;
    const auto end = spot_of(mesh, to);
    for_each_side_at(mesh, tree, from, [&](uint32_t face, uint32_t other) {
        if (end && spot_of(mesh, other) == end) faces.push_back(face);
    });
    sort_unique(faces);
    return faces;
}

std::vector<uint32_t> vertices_next_to(const Mesh& mesh, const Tree& tree, uint32_t vertex) {
    std::set<Spot> seen;
    std::vector<uint32_t> vertices;
    for_each_side_at(mesh, tree, vertex, [&](uint32_t, uint32_t other) {
        if (const auto spot = spot_of(mesh, other); spot && seen.insert(*spot).second)
            vertices.push_back(other);
    });
    std::ranges::sort(vertices);
    return vertices;
}

}  // namespace triscope
