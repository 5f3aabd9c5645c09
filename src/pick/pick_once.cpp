#include "pick/pick_once.h"

#include <mutex>

#include "base/parallel.h"
#include "pick/describe.h"

namespace triscope {
namespace {

/// Building a tree costs about as much as this many passes over its triangles.
constexpr size_t passes_a_build = 4;

std::vector<Hit> test_every_triangle(const Scene& scene, const Ray& ray) {
    const Visibility everything;
    const HitFilter filter = visible_only(scene, everything);
    std::vector<Hit> hits;
    std::mutex mutex;
    parallel_for(scene.instances.size(), 16, [&](size_t first, size_t last) {
        for (uint32_t instance = first; instance < last; ++instance) {
            const TriangleList triangles = scene.mesh_of(instance).triangles();
            const bool moved = scene.instances[instance].to_world != dmat4(1);
            const bool mirrored = is_mirror(scene.instances[instance].to_world);
            parallel_for(triangles.size(), 1 << 14, [&](size_t begin, size_t end) {
                for (uint32_t id = begin; id < end; ++id) {
                    const auto corners =
                        moved ? scene.world_triangle(instance, id) : triangles.valid(id);
                    const auto at = corners ? intersect(ray, *corners, mirrored) : std::nullopt;
                    if (!at || (filter.rejects && filter.rejects({*at, instance, id}))) continue;
                    const std::lock_guard lock(mutex);
                    hits.push_back({*at, instance, id});
                }
            });
        }
    });
    return hits;
}

}  // namespace

PickResult pick_once(const std::shared_ptr<const Scene>& scene, const Ray& ray, bool all) {
    require_valid(ray);
    size_t stored = 0;
    for (const Mesh& mesh : scene->meshes) stored += mesh.triangle_count();

    if (scene->triangle_count() <= passes_a_build * stored) {
        std::vector<Hit> hits = test_every_triangle(*scene, ray);
        if (!all && !hits.empty())
            hits = {*std::min_element(hits.begin(), hits.end(), [&](const Hit& a, const Hit& b) {
                return comes_first(ray, a, *scene->world_triangle(a.instance, a.triangle), b,
                                   *scene->world_triangle(b.instance, b.triangle));
            })};
        // Describing a hit without a tree takes a short pass of its own.
        if (hits.size() <= 8 * passes_a_build) return list_hits(*scene, nullptr, ray, hits);
    }
    const Picker picker(scene);
    return all ? picker.pick_all(ray) : picker.pick(ray);
}

}  // namespace triscope
