#include "render/prepared.h"

#include <tuple>

#include "base/parallel.h"
#include "render/simplify.h"

namespace triscope::render {
namespace {

/// Scenes with fewer triangles are drawn whole at any speed.
constexpr uint64_t least_to_simplify = 12'000;

Image halved(const Image& image) {
    Image half{.width = std::max(1, image.width / 2), .height = std::max(1, image.height / 2)};
    half.pixels.resize(size_t(half.width) * half.height);
    parallel_for(half.height, 64, [&](size_t begin, size_t end) {
        const size_t right = image.width > 1 ? 1 : 0;
        const size_t down = image.height > 1 ? image.width : 0;
        for (size_t y = begin; y < end; ++y) {
            for (size_t x = 0; x < size_t(half.width); ++x) {
                const glm::u8vec4* p = &image.pixels[2 * (y * image.width + x)];
                const glm::uvec4 sum = glm::uvec4(p[0]) + glm::uvec4(p[right]) +
                                       glm::uvec4(p[down]) + glm::uvec4(p[down + right]);
                half.pixels[y * half.width + x] = (sum + 2u) / 4u;
            }
        }
    });
    return half;
}

std::vector<Image> mipmaps_of(const Image& image) {
    std::vector<Image> levels;
    if (image.pixels.empty()) return levels;
    for (const Image* last = &image; last->pixels.size() > 1; last = &levels.back()) {
        levels.push_back(halved(*last));
    }
    return levels;
}

/// Adds stand-ins, each with at most half the triangles of the one before.
void add_stand_ins(const Scene& scene, const Mesh& mesh, const Corners& corners, Shape& shape,
                   Progress& progress) {
    const double extent = max_norm(mesh.bounds.size());
    // A large mesh starts coarser, which saves time and memory; it shows whole only from close by.
    const double step = mesh.triangle_count() > 200'000 ? 5 : 2;
    double cell = std::max(step * typical_side(mesh.triangles()), extent * 0x1p-30);
    Simplified last;
    // With fewer than three cells across, the shape collapses; a dot stands in better.
    for (; 3 * cell < extent && shape.levels.back().triangles > 16; cell *= 1.5) {
        progress.throw_if_cancelled();
        const Surface finer = last.sources.empty() ? Surface{mesh.triangles(), {}} : last.surface();
        Simplified coarser = simplified(finer, mesh.bounds, cell);
        if (coarser.sources.empty()) return;
        last = std::move(coarser);
        if (2 * last.sources.size() > shape.levels.back().triangles) continue;
        shape.levels.push_back({cell, last.sources.size(),
                                triangle_chunks(scene, mesh, corners, last.surface(), progress)});
    }
}

glm::vec3 dot_color(const PreparedScene& prepared, const Mesh& mesh, const Corners& corners,
                    const Chunk& chunk) {
    glm::vec3 color = base_color(mesh, chunk);
    const uint32_t image = chunk.material && chunk.has_uvs ? chunk.material->image : no_id;
    if (image != no_id && !prepared.mipmaps[image].empty()) {
        color *= glm::vec3(prepared.mipmaps[image].back().pixels[0]) / 255.0f;
    }
    const uint32_t packed = corners.of_triangle(chunk.triangles[0])[0].color;
    return color * glm::vec3(packed & 255, packed >> 8 & 255, packed >> 16 & 255) / 255.0f;
}

Shape shape_of(const PreparedScene& prepared, const Mesh& mesh, bool stand_ins,
               Progress& progress) {
    const Scene& scene = *prepared.scene;
    const Corners corners(scene, mesh);
    Shape shape;
    shape.packing = Packing(mesh);
    shape.levels.push_back(
        {0, mesh.triangle_count(),
         triangle_chunks(scene, mesh, corners, {mesh.triangles(), {}}, progress)});
    shape.loose = loose_chunks(mesh, corners);
    for (const Chunk& chunk : shape.loose) shape.loose_count += chunk.count;
    if (shape.levels[0].chunks.empty()) return shape;
    shape.color = dot_color(prepared, mesh, corners, shape.levels[0].chunks[0]);
    if (stand_ins) add_stand_ins(scene, mesh, corners, shape, progress);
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

PreparedScene prepare_scene(std::shared_ptr<const Scene> scene, bool stand_ins,
                            Progress& progress) {
    PreparedScene prepared{.scene = std::move(scene)};
    const Scene& source = *prepared.scene;
    for (const Image& image : source.images) {
        progress.throw_if_cancelled();
        prepared.mipmaps.push_back(mipmaps_of(image));
    }
    stand_ins = stand_ins && source.triangle_count() > least_to_simplify;
    prepared.shapes.resize(source.meshes.size());
    parallel_for(source.meshes.size(), 1, [&](size_t mesh, size_t /*end*/) {
        prepared.shapes[mesh] = shape_of(prepared, source.meshes[mesh], stand_ins, progress);
    });
    for (size_t i = 1; i < source.meshes.size(); ++i) {
        const Shape& before = prepared.shapes[i - 1];
        const Mesh& mesh = source.meshes[i - 1];
        prepared.shapes[i].triangles_before = before.triangles_before + mesh.triangle_count();
        prepared.shapes[i].vertices_before = before.vertices_before + mesh.positions.size();
    }
    prepared.placements = placements_of(source);
    return prepared;
}

glm::vec4 base_color(const Mesh& mesh, const Chunk& chunk) {
    if (chunk.material) return chunk.material->base_color;
    if (!mesh.colors.empty()) return glm::vec4(1);
    return chunk.corners == 3 ? glm::vec4(0.8, 0.82, 0.85, 1) : glm::vec4(0.52, 0.6, 0.7, 1);
}

}  // namespace triscope::render
