#pragma once

#include <array>
#include <filesystem>
#include <functional>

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

/// The rays of a file, which need not all be in memory.
struct RayFile {
    size_t count = 0;
    /// The rays from `begin` to `end`, all valid. Threads may call it at the same time.
    std::function<Buffer<RayRow>(size_t begin, size_t end)> read;

    Buffer<RayRow> read_all() const { return count > 0 ? read(0, count) : Buffer<RayRow>(); }
};

/// Opens a CSV or NumPy file. This, or a later `read`, throws an Error that names the line or row.
RayFile open_rays(const std::filesystem::path& path);

}  // namespace triscope
