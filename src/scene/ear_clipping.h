#pragma once

#include <span>

#include "geometry/vector.h"

namespace triscope {

/// Cuts a counter-clockwise outline of n ≥ 3 finite points into n − 2 triangles, as indices into
/// it. The outline may touch itself, as it does along a bridge to a hole.
void clip_ears(std::span<const dvec2> outline, std::span<uint32_t> triangles);

}  // namespace triscope
