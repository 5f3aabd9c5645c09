#include "scene/normals.h"

#include "geometry/predicates.h"
#include "scene/fan.h"

namespace triscope {

std::optional<std::array<dvec3, 3>> file_normals(const Mesh& mesh, uint32_t triangle) {
    const auto normals = mesh.corner_values(mesh.normals, triangle);
    const auto usable = [](const dvec3& n) { return is_finite(n) && n != dvec3(0); };
    return normals && std::all_of(normals->begin(), normals->end(), usable) ? normals
                                                                            : std::nullopt;
}

std::array<dvec3, 3> computed_normals(const Mesh& mesh, uint32_t triangle,
                                      std::span<const uint32_t> nearby) {
    const TriangleList triangles = mesh.triangles();
    std::array<dvec3, 3> normals{};
    for (int k = 0; k < 3; ++k) {
        const uint32_t vertex = triangles.vertex_ids[3 * triangle + k];
        std::vector<uint32_t> places;
        for (const uint32_t other : nearby) {
            for (uint32_t place = 3 * other; place < 3 * other + 3; ++place)
                if (triangles.vertex_ids[place] == vertex) places.push_back(place);
        }
        const std::vector<Blade> fan = blades_at(triangles, places);
        const auto shared = shared_normal(fan);
        normals[k] = shared ? *shared : creased_normal(fan, unit_normal(triangles[triangle]));
    }
    return normals;
}

}  // namespace triscope
