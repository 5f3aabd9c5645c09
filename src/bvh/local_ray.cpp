#include "bvh/local_ray.h"

namespace triscope {

[[gnu::flatten]] bool LocalRay::aim_from_afar(const LocalFrame& frame, const ShapeLine& line,
                                              double tmin) {
    const Approach ray(frame, line, tmin);
    if (!ray.placed) {
        // Make it meet everything; the kernel decides.
        rate = start = 0;
        thicken(Float4{}, Float4{1, 1, 1, 0}, 4);
        return true;
    }
    if (!ray.comes_near()) return false;
    rate = ray.rate;
    start = ray.start;
    thicken(to_float4(ray.origin), to_float4(ray.direction), ray.pad);
    return true;
}

}  // namespace triscope
