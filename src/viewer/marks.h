#pragma once

#include "viewer/overlay.h"
#include "viewer/stage.h"

// The overlay marks that every mode shares.

namespace triscope {

void mark_hover(Overlay& overlay, const Stage& stage);
/// With a triangle's labelled corners and, for a hit, the point and both normals.
void mark_selection(Overlay& overlay, const Stage& stage);
void mark_pins(Overlay& overlay, const Stage& stage);
/// The world's axes, in the bottom left corner.
void mark_axes(Overlay& overlay);

}  // namespace triscope
