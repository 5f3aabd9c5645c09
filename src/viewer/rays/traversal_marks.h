#pragma once

#include "explain/traversal.h"
#include "explain/tree_shape.h"
#include "viewer/frame.h"
#include "viewer/overlay.h"

namespace triscope {

/// The colour of a kind of step, in the viewport and in lists.
Rgba step_color(const Palette& palette, const TraversalStep& step);

/// Draws a traversal as it stands after `step`: that step's box in bold, the boxes around it, the
/// boxes lately skipped, the triangles tested so far, and how much of the ray is left.
void mark_traversal(Overlay& overlay, const Picker& picker, const Traversal& traversal,
                    size_t step);

/// Draws the box of one step, with a label.
void mark_step_box(Overlay& overlay, const World& world, const TraversalStep& step, Rgba color,
                   const std::string& text);

/// The edges of a level's boxes.
std::shared_ptr<const Layer> level_layer(const TreeLevel& level, Rgba color);

}  // namespace triscope
