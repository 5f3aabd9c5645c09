#pragma once

#include "viewer/frame.h"

namespace triscope::render {

/// A frame's camera as OpenGL needs it. Shaders work in view space: (right, up, depth) from
/// `origin`, divided by `unit`, so that floats are precise where the camera looks, at any scale.
/// Depth runs from 1 at the near plane to 0 far away, which spreads float's precision evenly.
struct View {
    explicit View(const Frame& frame);

    /// Where a point of the `projector`'s view lies for the shaders.
    glm::vec4 clip_of(const dvec3& view_point) const {
        return projection * dvec4((view_point - dvec3(0, 0, origin_depth)) / unit, 1);
    }

    /// Whether any of a sphere, given by a view point, may be in the picture.
    bool sees(const dvec3& center, double radius) const {
        const dvec2 half = 0.5 * dvec2(size);
        const dvec2 beyond = glm::abs(dvec2(center)) - half * projector.pixel_length(center.z);
        return center.z + radius >= 0 && beyond.x <= radius * slant.x &&
               beyond.y <= radius * slant.y;
    }

    Projector projector;
    glm::ivec2 size;
    bool orthographic;
    dmat3 rotation;  ///< From the world to view space.
    dvec3 origin;    ///< The eye, or the target if orthographic.
    double origin_depth;
    double unit;
    double focus;  ///< The target's depth.
    dvec2 slant;   ///< The secants of half the field of view, across and up.
    dvec2 depths;  ///< The scene's least and greatest, from the eye.
    dmat4 projection{0};
};

/// The colour behind everything.
inline glm::vec3 background(const Display& display) {
    return display.dark ? glm::vec3(30, 33, 39) / 255.0f : glm::vec3(240, 242, 245) / 255.0f;
}

}  // namespace triscope::render
