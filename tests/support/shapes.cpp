#include "support/shapes.h"

#include <map>
#include <utility>

namespace triscope {

Mesh make_mesh(const std::vector<dvec3>& points, const std::vector<std::vector<uint32_t>>& faces) {
    Mesh mesh;
    mesh.positions.doubles.assign(points.begin(), points.end());
    mesh.face_starts.push_back(0);
    for (const auto& face : faces) {
        mesh.corner_vertices.insert(mesh.corner_vertices.end(), face.begin(), face.end());
        mesh.face_starts.push_back(mesh.corner_vertices.size());
    }
    if (std::all_of(faces.begin(), faces.end(), [](const auto& f) { return f.size() == 3; }))
        mesh.face_starts.clear();
    return mesh;
}

Mesh cube_mesh() {
    Mesh mesh;
    for (int i = 0; i < 8; ++i)
        mesh.positions.doubles.push_back(Box{dvec3(-1), dvec3(1)}.corner(i));
    mesh.corner_vertices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                            2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    return mesh;
}

Mesh ball_mesh(int levels, double scale, const dvec3& center) {
    Mesh mesh = cube_mesh();
    auto& points = mesh.positions.doubles;
    for (int level = 0; level < levels; ++level) {
        std::map<std::pair<uint32_t, uint32_t>, uint32_t> middles;
        const auto middle = [&](uint32_t a, uint32_t b) {
            const auto [found, added] = middles.try_emplace(std::minmax(a, b), points.size());
            if (added) points.push_back(0.5 * (points[a] + points[b]));
            return found->second;
        };
        const Buffer<uint32_t> coarse = std::exchange(mesh.corner_vertices, {});
        for (size_t i = 0; i < coarse.size(); i += 3) {
            const uint32_t a = coarse[i], b = coarse[i + 1], c = coarse[i + 2];
            const uint32_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
            mesh.corner_vertices.insert(mesh.corner_vertices.end(),
                                        {a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca});
        }
    }
    for (dvec3& point : points) {
        const dvec3 d = unit(point);
        point =
            center + d * scale * (1 + 0.1 * std::sin(5 * d.x + 1) * std::cos(3 * d.y + 4 * d.z));
    }
    return mesh;
}

}  // namespace triscope
