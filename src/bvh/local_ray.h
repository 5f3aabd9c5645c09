#pragma once

#include "bvh/float4.h"
#include "bvh/tree.h"
#include "geometry/ray.h"

// A ray in floats, thickened until it holds the true one despite all rounding on the way. Whatever
// the true ray hits, the thick one cannot miss. docs/numerics.md derives the margins.

namespace triscope {

/// Sixteen times a float's unit roundoff; no float test loses more than ten.
constexpr float float_slack = 0x1p-20F;

/// The points origin + s·direction for s from 0 to `reach`, in a tree's frame.
struct LocalRay {
    Float4 origin;
    Float4 direction;  ///< ±1 along `long_axis`.
    uint32_t long_axis;
    float reach;
    float thickness;     ///< How far the true ray may be from this one.
    double rate, start;  ///< s = t·rate − start

    /// Takes the ray from + t·along, which strays from the true one by up to `slack`, to a tree's
    /// frame. False if it passes well clear of the tree.
    [[gnu::always_inline]] bool aim(const LocalFrame& frame, const dvec3& from, const dvec3& along,
                                    double slack, double tmin) {
        const Float4 place = to_float4(from, frame.origin, frame.scale);
        const Float4 way = to_float4(along, dvec3(0), frame.scale);
        const float speed = max_norm4(way)[0];
        const double pad = 0x1p-44 + slack * frame.scale;
        if (!(tmin == 0 && max_norm4(place)[0] < 8 && pad < 1 && speed > 0x1p-60F &&
              speed < 0x1p60F))
            return aim_from_afar(frame, from, along, slack, tmin);
        rate = speed;
        start = 0;
        thicken(place, way, pad);
        return true;
    }

    /// Nothing beyond `t` matters any more.
    void stop_at(double t) {
        const double s = t * rate - start;  // NaN for a ray that meets everything, with t infinite.
        reach = s < 16 ? static_cast<float>(std::max(s, -16.0)) * (1 + float_slack) : 16;
        reach += thickness;
    }

    double t_at(float s) const { return (s + start) / rate; }

private:
    /// Starts where the ray reaches the unit cube, so that a distant origin costs no precision.
    bool aim_from_afar(const LocalFrame& frame, const dvec3& from, const dvec3& along, double slack,
                       double tmin);

    /// `pad` is how far the ray had strayed before it was rounded to `place` and `way`.
    [[gnu::always_inline]] void thicken(Float4 place, Float4 way, double pad) {
        const Float4 speed = max_norm4(way);
        const Int4 is_short = abs4(way) < speed;
        origin = place;
        direction = way / speed;
        long_axis = is_short[0] & (1 - is_short[1]);
        thickness = static_cast<float>(3 * pad) + float_slack * max_norm4(place)[0];
    }
};

}  // namespace triscope
