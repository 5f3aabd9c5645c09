#pragma once

#include <array>
#include <filesystem>

#include "base/buffer.h"
#include "geometry/ray.h"

namespace triscope {

/// An origin, then a direction.
using RayRow = std::array<double, 6>;

inline Ray ray_of(const RayRow& row, Ray limits = {}) {
    limits.origin = {row[0], row[1], row[2]};
    limits.direction = {row[3], row[4], row[5]};
    return limits;
}

/// Reads a CSV or NumPy file of rays, all valid. Throws an Error that names the line or row.
Buffer<RayRow> read_rays(const std::filesystem::path& path);

}  // namespace triscope
