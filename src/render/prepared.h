#pragma once

#include <memory>

#include "render/chunk.h"

namespace triscope::render {

/// A mesh ready to draw.
struct Shape {
    struct Level {
        double error = 0;  ///< How far vertices were moved, roughly, in the mesh's units.
        size_t triangles = 0;
        std::vector<Chunk> chunks;
    };
    std::vector<Level> levels;  ///< The mesh itself, then ever coarser stand-ins.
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

/// All that drawing a scene needs and that takes long to work out.
struct PreparedScene {
    std::shared_ptr<const Scene> scene;
    std::vector<Shape> shapes;
    std::vector<PlacedShape> placements;      ///< Those that can be drawn in one call are together.
    std::vector<std::vector<Image>> mipmaps;  ///< For each image, its halvings down to one pixel.
};

/// Needs no context, so any thread may call it.
PreparedScene prepare_scene(std::shared_ptr<const Scene> scene, bool stand_ins, Progress& progress);

/// What a chunk's texture and vertex colours are multiplied by.
glm::vec4 base_color(const Mesh& mesh, const Chunk& chunk);

}  // namespace triscope::render
