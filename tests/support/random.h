#pragma once

#include <random>

#include "geometry/triangle.h"

namespace triscope {

/// Seeded values that are the same with every standard library.
class Random {
public:
    explicit Random(uint64_t seed) : engine_(seed) {}

    /// From 0 to count − 1.
    uint32_t below(size_t count) { return engine_() % count; }

    double between(double low, double high) { return low + (high - low) * 0x1p-64 * engine_(); }

    /// In the cube from −1 to 1.
    dvec3 point() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }

    /// With whole coordinates from −reach to reach, among which coincidences are common.
    dvec3 lattice_point(int reach) {
        const auto coordinate = [&] { return static_cast<double>(below(2 * reach + 1)) - reach; };
        return {coordinate(), coordinate(), coordinate()};
    }

    /// A corner of the triangle, or a point as close to one of its edges as doubles allow.
    dvec3 border_point(const Triangle& triangle) {
        const uint32_t k = below(3);
        if (below(2) == 0) return triangle[k];
        return triangle[k] + between(0, 1) * (triangle[(k + 1) % 3] - triangle[k]);
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace triscope
