#pragma once

#include "viewer/viewer.h"

// What Check mode's tools share about the selected face, edge or vertex.

namespace triscope {

/// "face 12", "edge 3–4" or "vertex 3".
std::string selection_name(const Selection& selection);

/// The BVH of an instance's mesh. The stage has its picker.
const Tree& tree_of(const Stage& stage, uint32_t instance);

/// Flies to the selection, and looks at it from the side that the surface there faces.
void fly_to_element(Viewer& viewer);

}  // namespace triscope
