#include "pick/picker.h"

#include "base/error.h"
#include "geometry/predicates.h"
#include "scene/normals.h"
#include "scene/texture.h"

namespace triscope {
namespace {

World world_of(const Scene& scene, Progress& progress) {
    std::vector<TriangleList> meshes;
    meshes.reserve(scene.meshes.size());
    for (const Mesh& mesh : scene.meshes)
        meshes.push_back({&mesh.positions, mesh.triangles().vertex_ids, &mesh.bounds});
    std::vector<Placement> placements;
    placements.reserve(scene.instances.size());
    for (const Instance& instance : scene.instances)
        placements.push_back({instance.mesh, instance.to_world});
    return build_world(meshes, placements, progress);
}

/// The sorted ids of at least those triangles that touch a corner of `triangle`.
std::vector<uint32_t> triangles_around(const Tree& tree, const Triangle& triangle) {
    std::vector<uint32_t> nearby;
    for (const dvec3& corner : triangle)
        for_each_near(tree, {corner, corner}, [&](uint32_t id) { nearby.push_back(id); });
    std::sort(nearby.begin(), nearby.end());
    nearby.erase(std::unique(nearby.begin(), nearby.end()), nearby.end());
    return nearby;
}

template <int N>
auto interpolated(const Mesh& mesh, const Attribute<N>& attribute, const Hit& hit) {
    std::optional<Interpolated<glm::vec<N, double>>> result;
    if (const auto corners = mesh.corner_values(attribute, hit.triangle))
        result = {*corners, interpolate(*corners, hit.weights())};
    return result;
}

/// V0 + u·E1 + v·E2 from the corner of most weight. A coordinate that the corners share, and a hit
/// on a vertex, come out exact.
dvec3 point_on(const Triangle& corners, const dvec3& weights) {
    const auto k = std::max_element(&weights.x, &weights.x + 3) - &weights.x;
    const auto pull = [&](int i) { return weights[i] * (0.5 * corners[i] - 0.5 * corners[k]); };
    return corners[k] + 2.0 * (pull((k + 1) % 3) + pull((k + 2) % 3));
}

}  // namespace

HitFilter visible_only(const Scene& scene, const Visibility& visibility) {
    HitFilter filter;
    if (!visibility.hidden.empty())
        filter.hides_instance = [&](uint32_t instance) { return visibility.hidden[instance]; };

    const bool has_cutouts = std::any_of(scene.materials.begin(), scene.materials.end(),
                                         [](auto& m) { return m.alpha_mode == AlphaMode::cutout; });
    if (!has_cutouts && !visibility.section && !visibility.isolated) return filter;
    filter.rejects = [&](const Hit& hit) {
        if (const auto& shown = visibility.isolated) {
            const uint64_t number = scene.triangles_before[hit.instance] + hit.triangle;
            if (!std::binary_search(shown->begin(), shown->end(), number)) return true;
        }
        if (visibility.section) {
            const dvec3 point =
                point_on(*scene.world_triangle(hit.instance, hit.triangle), hit.weights());
            if (glm::dot(*visibility.section, dvec4(point, 1)) > 0) return true;
        }
        return is_cut_out(scene, scene.mesh_of(hit.instance), hit.triangle, hit.weights());
    };
    return filter;
}

void require_valid(const Ray& ray) {
    if (const char* fault = ray_fault(ray)) throw Error(fault);
}

Picker::Picker(std::shared_ptr<const Scene> scene, Progress& progress)
    : scene_(std::move(scene)), world_(world_of(*scene_, progress)) {}

std::optional<Hit> Picker::nearest(const Ray& ray, const Visibility& visibility) const {
    require_valid(ray);
    return nearest_hit(world_, ray, visible_only(*scene_, visibility));
}

PickResult Picker::pick(const Ray& ray, const Visibility& visibility) const {
    PickResult result{ray};
    if (const auto hit = nearest(ray, visibility)) result.hits.push_back(describe(*hit));
    return result;
}

PickResult Picker::pick_all(const Ray& ray, const Visibility& visibility) const {
    require_valid(ray);
    struct Found {
        Hit hit;
        Triangle corners;
    };
    std::vector<Found> found;
    for (const Hit& hit : every_hit(world_, ray, visible_only(*scene_, visibility)))
        found.push_back({hit, *scene_->world_triangle(hit.instance, hit.triangle)});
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
            const uint32_t face = scene_->mesh_of(hit.instance).face_of(hit.triangle);
            result.hits[border_index].ties.push_back({hit.instance, face, hit.triangle});
            continue;
        }
        if (on_border) border = &next, border_index = result.hits.size();
        HitRecord record = describe(hit);
        // The order is exact; rounding must not make t seem to fall.
        if (!result.hits.empty()) record.t = std::max(record.t, result.hits.back().t);
        result.hits.push_back(std::move(record));
    }
    return result;
}

HitRecord Picker::describe(const Hit& hit) const {
    const Instance& instance = scene_->instances[hit.instance];
    const Mesh& mesh = scene_->meshes[instance.mesh];
    const Triangle posed = mesh.triangles()[hit.triangle];
    const Numbers<3>& stored =
        mesh.unposed_positions.empty() ? mesh.positions : mesh.unposed_positions;

    HitRecord record{hit};
    record.node = scene_->nodes[instance.node].name;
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
                                     triangles_around(world_.trees[instance.mesh], posed));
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

}  // namespace triscope
