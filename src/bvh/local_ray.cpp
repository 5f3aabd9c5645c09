#include "bvh/local_ray.h"

#include "geometry/axis.h"

namespace triscope {

bool LocalRay::aim_from_afar(const LocalFrame& frame, const dvec3& from, const dvec3& along,
                             double slack, double tmin) {
    const double speed = max_norm(along);
    const dvec3 d = along * (1 / speed);
    dvec3 o = (from - frame.origin) * frame.scale;
    const double pad =
        0x1p-49 * (std::abs(o.x) + std::abs(o.y) + std::abs(o.z) + 8) + slack * frame.scale;
    rate = speed * frame.scale;
    if (!(pad + std::abs(d.x + d.y + d.z) < 4 && std::min(speed, rate) > 0x1p-1000 &&
          std::max(speed, rate) < 0x1p1000)) {
        // Doubles cannot say where this ray is. Make it meet everything; the kernel decides.
        rate = start = 0;
        thicken(Float4{}, Float4{1, 1, 1, 0}, 4);
        return true;
    }
    const int axis = longest_axis(along);
    const double ahead = ((&frame.origin.x)[axis] - (&from.x)[axis]) * frame.scale;
    start = std::max(tmin * rate, ahead * std::copysign(1.0, (&along.x)[axis]) - 1);
    o += start * d;
    if (!(max_norm(o) < 16)) return false;
    thicken(to_float4(o), to_float4(d), pad);
    return true;
}

}  // namespace triscope
