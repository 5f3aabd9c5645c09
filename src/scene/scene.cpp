#include "scene/scene.h"

#include "base/parallel.h"
#include "geometry/point_bounds.h"
#include "scene/bounds.h"
#include "scene/triangulate.h"

namespace triscope {

void finish_scene(Scene& scene) {
    parallel_for(scene.meshes.size(), 1, [&](size_t i, size_t) {
        Mesh& mesh = scene.meshes[i];
        triangulate(mesh);
        mesh.nonfinite_vertices = 0;
        mesh.bounds = finite_bounds(mesh.positions, &mesh.nonfinite_vertices);
    });
    scene.bounds = world_bounds(scene);
    scene.triangles_before = {0};
    for (const Instance& instance : scene.instances)
        scene.triangles_before.push_back(scene.triangle_count() +
                                         scene.meshes[instance.mesh].triangle_count());
}

Scene scene_of(Mesh mesh) {
    Scene scene;
    scene.nodes.push_back({mesh.name});
    scene.instances.emplace_back();
    scene.meshes.push_back(std::move(mesh));
    finish_scene(scene);
    return scene;
}

std::string_view source_line(const Scene& scene, uint32_t line) {
    const std::string_view text(scene.source.data(), scene.source.size());
    const auto& marks = scene.source_marks;
    if (line == 0) return {};
    // Start from the last mark before the line.
    const auto after = std::partition_point(marks.begin(), marks.end(),
                                            [&](const LineMark& m) { return m.line <= line; });
    LineMark at = after == marks.begin() ? LineMark() : *std::prev(after);
    for (; at.line < line; ++at.line) {
        const size_t feed = text.find('\n', at.offset);
        if (feed == std::string_view::npos) return {};
        at.offset = feed + 1;
    }
    std::string_view found = text.substr(at.offset, text.find('\n', at.offset) - at.offset);
    while (found.ends_with('\r')) found.remove_suffix(1);
    return found;
}

}  // namespace triscope
