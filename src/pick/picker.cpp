#include "pick/picker.h"

#include "base/error.h"
#include "pick/describe.h"
#include "scene/texture.h"

namespace triscope {
namespace {

World world_of(const Scene& scene, Progress& progress) {
    std::vector<TriangleList> meshes;
    meshes.reserve(scene.meshes.size());
    for (const Mesh& mesh : scene.meshes)
        meshes.push_back({&mesh.positions, mesh.triangles().vertex_ids, &mesh.bounds});
    Buffer<Placement> placements;
    placements.reserve(scene.instances.size());
    for (const Instance& instance : scene.instances)
        placements.push_back({instance.mesh, instance.to_world});
    return build_world(meshes, placements, progress);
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
    const auto hits = every_hit(world_, ray, visible_only(*scene_, visibility));
    return list_hits(*scene_, &world_, ray, hits);
}

HitRecord Picker::describe(const Hit& hit) const { return describe_hit(*scene_, &world_, hit); }

}  // namespace triscope
