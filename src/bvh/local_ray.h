#pragma once

#include "bvh/float4.h"
#include "bvh/tree.h"
#include "geometry/ray.h"

// A ray in floats, thickened until it holds the true one despite all rounding on the way. Whatever
// the true ray hits, the thick one cannot miss. docs/numerics.md derives the margins.

namespace triscope {

/// Sixteen times a float's unit roundoff; no float test here loses more than ten.
constexpr float float_slack = 0x1p-20F;

/// The points origin + s·direction for s from 0 to `reach`, in a tree's frame.
struct LocalRay {
    // Along each axis the ray is inside a slab from s = near_plane·near_rate + near_offset to the
    // like with far.
    Float4 near_rate, near_offset, far_rate, far_offset;
    Int4 near_row;  ///< The offset in floats of the row of WideNode::planes that it enters by.

    Float4 origin;
    Float4 direction;  ///< ±1 along `long_axis`.
    uint32_t long_axis;
    float reach;
    float thickness;  ///< How far the true ray may be from this one, seen along it.

    double rate, start;  ///< s = t·rate − start

    /// Takes the ray from + t·along, which strays from the true one by up to `slack`, to a tree's
    /// frame. False if it passes well clear of the tree.
    [[gnu::always_inline]] bool aim(const LocalFrame& frame, const dvec3& from, const dvec3& along,
                                    double slack, double tmin) {
        const double speed = max_norm(along);
        const uint32_t past_x = std::abs(along.x) < speed;
        long_axis = past_x + (past_x & uint32_t{std::abs(along.y) < speed});
        dvec3 d = along * (1 / speed);
        dvec3 o = (from - frame.origin) * frame.scale;
        double pad =
            0x1p-49 * (std::abs(o.x) + std::abs(o.y) + std::abs(o.z) + 8) + slack * frame.scale;
        rate = speed * frame.scale;

        if (pad + std::abs(d.x + d.y + d.z) < 4 && std::min(speed, rate) > 0x1p-1000 &&
            std::max(speed, rate) < 0x1p1000) {
            // Start where the ray reaches the unit cube, so a distant origin costs no precision.
            const double ahead =
                ((&frame.origin.x)[long_axis] - (&from.x)[long_axis]) * frame.scale;
            start = std::max(tmin * rate, ahead * std::copysign(1.0, (&along.x)[long_axis]) - 1);
            o += start * d;
            if (!(max_norm(o) < 16)) return false;
        } else {
            // Doubles cannot say where this ray is. Make it meet everything; the kernel decides.
            o = dvec3(0), d = dvec3(1), pad = 4, rate = start = 0;
        }

        const Float4 place = to_float4(o);
        const Float4 way = to_float4(d);
        const Int4 sign = (Int4)way & INT32_MIN;
        const auto with_sign = [&](Float4 size) { return (Float4)((Int4)size | sign); };
        const Float4 inverse = with_sign(1 / max4(abs4(way), Float4{} + 0x1p-60F));
        const Float4 margin = with_sign(static_cast<float>(pad) + float_slack * abs4(place));
        near_rate = inverse * (1 - float_slack);
        far_rate = inverse * (1 + float_slack);
        near_offset = -(place + margin) * near_rate;
        far_offset = (margin - place) * far_rate;
        near_row = (Int4{0, 2, 4, 0} - (sign >> 31)) * bvh_width;
        origin = place;
        direction = way;
        thickness = static_cast<float>(3 * pad + float_slack * max_norm(o));
        return true;
    }

    /// Nothing beyond `t` matters any more.
    void stop_at(double t) {
        const double s = t * rate - start;  // NaN for a ray that meets everything, with t infinite.
        reach = s < 8 ? static_cast<float>(std::max(s, -8.0)) * (1 + float_slack) : 8;
        reach += thickness;
    }

    double t_at(float s) const { return (s + start) / rate; }
};

}  // namespace triscope
