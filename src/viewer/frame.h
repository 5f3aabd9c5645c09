#pragma once

#include <memory>
#include <vector>

#include "pick/camera.h"
#include "pick/picker.h"
#include "viewer/palette.h"

// What the renderer is asked to draw. Bulk data is immutable and shared, so two frames compare
// equal, and the last picture can be kept, without looking inside it.

namespace triscope {

enum class Shading : uint8_t { smooth, flat, normals, uv_checker, barycentric, triangle_id };

struct Display {
    Shading shading = Shading::smooth;
    UpAxis up = UpAxis::y;
    bool edges = false;  ///< Faces' edges over the shading; diagonals are fainter.
    bool grid = true;
    bool textures = true;
    bool tint_back_faces = true;
    bool cull_back = false;
    bool dark = true;
    float line_scale = 1;  ///< Multiplies every width given in pixels.

    bool operator==(const Display&) const = default;
};

/// Colours that replace the materials', as indices into a palette. An entry with alpha 0 is drawn
/// as a plain, faded surface.
struct Paint {
    enum class Kind : uint8_t {
        scene_triangles,  ///< An index a triangle, numbered as `Scene::triangles_before` does.
        mesh_triangles,   ///< An index a triangle, mesh after mesh.
        mesh_vertices,    ///< An index a vertex, mesh after mesh, blended across each triangle.
    };
    Kind kind = Kind::scene_triangles;
    Buffer<uint8_t> indices;
    std::vector<Rgba> palette;
};

/// Many world-space primitives of one colour, drawn with the mesh and hidden by it.
struct Layer {
    std::vector<dvec3> points;
    std::vector<dvec3> lines;      ///< Two ends each.
    std::vector<dvec3> triangles;  ///< Three corners each.
    Rgba color{255};
    float width = 1.5;         ///< Of lines, in pixels; points are thrice as wide.
    float hidden_opacity = 0;  ///< How much shows through the mesh, from 0 to 1.
};

struct Frame {
    std::shared_ptr<const Scene> scene;  ///< Null for an empty stage.
    Camera camera;
    Display display;
    Visibility visibility;
    std::shared_ptr<const Paint> paint;
    std::vector<std::shared_ptr<const Layer>> layers;
    std::shared_ptr<const Image> wash;  ///< Stretched over the finished picture, by its alpha.

    bool operator==(const Frame&) const = default;
};

}  // namespace triscope
