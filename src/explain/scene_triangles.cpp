#include "explain/scene_triangles.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"

namespace triscope {

TriangleId numbered_triangle(const Scene& scene, uint64_t number) {
    const auto& before = scene.triangles_before;
    const auto start = std::upper_bound(before.begin(), before.end(), number) - 1;
    return {static_cast<uint32_t>(start - before.begin()), static_cast<uint32_t>(number - *start)};
}

std::string triangle_name(const Scene& scene, TriangleId id) {
    if (scene.instances.size() == 1) return fmt::format("triangle {}", id.triangle);
    return fmt::format("triangle {} of instance {}", id.triangle, id.instance);
}

TestCase test_of(const Scene& scene, TriangleId id, const Ray& ray, const Kernel& kernel) {
    if (id.instance >= scene.instances.size())
        fail("there is no instance {}: the scene has {}, counted from 0", id.instance,
             counted(scene.instances.size(), "instance"));
    const size_t count = scene.mesh_of(id.instance).triangle_count();
    if (id.triangle >= count)
        fail("there is no {}: the mesh has {}, counted from 0", triangle_name(scene, id),
             counted(count, "triangle"));
    const auto corners = scene.world_triangle(id.instance, id.triangle);
    if (!corners)
        fail("{} has a bad index or a corner that is not finite, so no ray is tested against it",
             triangle_name(scene, id));
    return {ray, *corners, is_mirror(scene.instances[id.instance].to_world), kernel};
}

void for_each_run(const Scene& scene, Progress& progress,
                  const std::function<void(TriangleId, uint32_t)>& visit) {
    const uint64_t total = scene.triangle_count();
    if (total > census_limit)
        fail("the scene has {} triangles, and at most {} are tested one by one", with_commas(total),
             with_commas(census_limit));
    parallel_for(total, run_limit, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        while (begin < end) {
            const TriangleId first = numbered_triangle(scene, begin);
            const size_t stop = std::min<size_t>(end, scene.triangles_before[first.instance + 1]);
            visit(first, stop - begin);
            begin = stop;
        }
    });
}

}  // namespace triscope
