#pragma once

#include "geometry/box.h"

namespace triscope {

struct OrientedBox {
    dmat3 axes{1};  ///< Orthonormal columns.
    dvec3 center{0};
    dvec3 half{0};  ///< Half the size along each axis.

    /// From a box in the frame with these axes and origin.
    static OrientedBox of(const Box& box, const dmat3& axes = dmat3(1),
                          const dvec3& origin = dvec3(0)) {
        return {axes, origin + axes * box.center(), 0.5 * box.size()};
    }
};

/// False only if the boxes are apart by more than any rounding in them or in this test. It tries
/// the fifteen axes of Gottschalk, Lin and Manocha, "OBBTree", 1996.
[[gnu::flatten]] inline bool may_overlap(const OrientedBox& a, const OrientedBox& b) {
    // Unlike glm::abs, this does not branch.
    const auto magnitudes = [](const dvec3& v) {
        return dvec3(std::abs(v.x), std::abs(v.y), std::abs(v.z));
    };
    // Work in the frame of `a`, where the axes of `b` are the columns of `turn`.
    const dmat3 to_a = glm::transpose(a.axes);
    const dmat3 turn = to_a * b.axes;
    const dvec3 offset = to_a * (b.center - a.center);
    const dmat3 size(magnitudes(turn[0]), magnitudes(turn[1]), magnitudes(turn[2]));
    const dvec3 reach_of_b = size * b.half;
    const double slack = 0x1p-40 * (max_norm(a.half) + max_norm(b.half) + max_norm(offset)) +
                         0x1p-49 * (max_norm(a.center) + max_norm(b.center)) + 0x1p-1000;
    for (int i = 2; i >= 0; --i) {
        if (std::abs(offset[i]) > a.half[i] + reach_of_b[i] + slack) return false;
        if (std::abs(glm::dot(turn[i], offset)) > glm::dot(size[i], a.half) + b.half[i] + slack)
            return false;
    }
    // Along axis k of `a` crossed with axis j of `b`, each box reaches out with its other two axes.
    for (int j = 0; j < 3; ++j) {
        const int j1 = (j + 1) % 3, j2 = (j + 2) % 3;
        const dvec3 &s = size[j], &h = a.half;
        const dvec3 reach =
            dvec3(h.y * s.z + h.z * s.y, h.z * s.x + h.x * s.z, h.x * s.y + h.y * s.x) +
            size[j1] * b.half[j2] + size[j2] * b.half[j1] + slack;
        const dvec3 apart = magnitudes(glm::cross(turn[j], offset));
        if (apart.x > reach.x || apart.y > reach.y || apart.z > reach.z) return false;
    }
    return true;
}

}  // namespace triscope
