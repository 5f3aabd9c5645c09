#pragma once

#include "ui/ui.h"

namespace triscope {

/// Paints a drawing with its top left at `origin` and `scale` pixels to a point.
void paint(Ui& ui, ImDrawList& list, const Drawing& drawing, ImVec2 origin, float scale);

/// Paints a drawing over the whole of an image. Needs neither a window nor OpenGL.
void paint_on_image(Image& image, const Drawing& drawing, const Palette& palette);

}  // namespace triscope
