#include "scene/scene.h"

#include <mutex>

#include "base/parallel.h"

namespace triscope {
namespace {

Box bounds_of(const Numbers<3>& positions, const dmat4& to_world) {
    Box all;
    std::mutex mutex;
    parallel_for(positions.size(), 1 << 16, [&](size_t begin, size_t end) {
        Box box;
        for (size_t i = begin; i < end; ++i)
            if (const dvec3 p = transform_point(to_world, positions[i]); is_finite(p))
                box.extend(p);
        const std::lock_guard lock(mutex);
        all.extend(box);
    });
    return all;
}

}  // namespace

void finish_scene(Scene& scene) {
    for (Mesh& mesh : scene.meshes) mesh.bounds = bounds_of(mesh.positions, dmat4(1));
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        scene.bounds.extend(bounds_of(mesh.positions, instance.to_world));
        scene.triangles_before.push_back(scene.triangle_count() + mesh.triangle_count());
    }
}

Scene scene_of(Mesh mesh) {
    Scene scene;
    scene.nodes.push_back({mesh.name});
    scene.instances.emplace_back();
    scene.meshes.push_back(std::move(mesh));
    finish_scene(scene);
    return scene;
}

}  // namespace triscope
