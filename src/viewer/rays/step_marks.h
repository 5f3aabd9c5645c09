#pragma once

#include "explain/derivation.h"
#include "viewer/overlay.h"

namespace triscope {

/// Outlines a triangle and labels its corners. One too small to see gets a marker instead.
/// Returns whether it is large enough on screen for its vectors to be read.
bool mark_tested_triangle(Overlay& overlay, const Triangle& triangle, Rgba fill);

/// Draws the vectors that one step of the test uses and makes: for det the parallelepiped it
/// measures, for u the strip, for v the wedge. D, P and Q, whose lengths have nothing to do with
/// the triangle's, are scaled to fit where they must be, and their labels say by how much.
void mark_step(Overlay& overlay, const TestCase& test, Quantity quantity);

/// Names the regions of the plane that a `verdict_wash` colours.
void label_regions(Overlay& overlay, const Triangle& triangle);

/// A view of the triangle from the front, at a slant to the ray, in which `mark_step` reads well.
Camera step_view(const Camera& camera, const TestCase& test);

}  // namespace triscope
