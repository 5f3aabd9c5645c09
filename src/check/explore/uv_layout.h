#pragma once

#include "base/progress.h"
#include "bvh/cast.h"
#include "scene/scene.h"

namespace triscope {

/// The faces of a mesh that use one image, or none, laid out by their texture coordinates.
struct UvLayout {
    std::shared_ptr<const Scene> scene;
    uint32_t instance = 0;
    const Material* material = nullptr;  ///< Whose image it is, if there is one.

    bool operator==(const UvLayout&) const = default;

    const Mesh& mesh() const { return scene->mesh_of(instance); }
    /// Null if there is none, or it could not be decoded.
    const Image* image() const;
    /// A triangle's finite texture coordinates, if it is part of this layout.
    std::optional<std::array<dvec2, 3>> corners(uint32_t triangle) const;
    /// Around the unit square and all corners, in x and y.
    Box bounds() const;
    /// Each valid triangle that holds `uv`, with its weights there.
    std::vector<Hit> hits_at(const dvec2& uv) const;
};

/// The part of texture space that a picture shows.
struct UvWindow {
    dvec2 center{0.5};
    double pixel = 1.0 / 300;  ///< How much u or v a pixel spans.
    glm::ivec2 size{340};
    bool v_down = false;

    bool operator==(const UvWindow&) const = default;

    dvec2 step() const { return {pixel, v_down ? pixel : -pixel}; }
    dvec2 to_pixel(const dvec2& uv) const { return (uv - center) / step() + dvec2(size) / 2.0; }
    dvec2 to_uv(const dvec2& at) const { return center + (at - dvec2(size) / 2.0) * step(); }
};

/// The image, or else a checker of `ink`, faded outside the unit square, under the faces' edges.
Image draw_uv_layout(const UvLayout& layout, const UvWindow& window, glm::u8vec4 ink,
                     const Progress& progress);

}  // namespace triscope
