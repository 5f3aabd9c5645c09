#pragma once

#include "bvh/float4.h"
#include "bvh/tree.h"
#include "geometry/ray.h"

// A ray in floats, thickened until it holds the true one despite all rounding on the way. Whatever
// the true ray hits, the thick one cannot miss. docs/numerics.md derives the margins.

namespace triscope {

/// Sixteen times a float's unit roundoff; no float test loses more than ten.
constexpr float float_slack = 0x1p-20F;

/// The line from + t·along in a shape's coordinates, which strays from the true one by up to
/// `slack`.
struct ShapeLine {
    dvec3 from, along;
    double slack = 0;
};

/// How far a ray in floats may be from the true one. `pad` is how far it had strayed before it was
/// rounded, and `distance` is the max-norm of its origin.
inline float thickness_of(double pad, float distance) {
    return static_cast<float>(3 * pad) + float_slack * distance;
}

/// How far a thick ray must go to pass the true one's `s`, which is NaN if that cannot be placed.
inline float reach_past(double s, float thickness) {
    return (s < 16 ? static_cast<float>(std::max(s, -16.0)) * (1 + float_slack) : 16) + thickness;
}

/// A ray in a tree's frame, started where it reaches the unit cube, so that a distant origin costs
/// no precision. It is made with no branch, so a loop of these runs in SIMD lanes.
struct Approach {
    dvec3 origin, direction;
    double pad, rate, start;
    bool placed;  ///< Whether doubles can say where it is. If not, the rest means nothing.

    Approach(const LocalFrame& frame, const ShapeLine& line, double tmin) {
        const double speed = max_norm(line.along);
        const dvec3 d = direction = line.along * (1 / speed);
        const dvec3 o = (line.from - frame.origin) * frame.scale;
        pad = 0x1p-49 * (std::abs(o.x) + std::abs(o.y) + std::abs(o.z) + 8) +
              line.slack * frame.scale;
        rate = speed * frame.scale;
        placed = all(pad + std::abs(d.x + d.y + d.z) < 4, std::min(speed, rate) > 0x1p-1000,
                     std::max(speed, rate) < 0x1p1000);

        const auto ahead = [speed](double place, double way) {
            return std::abs(way) == speed ? -place * std::copysign(1.0, way) : infinity;
        };
        const double to_middle = std::min(
            std::min(ahead(o.x, line.along.x), ahead(o.y, line.along.y)), ahead(o.z, line.along.z));
        start = std::max(tmin * rate, to_middle - 1);
        origin = o + start * d;
    }

    /// False if it passes well clear of the tree.
    bool comes_near() const { return max_norm(origin) < 16; }
};

/// The points origin + s·direction for s from 0 to `reach`, in a tree's frame.
struct LocalRay {
    Float4 origin;
    Float4 direction;  ///< ±1 along `long_axis`.
    uint32_t long_axis;
    float reach;
    float thickness;     ///< How far the true ray may be from this one.
    double rate, start;  ///< s = t·rate − start

    /// Takes a ray to a tree's frame. False if it passes well clear of the tree.
    [[gnu::always_inline]] bool aim(const LocalFrame& frame, const dvec3& from, const dvec3& along,
                                    double tmin) {
        const Float4 place = to_float4(from, frame.origin, frame.scale);
        const Float4 way = to_float4(along, dvec3(0), frame.scale);
        const float speed = max_norm4(way)[0];
        if (!(tmin == 0 && max_norm4(place)[0] < 8 && speed > 0x1p-60F && speed < 0x1p60F))
            return aim_from_afar(frame, {from, along}, tmin);
        rate = speed;
        start = 0;
        thicken(place, way / max_norm4(way), 0x1p-44);
        return true;
    }

    /// The same by an `Approach`, which takes longer but suits any ray.
    bool aim_from_afar(const LocalFrame& frame, const ShapeLine& line, double tmin);

    /// Nothing beyond `t` matters any more.
    void stop_at(double t) { reach = reach_past(t * rate - start, thickness); }

    double t_at(float s) const { return (s + start) / rate; }

private:
    [[gnu::always_inline]] void thicken(Float4 place, Float4 way, double pad) {
        const Int4 is_short = abs4(way) < 1;
        origin = place;
        direction = way;
        long_axis = is_short[0] & (1 - is_short[1]);
        thickness = thickness_of(pad, max_norm4(place)[0]);
    }
};

}  // namespace triscope
