#include "render/view.h"

#include <glad/gl.h>

namespace triscope::render {

View::View(const Frame& frame)
    : projector(frame.camera),
      size(frame.camera.size),
      orthographic(frame.camera.ortho_height.has_value()),
      origin(orthographic ? frame.camera.target : frame.camera.eye),
      origin_depth(orthographic ? frame.camera.distance() : 0),
      unit(frame.camera.ortho_height.value_or(frame.camera.distance())),
      focus(frame.camera.distance()) {
    const Camera& camera = frame.camera;
    const CameraAxes axes = camera.axes();
    rotation = glm::transpose(dmat3(axes.right, axes.up, -axes.back));
    const dvec2 half = 0.5 * dvec2(size) * projector.pixel_length(1);
    slant = orthographic ? dvec2(1) : glm::sqrt(1.0 + half * half);

    // The clip planes close in on the scene where that cuts nothing, for the sake of depth.
    const Box bounds = frame.scene ? frame.scene->bounds : Box{};
    depths = bounds.empty() ? dvec2(0, 2 * focus) : depth_range(camera, bounds);
    if (orthographic) {
        const double margin = 0.05 * std::max(unit, bounds.empty() ? 0 : magnitude(bounds.size()));
        const double nearest = std::max(0.0, depths.x - margin);
        const double span = std::max(depths.y - nearest, 0.0) + margin;
        projection[0][0] = unit / half.x;
        projection[1][1] = unit / half.y;
        projection[2][2] = -unit / span;
        projection[3] = {0, 0, (nearest + span - origin_depth) / span, 1};
    } else {
        projection[0][0] = 1 / half.x;
        projection[1][1] = 1 / half.y;
        projection[2][3] = 1;
        projection[3][2] = std::max(near_depth(camera, bounds), 0.5 * depths.x) / unit;
    }
    // Plain OpenGL 3.3 wants depth from -1 to 1, and so keeps about 24 bits of it.
    if (GLAD_GL_ARB_clip_control) return;
    for (int column = 0; column < 4; ++column) {
        projection[column].z = 2 * projection[column].z - projection[column].w;
    }
}

}  // namespace triscope::render
