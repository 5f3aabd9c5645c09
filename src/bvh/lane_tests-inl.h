// A thick ray against the eight boxes of a node and the eight triangles of a leaf. These tests only
// ever rule things out. Highway includes this file once for each target.

#if defined(TRISCOPE_LANE_TESTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_LANE_TESTS_INL_H
#undef TRISCOPE_LANE_TESTS_INL_H
#else
#define TRISCOPE_LANE_TESTS_INL_H
#endif

#include <hwy/highway.h>

#include "bvh/slabs.h"

/// For a lambda that uses vectors, as HWY_INLINE is for a function.
#define TRISCOPE_INLINE HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, bvh_width>;
using FloatLanes = hn::Vec<Floats>;

HWY_INLINE uint32_t bits_of(hn::Mask<Floats> mask) {
    uint8_t bits[8];
    hn::StoreMaskBits(Floats(), mask, bits);
    return bits[0];
}

/// Whether a ray is in three slabs at once, and from where. `enters(axis)` and `leaves(axis)` give
/// the s of the two planes.
template <class Enters, class Leaves>
HWY_INLINE hn::Mask<Floats> slabs_overlap(const Enters& enters, const Leaves& leaves,
                                          FloatLanes reach, FloatLanes& entry) {
    entry = hn::Max(hn::Max(enters(0), enters(1)), hn::Max(enters(2), hn::Zero(Floats())));
    return hn::Le(entry, hn::Min(hn::Min(leaves(0), leaves(1)), hn::Min(leaves(2), reach)));
}

/// Whether the ray meets each child's box from `lane` on, and where it enters them.
HWY_INLINE hn::Mask<Floats> boxes_met(const WideNode& node, const Slabs& ray, float reach,
                                      size_t lane, FloatLanes& entry) {
    const Floats d;
    const float* planes = node.planes[0].data() + lane;
    const auto enters = [&](int axis) TRISCOPE_INLINE {
        return hn::MulAdd(hn::Load(d, planes + ray.near_row[axis]), hn::Set(d, ray.near_rate[axis]),
                          hn::Set(d, ray.near_offset[axis]));
    };
    const auto leaves = [&](int axis) TRISCOPE_INLINE {
        return hn::MulAdd(hn::Load(d, planes + ray.far_row[axis]), hn::Set(d, ray.far_rate[axis]),
                          hn::Set(d, ray.far_offset[axis]));
    };
    return slabs_overlap(enters, leaves, hn::Set(d, reach), entry);
}

/// A bit for each triangle of a leaf that the ray may hit. Seen along the ray, as in Woop, Benthin
/// and Wald, "Watertight Ray/Triangle Intersection" (2013), a triangle is ruled out when the ray is
/// clearly left of one edge and clearly right of another.
HWY_INLINE uint32_t triangles_in_doubt(const Tree& tree, NodeRef leaf, const LocalRay& ray) {
    const Floats d;
    const float* rows = tree.rows(leaf);
    const size_t count = leaf.count();
    // Rename the axes so that the ray runs along ±z, then shear until it is the z axis.
    static constexpr std::array<size_t, 5> cycle = {1, 2, 0, 1, 2};
    const size_t* axes = &cycle[ray.long_axis];
    uint32_t ruled_out = 0;
    for (size_t lane = 0; lane < bvh_width; lane += hn::Lanes(d)) {
        const auto project = [&](size_t corner, FloatLanes& x, FloatLanes& y) TRISCOPE_INLINE {
            const auto offset = [&](int k) TRISCOPE_INLINE {
                const float* row = rows + axes[k] * count + corner * (3 * count);
                return hn::Sub(hn::LoadU(d, row + lane), hn::Set(d, ray.origin[axes[k]]));
            };
            const auto z = hn::Mul(offset(2), hn::Set(d, ray.direction[axes[2]]));
            x = hn::NegMulAdd(z, hn::Set(d, ray.direction[axes[0]]), offset(0));
            y = hn::NegMulAdd(z, hn::Set(d, ray.direction[axes[1]]), offset(1));
            return z;
        };
        FloatLanes x0, y0, x1, y1, x2, y2;
        const auto z0 = project(0, x0, y0), z1 = project(1, x1, y1), z2 = project(2, x2, y2);
        const auto nearest = hn::Min(hn::Min(z0, z1), z2);
        const auto farthest = hn::Max(hn::Max(z0, z1), z2);

        // Every projected coordinate is within `blur` of the truth, and within `spread` of the ray.
        const auto larger = [](FloatLanes a, FloatLanes b)
                                TRISCOPE_INLINE { return hn::Max(hn::Abs(a), hn::Abs(b)); };
        const auto spread = hn::Max(hn::Max(larger(x0, y0), larger(x1, y1)), larger(x2, y2));
        const auto blur = hn::MulAdd(hn::Add(spread, hn::Max(farthest, hn::Neg(nearest))),
                                     hn::Set(d, float_slack), hn::Set(d, ray.thickness));

        // Moving the ray by `blur` changes an edge's function by at most 4·blur·spread.
        const auto doubt = hn::Mul(hn::Mul(spread, hn::Set(d, 4)), blur);
        const auto w = hn::MulSub(x1, y2, hn::Mul(y1, x2));
        const auto u = hn::MulSub(x2, y0, hn::Mul(y2, x0));
        const auto v = hn::MulSub(x0, y1, hn::Mul(y0, x1));
        const auto beside = hn::And(hn::Lt(hn::Min(hn::Min(w, u), v), hn::Neg(doubt)),
                                    hn::Gt(hn::Max(hn::Max(w, u), v), doubt));
        const auto out_of_range = hn::Or(hn::Gt(hn::Sub(nearest, blur), hn::Set(d, ray.reach)),
                                         hn::Lt(farthest, hn::Neg(blur)));
        ruled_out |= bits_of(hn::Or(beside, out_of_range)) << lane;
    }
    return ~ruled_out & ((1U << count) - 1);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
