#pragma once

#include <functional>

#include "viewer/frame.h"

namespace triscope {

/// The final picture of a frame, with no display. `make_frame` runs on another thread while the
/// graphics driver starts. Throws Error.
Image headless_picture(const std::function<Frame()>& make_frame);

}  // namespace triscope
