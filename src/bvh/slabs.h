#pragma once

#include "bvh/local_box.h"
#include "bvh/local_ray.h"

namespace triscope {

/// Along an axis, a ray is between two planes from s = near_plane·near_rate + near_offset to the
/// like with far. `Number` is float for one axis, or Float4 for all.
template <class Number>
struct Slab {
    Number near_rate, near_offset, far_rate, far_offset;

    Slab() = default;

    /// For rays with origins and directions in these ranges, which all go backwards or none.
    [[gnu::always_inline]] Slab(Number least_origin, Number most_origin, Number least_direction,
                                Number most_direction, float thickness) {
        const auto backwards = least_direction < 0;
        const auto forwards = [&](Number size) { return backwards ? -size : size; };
        const auto rate = [&](Number direction) {
            const Number size = abs4(direction), least = Number{} + 0x1p-60F;
            return forwards(Number{} + 1) / (size > least ? size : least);
        };
        // The first to enter is the quickest, from the front. The last to leave is the opposite.
        const Number margin = forwards(Number{} + thickness);
        near_rate = rate(backwards ? least_direction : most_direction) * (1 - float_slack);
        far_rate = rate(backwards ? most_direction : least_direction) * (1 + float_slack);
        near_offset = -((backwards ? least_origin : most_origin) + margin) * near_rate;
        far_offset = (margin - (backwards ? most_origin : least_origin)) * far_rate;
    }
};

/// What a box test needs to know of a ray, or of a beam of rays.
struct Slabs : Slab<Float4> {
    Int4 near_row, far_row;  ///< Where the planes are in `WideNode::planes`, in floats.

    Slabs() = default;

    [[gnu::always_inline]] explicit Slabs(const LocalRay& ray)
        : Slabs({ray.origin, ray.origin}, {ray.direction, ray.direction}, ray.thickness) {}

    [[gnu::always_inline]] Slabs(const LocalBox& origins, const LocalBox& directions,
                                 float thickness)
        : Slab(origins.min, origins.max, directions.min, directions.max, thickness),
          near_row((Int4{0, 2, 4, 0} - (directions.min < 0)) * node_width),
          far_row(near_row ^ node_width) {}
};

}  // namespace triscope
