#pragma once

#include <optional>

#include "geometry/triangle.h"
#include "viewer/drawing.h"

namespace triscope {

using FlatTriangle = std::array<dvec2, 3>;

/// A triangle in its true shape, seen from the front with its longest edge at the bottom, fitted
/// into `size` with room for labels. One thinner than `least_height` times its base is stretched.
FlatTriangle fit_triangle(const Triangle& triangle, dvec2 size, double least_height = 0);

struct TriangleDiagram {
    FlatTriangle corners{};
    std::array<std::string, 3> names{"V0", "V1", "V2"};
    /// w, u and v of a point to mark, with the three sub-areas. They may be negative.
    std::optional<dvec3> weights;
    bool draggable = false;  ///< Whether the corners and the point get rings.
};

/// Adds the triangle, its labelled corners, and each sub-area in the colour of the corner it
/// weighs.
void draw_triangle(Drawing& drawing, const TriangleDiagram& diagram, const Palette& palette);

}  // namespace triscope
