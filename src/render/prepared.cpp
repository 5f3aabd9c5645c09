#include "render/prepared.h"

#include <tuple>

#include "base/parallel.h"
#include "render/chunking.h"
#include "render/mipmaps.h"
#include "render/simplify.h"

namespace triscope::render {
namespace {

/// Scenes with fewer triangles are drawn whole at any speed.
constexpr uint64_t least_to_simplify = 12'000;

/// About how many triangles a sketch has, and the finest stand-in of a huge mesh.
constexpr double sketch_size = 120'000;
constexpr double largest_stand_in = 600'000;

/// Merging vertices within n sides of a triangle leaves about 2 / n² of the triangles.
double step_to_leave(double wanted, size_t triangles) { return std::sqrt(2 * triangles / wanted); }

size_t stored_triangles(const Scene& scene) {
    size_t count = 0;
    for (const Mesh& mesh : scene.meshes) count += mesh.triangle_count();
    return count;
}

/// Adds stand-ins, each with at most half the triangles of the one before. The first merges
/// vertices within `step` sides of a triangle.
void add_stand_ins(const Scene& scene, const Mesh& mesh, const Corners& corners, double step,
                   Shape& shape, Progress& progress) {
    const double extent = max_norm(mesh.bounds.size());
    double cell = std::max(step * typical_side(mesh.triangles()), extent * 0x1p-30);
    size_t triangles = mesh.triangle_count();
    Simplified last;
    // With fewer than three cells across, the shape collapses; a dot stands in better.
    for (; 3 * cell < extent && triangles > 16; cell *= 1.5) {
        const Surface finer = last.sources.empty() ? Surface{mesh.triangles(), {}} : last.surface();
        Simplified coarser = simplified(finer, mesh.bounds, cell, progress);
        if (coarser.sources.empty()) return;
        last = std::move(coarser);
        if (2 * last.sources.size() > triangles) continue;
        triangles = last.sources.size();
        shape.levels.push_back(
            {cell, triangle_chunks(scene, mesh, corners, last.surface(), progress)});
    }
}

glm::vec3 dot_color(const PreparedScene& prepared, const Mesh& mesh, const Corners& corners,
                    const Chunk& chunk) {
    glm::vec3 color = base_color(mesh, chunk);
    const uint32_t image = chunk.material && chunk.has_uvs ? chunk.material->image : no_id;
    if (image < prepared.mipmaps.size() && !prepared.mipmaps[image].empty()) {
        color *= glm::vec3(prepared.mipmaps[image].back().pixels[0]) / 255.0f;
    }
    const uint32_t packed = corners.coats(chunk.triangles[0])[0].color;
    return color * glm::vec3(packed & 255, packed >> 8 & 255, packed >> 16 & 255) / 255.0f;
}

/// `step` is as `add_stand_ins` takes it, or 0 for none.
Shape shape_of(const PreparedScene& prepared, const Mesh& mesh, double step, Progress& progress) {
    const Scene& scene = *prepared.scene;
    const bool sketch = prepared.detail == Detail::sketch;
    const Corners corners(scene, mesh, !sketch, progress);
    Shape shape;
    shape.packing = Packing(mesh);
    if (step > 0) add_stand_ins(scene, mesh, corners, step, shape, progress);
    if (!sketch || shape.levels.empty()) {
        const Surface whole{mesh.triangles(), {}};
        shape.levels.insert(shape.levels.begin(),
                            {0, triangle_chunks(scene, mesh, corners, whole, progress)});
    }
    if (!sketch) shape.loose = loose_chunks(mesh, corners);
    for (const Chunk& chunk : shape.loose) shape.loose_count += chunk.count;
    if (const std::vector<Chunk>& finest = shape.levels[0].chunks; !finest.empty())
        shape.color = dot_color(prepared, mesh, corners, finest[0]);
    return shape;
}

std::vector<PlacedShape> placements_of(const Scene& scene) {
    std::vector<PlacedShape> placements;
    for (uint32_t i = 0; i < scene.instances.size(); ++i) {
        const auto& [mesh, node, to_world] = scene.instances[i];
        const Box box = transformed(to_world, scene.meshes[mesh].bounds);
        if (box.empty() || !is_finite(box.size())) continue;
        const double stretch =
            std::max({magnitude(to_world[0]), magnitude(to_world[1]), magnitude(to_world[2])});
        placements.push_back(
            {i, mesh, is_mirror(to_world), box.center(), 0.5 * magnitude(box.size()), stretch});
    }
    std::ranges::sort(placements, {}, [](const PlacedShape& p) {
        return std::tie(p.mesh, p.mirrored, p.instance);
    });
    return placements;
}

}  // namespace

PreparedScene prepare_scene(const Scene& scene, Detail detail, Progress& progress) {
    PreparedScene prepared{&scene, detail};
    for (const Image& image : scene.images) {
        progress.throw_if_cancelled();
        if (detail != Detail::sketch) prepared.mipmaps.push_back(mipmaps_of(image));
    }
    const double sketch_step = std::max(2.0, step_to_leave(sketch_size, stored_triangles(scene)));
    const auto step_for = [&](const Mesh& mesh) -> double {
        if (detail == Detail::sketch) return sketch_step;
        if (detail == Detail::still || scene.triangle_count() <= least_to_simplify) return 0;
        // A large mesh starts coarser, to save time and memory; it shows whole only from close by.
        if (mesh.triangle_count() <= 200'000) return 2;
        return std::max(5.0, step_to_leave(largest_stand_in, mesh.triangle_count()));
    };
    prepared.shapes.resize(scene.meshes.size());
    parallel_for(scene.meshes.size(), 1, [&](size_t i, size_t /*end*/) {
        const Mesh& mesh = scene.meshes[i];
        prepared.shapes[i] = shape_of(prepared, mesh, step_for(mesh), progress);
    });
    for (size_t i = 1; i < scene.meshes.size(); ++i) {
        const Shape& before = prepared.shapes[i - 1];
        const Mesh& mesh = scene.meshes[i - 1];
        prepared.shapes[i].triangles_before = before.triangles_before + mesh.triangle_count();
        prepared.shapes[i].vertices_before = before.vertices_before + mesh.positions.size();
    }
    prepared.placements = placements_of(scene);
    return prepared;
}

bool wants_sketch(const Scene& scene) { return stored_triangles(scene) > 3'000'000; }

glm::vec4 base_color(const Mesh& mesh, const Chunk& chunk) {
    if (chunk.material) return chunk.material->base_color;
    if (!mesh.colors.empty()) return glm::vec4(1);
    return chunk.corners == 3 ? glm::vec4(0.8, 0.82, 0.85, 1) : glm::vec4(0.52, 0.6, 0.7, 1);
}

}  // namespace triscope::render
