#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "base/numbers.h"
#include "geometry/box.h"

namespace triscope {

/// Stands for an absent id. As a vertex id it is a bad index like any other too large.
constexpr uint32_t no_id = 0xffffffff;

/// The corners V0, V1 and V2.
using Triangle = std::array<dvec3, 3>;

inline bool is_finite(const Triangle& t) {
    return is_finite(t[0]) && is_finite(t[1]) && is_finite(t[2]);
}

inline Box bounds(const Triangle& t) {
    return {glm::min(glm::min(t[0], t[1]), t[2]), glm::max(glm::max(t[0], t[1]), t[2])};
}

inline Triangle transformed(const dmat4& m, const Triangle& t) {
    return {transform_point(m, t[0]), transform_point(m, t[1]), transform_point(m, t[2])};
}

inline double area(const Triangle& t) {
    return 0.5 * magnitude(glm::cross(t[1] - t[0], t[2] - t[0]));
}

/// The interior angle at a corner, in radians.
inline double corner_angle(const Triangle& t, int corner) {
    return angle_between(t[(corner + 1) % 3] - t[corner], t[(corner + 2) % 3] - t[corner]);
}

/// weights[0]·values[0] + weights[1]·values[1] + weights[2]·values[2]
template <class Value>
Value interpolate(const std::array<Value, 3>& values, const dvec3& weights) {
    return weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2];
}

/// A view of indexed triangles, three vertex ids each.
struct TriangleList {
    const Numbers<3>* positions = nullptr;
    std::span<const uint32_t> vertex_ids;
    const Box* bounds = nullptr;  ///< Of the finite positions, if already known.

    size_t size() const { return vertex_ids.size() / 3; }

    /// The corners of a triangle whose indices are known to be good.
    Triangle operator[](size_t i) const {
        const uint32_t* ids = &vertex_ids[3 * i];
        return {(*positions)[ids[0]], (*positions)[ids[1]], (*positions)[ids[2]]};
    }

    /// The corners, or nothing if one has a bad index or is not finite. Such a triangle keeps its
    /// number but is neither drawn nor picked.
    std::optional<Triangle> valid(size_t i) const {
        const uint32_t* ids = &vertex_ids[3 * i];
        if (std::max({ids[0], ids[1], ids[2]}) >= positions->size()) return std::nullopt;
        const Triangle triangle = (*this)[i];
        return is_finite(triangle) ? std::optional(triangle) : std::nullopt;
    }
};

}  // namespace triscope
