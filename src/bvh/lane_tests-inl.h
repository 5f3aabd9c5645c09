// A thick ray against boxes and triangles, several at a time. These tests only ever rule things
// out. Highway includes this file once for each target.

#if defined(TRISCOPE_LANE_TESTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_LANE_TESTS_INL_H
#undef TRISCOPE_LANE_TESTS_INL_H
#else
#define TRISCOPE_LANE_TESTS_INL_H
#endif

#include "bvh/lanes-inl.h"
#include "bvh/slabs.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// Whether a ray is in three slabs at once, and from where. `enters(axis)` and `leaves(axis)` give
/// the s of the two planes.
template <class Tag, class Enters, class Leaves>
HWY_INLINE hn::Mask<Tag> slabs_overlap(Tag d, const Enters& enters, const Leaves& leaves,
                                       hn::Vec<Tag> reach, hn::Vec<Tag>& entry) {
    entry = greater(greater(enters(0), enters(1)), greater(enters(2), hn::Zero(d)));
    return hn::Le(entry, lesser(lesser(leaves(0), leaves(1)), lesser(leaves(2), reach)));
}

/// Whether the ray meets each child's box from `lane` on, and where it enters them.
template <class Tag>
HWY_INLINE hn::Mask<Tag> boxes_met(Tag d, const WideNode& node, const Slabs& ray, float reach,
                                   size_t lane, hn::Vec<Tag>& entry) {
    const float* planes = node.planes[0].data() + lane;
    const auto enters = [&](int axis) TRISCOPE_INLINE {
        return hn::MulAdd(hn::Load(d, planes + ray.near_row[axis]), hn::Set(d, ray.near_rate[axis]),
                          hn::Set(d, ray.near_offset[axis]));
    };
    const auto leaves = [&](int axis) TRISCOPE_INLINE {
        return hn::MulAdd(hn::Load(d, planes + ray.far_row[axis]), hn::Set(d, ray.far_rate[axis]),
                          hn::Set(d, ray.far_offset[axis]));
    };
    return slabs_overlap(d, enters, leaves, hn::Set(d, reach), entry);
}

/// The axes renamed so that a ray runs along ±z.
HWY_INLINE const size_t* axes_ending_in(uint32_t long_axis) {
    static constexpr std::array<size_t, 5> cycle = {1, 2, 0, 1, 2};
    return &cycle[long_axis];
}

/// A bit for each lane in which the ray may hit the triangle; either may differ from lane to lane.
/// `corner(i, k)`, `origin(k)` and `direction(k)` give coordinates along the renamed axes.
///
/// Seen along the ray, as in Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013),
/// a triangle is ruled out when the ray is clearly left of one edge and clearly right of another.
template <class Tag, class Corner, class Origin, class Direction, class Lanes = hn::Vec<Tag>>
HWY_INLINE uint32_t may_hit(Tag d, const Corner& corner, const Origin& origin,
                            const Direction& direction, Lanes thickness, Lanes reach) {
    // Shear until the ray is the z axis.
    const auto slope_x = hn::Mul(direction(0), direction(2));
    const auto slope_y = hn::Mul(direction(1), direction(2));
    const auto project = [&](int i, Lanes& x, Lanes& y) TRISCOPE_INLINE {
        const auto z = hn::Sub(corner(i, 2), origin(2));
        x = hn::NegMulAdd(z, slope_x, hn::Sub(corner(i, 0), origin(0)));
        y = hn::NegMulAdd(z, slope_y, hn::Sub(corner(i, 1), origin(1)));
        return hn::Mul(z, direction(2));
    };
    Lanes x0, y0, x1, y1, x2, y2;
    const auto z0 = project(0, x0, y0), z1 = project(1, x1, y1), z2 = project(2, x2, y2);
    const auto nearest = lesser(lesser(z0, z1), z2);
    const auto farthest = greater(greater(z0, z1), z2);

    // Every projected coordinate is within `blur` of the truth, and within `spread` of the ray.
    const auto larger = [](Lanes a, Lanes b)
                            TRISCOPE_INLINE { return greater(hn::Abs(a), hn::Abs(b)); };
    const auto spread = greater(greater(larger(x0, y0), larger(x1, y1)), larger(x2, y2));
    const auto depth = greater(farthest, hn::Neg(nearest));
    const auto slack = hn::Set(d, float_slack);
    const auto blur = hn::MulAdd(spread, slack, hn::MulAdd(depth, slack, thickness));

    // Moving the ray by `blur` changes an edge's function by at most 4·blur·spread.
    const auto doubt = hn::Mul(hn::Mul(spread, hn::Set(d, 4)), blur);
    const auto w = hn::MulSub(x1, y2, hn::Mul(y1, x2));
    const auto u = hn::MulSub(x2, y0, hn::Mul(y2, x0));
    const auto v = hn::MulSub(x0, y1, hn::Mul(y0, x1));
    const auto beside = lesser(hn::Neg(lesser(lesser(w, u), v)), greater(greater(w, u), v));
    const auto beyond = greater(hn::Sub(nearest, reach), hn::Neg(farthest));
    return bits_of(d, hn::And(hn::Le(beside, doubt), hn::Le(beyond, blur)));
}

/// A bit for each triangle of a leaf that one ray may hit. `origin(axis)` and `direction(axis)`
/// give its coordinates.
template <class Origin, class Direction>
HWY_INLINE uint32_t triangles_in_doubt(const Tree& tree, NodeRef leaf, uint32_t long_axis,
                                       const Origin& origin, const Direction& direction,
                                       float thickness, float reach) {
    const hn::CappedTag<float, leaf_width> d;
    const size_t count = leaf.count();
    const size_t* axes = axes_ending_in(long_axis);
    const auto from = [&](int k) TRISCOPE_INLINE { return hn::Set(d, origin(axes[k])); };
    const auto along = [&](int k) TRISCOPE_INLINE { return hn::Set(d, direction(axes[k])); };
    uint32_t in_doubt = 0;
    for (size_t lane = 0; lane < leaf_width; lane += hn::Lanes(d)) {
        const auto corner = [&](int i, int k) TRISCOPE_INLINE {
            return hn::LoadU(d, tree.rows(leaf) + axes[k] * count + i * (3 * count) + lane);
        };
        in_doubt |= may_hit(d, corner, from, along, hn::Set(d, thickness), hn::Set(d, reach))
                    << lane;
    }
    return in_doubt & ((1U << count) - 1);
}

HWY_INLINE uint32_t triangles_in_doubt(const Tree& tree, NodeRef leaf, const LocalRay& ray) {
    const auto origin = [&](size_t axis) { return ray.origin[axis]; };
    const auto direction = [&](size_t axis) { return ray.direction[axis]; };
    return triangles_in_doubt(tree, leaf, ray.long_axis, origin, direction, ray.thickness,
                              ray.reach);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
