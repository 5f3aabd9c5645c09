#pragma once

#include <gtest/gtest.h>

#include "pick/camera_motion.h"
#include "render/context.h"
#include "render/renderer.h"
#include "support/shapes.h"

namespace triscope {

/// One context and renderer serve every test, so each shader is compiled once.
inline Renderer& shared_renderer() {
    static const HeadlessContext* const context = new HeadlessContext;
    static Renderer* const renderer = context ? new Renderer : nullptr;
    return *renderer;
}

inline Image picture_of(const Frame& frame) { return shared_renderer().picture(frame); }

/// A small, plain frame of the whole scene.
inline Frame frame_of(Scene scene) {
    Frame frame{.scene = std::make_shared<const Scene>(std::move(scene))};
    frame.camera = home_view({.size = {96, 64}}, frame.scene->bounds, UpAxis::y);
    frame.display.grid = false;
    return frame;
}

/// A scene of one mesh, placed once by each matrix.
inline Scene placed_scene(Mesh mesh, const std::vector<dmat4>& placements) {
    Scene scene;
    scene.meshes.push_back(std::move(mesh));
    scene.nodes.emplace_back();
    for (const dmat4& to_world : placements) scene.instances.push_back({0, 0, to_world});
    finish_scene(scene);
    return scene;
}

/// The square from -1 to 1 in the plane z = 0, as one face with UVs from 0 to 1.
inline Mesh square_mesh() {
    Mesh mesh = make_mesh({{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, {{0, 1, 2, 3}});
    mesh.uvs.values.doubles = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    return mesh;
}

/// Gives a scene's first mesh a material, with a texture of `pixels` in one row if there are any.
inline Scene with_material(Scene scene, Material material, const std::vector<Rgba>& pixels = {}) {
    if (!pixels.empty()) {
        material.image = 0;
        scene.images.push_back({"", int(pixels.size()), 1, {pixels.begin(), pixels.end()}});
    }
    scene.materials.push_back(std::move(material));
    scene.meshes[0].materials = {{0, 0}};
    return scene;
}

/// How many pixels differ by more than `tolerance` in some channel.
inline int pixels_unlike(const Image& a, const Image& b, int tolerance) {
    int count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) {
        count += max_norm(dvec3(a.pixels[i]) - dvec3(b.pixels[i])) > tolerance;
    }
    return count;
}

}  // namespace triscope
