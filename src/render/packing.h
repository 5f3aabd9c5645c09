#pragma once

#include <bit>

#include "scene/mesh.h"

namespace triscope::render {

/// Takes a mesh's coordinates to those sent to OpenGL, which lie within ±2. Scaling is exact, so a
/// mesh in float loses nothing; one in double is sent as the sum of two floats.
struct Packing {
    dvec3 origin{0};
    double scale = 1;

    Packing() = default;
    explicit Packing(const Mesh& mesh) {
        const Box& bounds = mesh.bounds;
        if (bounds.empty()) return;
        if (mesh.positions.floats.empty()) origin = glm::clamp(dvec3(0), bounds.min, bounds.max);
        const double reach = std::max(max_norm(bounds.min - origin), max_norm(bounds.max - origin));
        if (std::isnormal(reach)) scale = std::ldexp(1.0, -std::ilogb(reach));
    }

    dvec3 operator()(const dvec3& point) const { return (point - origin) * scale; }
};

/// The first 24 bits of each component, and the float nearest what that leaves.
inline std::array<glm::vec3, 2> split_floats(const dvec3& value) {
    // Bits are masked because GCC 12 optimises a vector's round trip through float away.
    const auto leading = [](double x) {
        return std::bit_cast<double>(std::bit_cast<uint64_t>(x) >> 29 << 29);
    };
    const dvec3 high(leading(value.x), leading(value.y), leading(value.z));
    return {high, value - high};
}

}  // namespace triscope::render
