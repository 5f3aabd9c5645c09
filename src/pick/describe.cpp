#include "pick/describe.h"

#include "geometry/predicates.h"
#include "scene/normals.h"

namespace triscope {
namespace {

/// The sorted ids of at least those triangles that touch a corner of `triangle`.
std::vector<uint32_t> triangles_around(const Tree& tree, const Triangle& triangle) {
    std::vector<uint32_t> nearby;
    for (const dvec3& corner : triangle)
        for_each_near(tree, {corner, corner}, [&](uint32_t id) { nearby.push_back(id); });
    std::sort(nearby.begin(), nearby.end());
    nearby.erase(std::unique(nearby.begin(), nearby.end()), nearby.end());
    return nearby;
}

/// The sorted ids of the triangles that use any of three vertices.
std::vector<uint32_t> triangles_using(const Mesh& mesh, const std::array<uint32_t, 3> vertices) {
    std::vector<uint32_t> users;
    const auto ids = mesh.triangles().vertex_ids;
    for (size_t i = 0; i < ids.size(); ++i)
        if (ids[i] == vertices[0] || ids[i] == vertices[1] || ids[i] == vertices[2])
            users.push_back(i / 3);
    users.erase(std::unique(users.begin(), users.end()), users.end());
    return users;
}

template <int N>
auto interpolated(const Mesh& mesh, const Attribute<N>& attribute, const Hit& hit) {
    std::optional<Interpolated<glm::vec<N, double>>> result;
    if (const auto corners = mesh.corner_values(attribute, hit.triangle))
        result = {*corners, interpolate(*corners, hit.weights())};
    return result;
}

}  // namespace

dvec3 point_on(const Triangle& corners, const dvec3& weights) {
    const auto k = std::max_element(&weights.x, &weights.x + 3) - &weights.x;
    const auto pull = [&](int i) { return weights[i] * (0.5 * corners[i] - 0.5 * corners[k]); };
    return corners[k] + 2.0 * (pull((k + 1) % 3) + pull((k + 2) % 3));
}

HitRecord describe_hit(const Scene& scene, const World* world, const Hit& hit) {
    const Instance& instance = scene.instances[hit.instance];
    const Mesh& mesh = scene.meshes[instance.mesh];
    const Triangle posed = mesh.triangles()[hit.triangle];
    const Numbers<3>& stored =
        mesh.unposed_positions.empty() ? mesh.positions : mesh.unposed_positions;

    HitRecord record{hit};
    record.node = scene.nodes[instance.node].name;
    record.mesh = instance.mesh;
    record.face = mesh.face_of(hit.triangle);
    for (int k = 0; k < 3; ++k) {
        record.vertices[k] = mesh.triangles().vertex_ids[3 * hit.triangle + k];
        record.positions[k] = stored[record.vertices[k]];
    }
    record.world_positions = transformed(instance.to_world, posed);
    record.point = point_on(record.world_positions, hit.weights());
    const double front = is_mirror(instance.to_world) ? -1 : 1;
    record.geometric_normal = front * unit_normal(record.world_positions) + 0.0;

    const auto from_file = file_normals(mesh, hit.triangle);
    record.normal_from_file = from_file.has_value();
    const auto normals =
        from_file ? *from_file
                  : computed_normals(mesh, hit.triangle,
                                     world ? triangles_around(world->trees[instance.mesh], posed)
                                           : triangles_using(mesh, record.vertices));
    // Corners keep their lengths relative to each other, as a shader would interpolate them.
    const dmat3 to_world = normal_matrix(instance.to_world);
    for (int k = 0; k < 3; ++k) record.normal.corners[k] = to_world * normals[k] + 0.0;
    if (dmat3(instance.to_world) != dmat3(1)) {
        const double factor = magnitude(normals[0]) / magnitude(record.normal.corners[0]);
        if (std::isfinite(factor))
            for (dvec3& corner : record.normal.corners) corner *= factor;
    }
    record.normal.value = unit(interpolate(record.normal.corners, hit.weights()));
    if (record.normal.value == dvec3(0)) record.normal.value = record.geometric_normal;

    record.uv = interpolated(mesh, mesh.uvs, hit);
    record.color = interpolated(mesh, mesh.colors, hit);
    if (!mesh.face_lines.empty()) record.line = mesh.face_lines[record.face];
    return record;
}

PickResult list_hits(const Scene& scene, const World* world, const Ray& ray,
                     std::span<const Hit> hits) {
    struct Found {
        Hit hit;
        Triangle corners;
    };
    std::vector<Found> found;
    found.reserve(hits.size());
    for (const Hit& hit : hits)
        found.push_back({hit, *scene.world_triangle(hit.instance, hit.triangle)});
    std::sort(found.begin(), found.end(), [&](const Found& a, const Found& b) {
        return comes_first(ray, a.hit, a.corners, b.hit, b.corners);
    });

    PickResult result{ray};
    const Found* border = nullptr;  // The last hit listed that is on an edge or a vertex.
    size_t border_index = 0;
    for (const Found& next : found) {
        const Hit& hit = next.hit;
        const bool on_border = hit.zero_weights() > 0;
        if (on_border && border &&
            compare_along(ray, border->corners, border->hit, next.corners, hit) == 0) {
            const uint32_t face = scene.mesh_of(hit.instance).face_of(hit.triangle);
            result.hits[border_index].ties.push_back({hit.instance, face, hit.triangle});
            continue;
        }
        if (on_border) border = &next, border_index = result.hits.size();
        HitRecord record = describe_hit(scene, world, hit);
        // The order is exact; rounding must not make t seem to fall.
        if (!result.hits.empty()) record.t = std::max(record.t, result.hits.back().t);
        result.hits.push_back(std::move(record));
    }
    return result;
}

}  // namespace triscope
