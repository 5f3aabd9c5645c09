#include <numbers>

#include "geometry/predicates.h"
#include "scene/blades.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/blades_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t blade_batch = 64;
using BladeRow = std::array<double, blade_batch>;
using BladeTag = hn::CappedTag<double, blade_batch>;
using Reals = hn::Vec<BladeTag>;

HWY_INLINE Reals all(double value) { return hn::Set(BladeTag(), value); }

/// atan2(y, x) for y > 0, to double's precision.
HWY_INLINE Reals angle_of(Reals y, Reals x) {
    constexpr double pi = std::numbers::pi;
    // Reflect into the first octant, and turn its upper half back by π/4.
    const Reals run = hn::Abs(x), less = hn::Min(y, run), more = hn::Max(y, run);
    const auto turned = less > all(std::numbers::sqrt2 - 1) * more;
    const Reals t =
        hn::IfThenElse(turned, less - more, less) / hn::IfThenElse(turned, less + more, more);
    // atan(t) / t as a polynomial in t², interpolated at Chebyshev's nodes for |t| ≤ tan(π/8).
    const Reals s = t * t, s2 = s * s, s4 = s2 * s2;
    const Reals low = (all(1) - all(0.3333333333332843) * s) +
                      s2 * (all(0.19999999998853618) - all(0.14285714180856576) * s);
    const Reals middle = (all(0.11111106175584769) - all(0.09090772961650327) * s) +
                         s2 * (all(0.07689951902451446) - all(0.0664022008540203) * s);
    const Reals high =
        (all(0.056882767804654844) - all(0.0434784293457331) * s) + s2 * all(0.021132810313338496);
    const Reals octant =
        t * (low + s4 * (middle + s4 * high)) + hn::IfThenElseZero(turned, all(pi / 4));
    const Reals quadrant = hn::IfThenElse(y > run, all(pi / 2) - octant, octant);
    return hn::IfThenElse(x < all(0), all(pi) - quadrant, quadrant);
}

/// For slivers, bad triangles, and scales at which squares leave double's range.
HWY_NOINLINE Blades extreme_blades(const TriangleList& triangles, size_t triangle) {
    const auto corners = triangles.valid(triangle);
    if (!corners) return {};
    return {unit_normal(*corners),
            {corner_angle(*corners, 0), corner_angle(*corners, 1), corner_angle(*corners, 2)}};
}

/// A batch of triangles, as rows.
struct BladeRows {
    std::array<BladeRow, 3> a, b;  ///< V1 − V0 and V2 − V0; zero if an index is bad.
    std::array<BladeRow, 3> normal;
    BladeRow length;  ///< Of a × b.
    std::array<BladeRow, 2> dots, angles;

    template <class Point>
    HWY_INLINE void gather(const Buffer<Point>& points, const uint32_t* ids, size_t count) {
        const std::span<const Point> known = points;
        for (size_t i = 0; i < count; ++i, ids += 3) {
            dvec3 u(0), v(0);
            if (std::max({ids[0], ids[1], ids[2]}) < known.size()) {
                u = dvec3(known[ids[1]]) - dvec3(known[ids[0]]);
                v = dvec3(known[ids[2]]) - dvec3(known[ids[0]]);
            }
            a[0][i] = u.x, a[1][i] = u.y, a[2][i] = u.z;
            b[0][i] = v.x, b[1][i] = v.y, b[2][i] = v.z;
        }
    }

    /// Two short loops overlap their divisions better than one long one.
    HWY_INLINE void work_out(size_t count) {
        const BladeTag d;
        for (size_t i = 0; i < count; i += hn::Lanes(d)) {
            const Reals ax = hn::LoadU(d, &a[0][i]), bx = hn::LoadU(d, &b[0][i]);
            const Reals ay = hn::LoadU(d, &a[1][i]), by = hn::LoadU(d, &b[1][i]);
            const Reals az = hn::LoadU(d, &a[2][i]), bz = hn::LoadU(d, &b[2][i]);
            const Reals x = ay * bz - az * by, y = az * bx - ax * bz, z = ax * by - ay * bx;
            const Reals size = hn::Sqrt(x * x + y * y + z * z);
            hn::StoreU(size, d, &length[i]);
            hn::StoreU(x / size, d, &normal[0][i]);
            hn::StoreU(y / size, d, &normal[1][i]);
            hn::StoreU(z / size, d, &normal[2][i]);
            hn::StoreU(ax * bx + ay * by + az * bz, d, &dots[0][i]);
            hn::StoreU(ax * (ax - bx) + ay * (ay - by) + az * (az - bz), d, &dots[1][i]);
        }
        // The sides at any corner have the same cross product, so only their dot products differ.
        for (int k = 0; k < 2; ++k) {
            for (size_t i = 0; i < count; i += hn::Lanes(d)) {
                const Reals angle = angle_of(hn::LoadU(d, &length[i]), hn::LoadU(d, &dots[k][i]));
                hn::StoreU(angle, d, &angles[k][i]);
            }
        }
    }
};

void fill_blades(const TriangleList& triangles, std::span<Blades> blades) {
    BladeRows rows{};
    const Numbers<3>& positions = *triangles.positions;
    for (size_t first = 0; first < blades.size(); first += blade_batch) {
        const size_t count = std::min(blade_batch, blades.size() - first);
        const uint32_t* ids = &triangles.vertex_ids[3 * first];
        if (positions.floats.empty())
            rows.gather(positions.doubles, ids, count);
        else
            rows.gather(positions.floats, ids, count);
        rows.work_out(count);
        for (size_t i = 0; i < count; ++i) {
            const double at_0 = rows.angles[0][i], at_1 = rows.angles[1][i];
            const double at_2 = std::numbers::pi - at_0 - at_1;
            const bool in_range = rows.length[i] > 0x1p-500 && rows.length[i] < 0x1p500;
            if (in_range && at_0 > 0x1p-16 && at_2 > 0x1p-16) {
                blades[first + i].normal = {rows.normal[0][i], rows.normal[1][i],
                                            rows.normal[2][i]};
                blades[first + i].angles = {at_0, at_1, at_2};
            } else {
                blades[first + i] = extreme_blades(triangles, first + i);
            }
        }
    }
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triscope {

HWY_EXPORT(fill_blades);

void find_blades(const TriangleList& triangles, std::span<Blades> blades) {
    HWY_DYNAMIC_DISPATCH(fill_blades)(triangles, blades);
}

}  // namespace triscope
#endif
