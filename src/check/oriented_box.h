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
inline bool may_overlap(const OrientedBox& a, const OrientedBox& b) {
    // Work in the frame of `a`, where the axes of `b` are the columns of `turn`.
    const dmat3 to_a = glm::transpose(a.axes);
    const dmat3 turn = to_a * b.axes;
    const dvec3 offset = to_a * (b.center - a.center);
    const double slack = 0x1p-40 * (max_norm(a.half) + max_norm(b.half) + max_norm(offset)) +
                         0x1p-49 * (max_norm(a.center) + max_norm(b.center)) + 0x1p-1000;
    const auto separates = [&](const dvec3& axis) {
        const double reach =
            glm::dot(glm::abs(axis), a.half) + glm::dot(glm::abs(axis * turn), b.half);
        return std::abs(glm::dot(axis, offset)) > reach + slack;
    };
    const dmat3 own(1);
    for (int i = 2; i >= 0; --i)
        if (separates(own[i]) || separates(turn[i])) return false;
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
            if (separates(glm::cross(own[i], turn[j]))) return false;
    return true;
}

}  // namespace triscope
