#pragma once

#include "viewer/palette.h"

namespace triscope {

/// Sets the current ImGui context's colours and spacing. Call it between frames.
void apply_theme(const Palette& palette, float scale);

}  // namespace triscope
