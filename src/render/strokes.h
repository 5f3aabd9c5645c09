#pragma once

#include "render/plan.h"

namespace triscope::render {

/// Points, wide lines and flat triangles in the world, with shaders/stroke.*. They are projected
/// here, in double, so they are steady at any zoom and need no clip planes.
class Strokes {
public:
    explicit Strokes(Programs& programs);

    /// Draws the ground grid into the bound target, behind whatever comes later.
    void draw_grid(const Frame& frame, const View& view);

    /// Draws a plan's dots, as part of the mesh.
    void draw_dots(const PreparedScene& prepared, const Frame& frame, const View& view,
                   std::span<const Dot> dots);

    /// Draws every `stride`th primitive in [begin, end), counting triangles, lines, then points.
    void draw_layer(const Layer& layer, const Frame& frame, const View& view, size_t begin,
                    size_t end, size_t stride);

    void draw_wash(const Image& wash);

    /// Fills the bound target with another's colour, averaging four pixels if that is twice as
    /// large.
    void draw_picture(const Target& source);

private:
    struct Vertex {
        glm::vec4 clip;
        glm::vec3 shape;  ///< Pixels across and along from the middle, and the radius.
        Rgba color;
    };
    /// A line between two view points, or a disc if they are the same.
    void add_stroke(const View& view, const std::array<dvec3, 2>& ends, std::array<Rgba, 2> colors,
                    float width);
    /// Covers the target with the bound texture, whose rows run up (1) or down (-1).
    void stretch_texture(float upwards);
    /// Readies the added vertices for drawing with a variant, and returns how many there are.
    GLsizei upload(const char* switches);

    Programs& programs_;
    std::vector<Vertex> vertices_;
    GlObject vertex_array_{GlObject::vertex_array};
    GlObject buffer_{GlObject::buffer};
    GlObject wash_{GlObject::texture};
};

inline size_t primitive_count(const Layer& layer) {
    return layer.triangles.size() / 3 + layer.lines.size() / 2 + layer.points.size();
}

}  // namespace triscope::render
