#pragma once

#include <vector>

#include "base/progress.h"
#include "render/chunk.h"
#include "render/packing.h"
#include "scene/scene.h"

namespace triscope::render {

/// A mesh ready to draw.
struct Shape {
    struct Level {
        double error = 0;  ///< How far vertices were moved, roughly, in the mesh's units.
        std::vector<Chunk> chunks;
    };
    std::vector<Level> levels;  ///< The mesh, unless it is sketched, then coarser stand-ins.
    std::vector<Chunk> loose;   ///< Lines and points.
    size_t loose_count = 0;
    Packing packing;
    glm::vec3 color{1};  ///< Of an instance so small that a dot stands in for it.
    uint64_t triangles_before = 0, vertices_before = 0;  ///< In the meshes before this one.
};

/// An instance, with the sphere around it in the world.
struct PlacedShape {
    uint32_t instance = 0, mesh = 0;
    bool mirrored = false;
    dvec3 center{0};
    double radius = 0;
    double stretch = 1;  ///< The world's length for a unit of the mesh's, along its longest axis.
};

enum class Detail : uint8_t {
    sketch,  ///< Only stand-ins, with no lines, points or textures: a first look at a huge scene.
    still,   ///< Only the real meshes.
    full,    ///< The real meshes, and stand-ins to show in motion.
};

/// All that drawing a scene needs and that takes long to work out.
struct PreparedScene {
    const Scene* scene = nullptr;  ///< Kept alive, while it is drawn, by the Frame.
    Detail detail = Detail::still;
    std::vector<Shape> shapes;
    std::vector<PlacedShape> placements;      ///< Those that can be drawn in one call are together.
    std::vector<std::vector<Image>> mipmaps;  ///< For each image, its halvings down to one pixel.
};

/// Needs no context, so any thread may call it.
PreparedScene prepare_scene(const Scene& scene, Detail detail, Progress& progress);

/// Whether a scene takes so long to prepare that a sketch should come first.
bool wants_sketch(const Scene& scene);

/// What a chunk's texture and vertex colours are multiplied by.
glm::vec4 base_color(const Mesh& mesh, const Chunk& chunk);

}  // namespace triscope::render
