#pragma once

#include "learn/figure.h"
#include "learn/views.h"
#include "viewer/overlay.h"

namespace triscope::learn {

/// A figure as it is to be drawn.
struct Look {
    const Figure& figure;
    Views views;
    bool movable = true;  ///< Whether it has handles: v0, v1, v2, point, origin and tip.
};

/// Draws what lies in the studied triangle's plane. The viewport and the flat diagram differ only
/// in their cameras.
void mark_plane(Overlay& overlay, const Look& look);

/// The corners, the point and their handles, which go on top.
void mark_points(Overlay& overlay, const Look& look);

/// Draws what stands out of the plane: the ray, the normals and the other triangles.
void mark_space(Overlay& overlay, const Look& look);

}  // namespace triscope::learn
