#pragma once

#include "learn/figure.h"
#include "learn/views.h"
#include "pick/camera.h"

// Where a figure is looked at from, in space and in its own plane.

namespace triscope::learn {

/// The longest side of the box around the triangles, or 1 if they are all one point.
double figure_size(const Figure& figure);

/// P, if there is one.
std::optional<dvec3> figure_point(const Figure& figure);

/// The t at which the ray is held: 1, the tip of D, unless D is far too short or long to see.
double tip_t(const Figure& figure);

/// What must be in sight for these views. Whatever lies far from the triangles is left out.
std::vector<dvec3> figure_extent(const Figure& figure, const Views& views);

/// A slanting view of all that, in the size and projection of `camera`.
Camera figure_camera(const Camera& camera, const Figure& figure, const Views& views);

/// The part of the studied triangle's plane that the flat diagram shows. Its axes come from the
/// world's, not from the corners, so it holds still while a corner is dragged.
struct Sheet {
    dvec3 center{0};
    CameraAxes axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    dvec2 size{1};

    /// Looks straight at it, with all of it in `pixels`.
    Camera camera(const glm::ivec2& pixels) const;
};

Sheet sheet_of(const Figure& figure, const Views& views);

}  // namespace triscope::learn
