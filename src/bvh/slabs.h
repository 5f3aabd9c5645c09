#pragma once

#include "bvh/local_box.h"
#include "bvh/local_ray.h"

namespace triscope {

/// What a box test needs to know of a ray, or of a beam of rays. Along each axis it is between two
/// planes from s = near_plane·near_rate + near_offset to the like with far.
struct Slabs {
    Float4 near_rate, near_offset, far_rate, far_offset;
    Int4 near_row, far_row;  ///< Where those planes are in `WideNode::planes`, in floats.

    Slabs() = default;

    [[gnu::always_inline]] explicit Slabs(const LocalRay& ray)
        : Slabs({ray.origin, ray.origin}, {ray.direction, ray.direction}, ray.thickness) {}

    /// For rays with origins and directions in these boxes. Along no axis may some go backwards and
    /// others not.
    [[gnu::always_inline]] Slabs(const LocalBox& origins, const LocalBox& directions,
                                 float thickness) {
        const Int4 backwards = directions.min < 0;
        const auto forwards = [&](Float4 size) { return (Float4)((Int4)size | backwards << 31); };
        const auto rate = [&](Float4 direction) {
            return forwards(1 / max4(abs4(direction), Float4{} + 0x1p-60F));
        };
        // The first to enter is the quickest, from the front. The last to leave is the opposite.
        const Float4 margin = forwards(Float4{} + thickness);
        near_rate = rate(backwards ? directions.min : directions.max) * (1 - float_slack);
        far_rate = rate(backwards ? directions.max : directions.min) * (1 + float_slack);
        near_offset = -((backwards ? origins.min : origins.max) + margin) * near_rate;
        far_offset = (margin - (backwards ? origins.max : origins.min)) * far_rate;
        near_row = (Int4{0, 2, 4, 0} - backwards) * bvh_width;
        far_row = near_row ^ bvh_width;
    }
};

}  // namespace triscope
