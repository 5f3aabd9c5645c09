#pragma once

#include "base/numbers.h"
#include "geometry/box.h"

namespace triscope {

/// The box around those points whose coordinates are all finite; `skipped` gains the number of the
/// others. Uses all threads.
Box finite_bounds(const Numbers<3>& points, size_t* skipped = nullptr);

}  // namespace triscope
