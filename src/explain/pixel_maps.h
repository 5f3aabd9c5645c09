#pragma once

#include "explain/kernels.h"
#include "pick/camera.h"
#include "pick/picker.h"

// A value for the ray through each pixel of a camera, top row first. Both throw Cancelled.

namespace triscope {

/// The same view with at most about this many pixels.
Camera with_pixels_at_most(Camera camera, double pixels);

/// The Reason for each pixel's ray, which takes the length of its direction, its limits and
/// its culling from `test.ray`.
Buffer<uint8_t> reasons_by_pixel(const Camera& camera, const TestCase& test,
                                 Progress& progress = Progress::unwatched());

/// Nodes visited plus triangles tested.
struct CostMap {
    Buffer<uint8_t> levels;  ///< From 0 for no cost to 255 for `top` or more.
    uint32_t top = 0;        ///< All but one in a thousand of the rays cost no more.
    uint32_t most = 0;
    double mean = 0;  ///< Over the rays that enter the tree.
};

CostMap costs_by_pixel(const Camera& camera, const Picker& picker, const Visibility& visibility,
                       Progress& progress = Progress::unwatched());

/// A map in the given colours.
std::shared_ptr<const Image> image_of(const Camera& camera, std::span<const uint8_t> map,
                                      std::span<const glm::u8vec4> colors);

}  // namespace triscope
