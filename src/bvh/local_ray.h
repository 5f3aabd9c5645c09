#pragma once

#include "bvh/tree.h"
#include "geometry/ray.h"

// A ray in floats, thickened until it holds the true one despite all rounding on the way. Whatever
// the true ray hits, the thick one cannot miss. docs/numerics.md derives the margins.

namespace triscope {

/// Sixteen times a float's unit roundoff; no float test here loses more than ten.
constexpr float float_slack = 0x1p-20F;

struct LocalRay {
    // Along each axis the ray is inside a slab from s = near_plane·near_rate + near_offset to the
    // like with far. It runs from s = 0 to s = reach, and 1 is a step of 1 along its longest axis.
    std::array<float, 3> near_rate, near_offset, far_rate, far_offset;
    std::array<uint32_t, 3> near_row;  ///< Which row of WideNode::planes it enters by.
    float reach;

    // For triangles, the axes are renamed so that the ray runs along ±z, then sheared so that it
    // is the z axis.
    std::array<uint32_t, 3> axes;
    std::array<float, 3> origin;
    float shear_x, shear_y;
    float z_sign;
    float thickness;

    // s = t·rate − start
    double rate, start;

    /// Takes the ray origin + t·direction, which strays from the true one by up to `slack`, to a
    /// tree's frame. False if it passes well clear of the tree.
    bool aim(const LocalFrame& frame, const dvec3& tree_origin, const dvec3& direction,
             double slack, double tmin) {
        const double speed = max_norm(direction);
        const uint32_t z =
            std::abs(direction.x) == speed ? 0 : (std::abs(direction.y) == speed ? 1 : 2);
        dvec3 d = direction / speed;
        dvec3 o = (tree_origin - frame.origin) * frame.scale;
        double pad = 0x1p-49 * (max_norm(o) + 4) + slack * frame.scale;
        rate = speed * frame.scale;

        if (pad < 1 && is_finite(o + d) && std::min(speed, rate) > 0x1p-1000 &&
            std::max(speed, rate) < 0x1p1000) {
            // Start where the ray reaches the unit cube, so a distant origin costs no precision.
            start = std::max(tmin * rate, -1 - o[z] * d[z]);
            o += start * d;
            if (!(max_norm(o) < 8)) return false;
        } else {
            // Doubles cannot say where this ray is. Make it meet everything; the kernel decides.
            o = dvec3(0), d = dvec3(1), pad = 4, rate = start = 0;
        }

        for (int axis = 0; axis < 3; ++axis) {
            const double step = std::copysign(std::max(std::abs(d[axis]), 0x1p-60), d[axis]);
            const double margin = std::copysign(pad + float_slack * std::abs(o[axis]), step);
            const double inverse = 1 / step;
            const double early = inverse * (1 - double{float_slack});
            const double late = inverse * (1 + double{float_slack});
            near_rate[axis] = static_cast<float>(early);
            far_rate[axis] = static_cast<float>(late);
            near_offset[axis] = static_cast<float>(-(o[axis] + margin) * early);
            far_offset[axis] = static_cast<float>(-(o[axis] - margin) * late);
            near_row[axis] = 2 * axis + uint32_t{std::signbit(step)};
        }

        axes = {(z + 1) % 3, (z + 2) % 3, z};
        for (int k = 0; k < 3; ++k) origin[k] = static_cast<float>(o[axes[k]]);
        shear_x = static_cast<float>(d[axes[0]]);
        shear_y = static_cast<float>(d[axes[1]]);
        z_sign = static_cast<float>(d[z]);
        thickness = static_cast<float>(3 * pad + float_slack * max_norm(o));
        return true;
    }

    /// Nothing beyond `t` matters any more.
    void stop_at(double t) {
        const double s = t * rate - start;  // NaN for a ray that meets everything, with t infinite.
        reach = s < 16 ? static_cast<float>(std::max(s, -16.0)) * (1 + float_slack) : 16;
        reach += thickness;
    }

    double t_at(float s) const { return (s + start) / rate; }
};

}  // namespace triscope
