#pragma once

#include "geometry/moller_trumbore.h"
#include "viewer/drawing.h"

namespace triscope {

/// The (u, v) plane, each region in the colour of the test that rejects it, and the point where
/// the ray met it. A point off the plot gets an arrow at the border.
Drawing uv_plot(const Trace& trace, const dvec2& size, const Palette& palette);

}  // namespace triscope
