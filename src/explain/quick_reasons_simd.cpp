// Seen along the ray, the ray is the point (0, 0) and a triangle has flat corners p0, p1, p2. With
// e1 = p1 − p0 and e2 = p2 − p0, the kernel's det, T·P and D·Q are one positive multiple of
// e2 × e1, p0 × e2 and e1 × p0. Their signs settle every test but t.

#include "explain/quick_reasons.h"
#include "explain/ray_view.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "explain/quick_reasons_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t batch = 64;

/// A row for each coordinate of each corner.
template <class Real>
using CornerRows = std::array<std::array<Real, batch>, 9>;

/// A corner with a bad index becomes NaN, which is never sure of anything.
template <class Real>
HWY_INLINE void gather_corners(const Buffer<glm::vec<3, Real>>& points, const uint32_t* ids,
                               size_t count, CornerRows<Real>& rows) {
    const glm::vec<3, Real> missing(std::numeric_limits<Real>::quiet_NaN());
    const std::span<const glm::vec<3, Real>> all = points;
    for (size_t k = 0; k < 3; ++k)
        for (size_t i = 0; i < count; ++i) {
            const uint32_t id = ids[3 * i + k];
            const auto& point = id < all.size() ? all[id] : missing;
            rows[3 * k][i] = point.x;
            rows[3 * k + 1][i] = point.y;
            rows[3 * k + 2][i] = point.z;
        }
}

using Tag = hn::CappedTag<double, batch>;
using Doubles = hn::Vec<Tag>;

HWY_INLINE Doubles load_doubles(const double* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE Doubles load_doubles(const float* from) {
    return hn::PromoteTo(Tag(), hn::LoadU(hn::Rebind<float, Tag>(), from));
}

template <class Real>
HWY_INLINE Doubles flat_coordinate(const RayView& view, int axis, const CornerRows<Real>& rows,
                                   int corner, size_t i) {
    Doubles sum = hn::Set(Tag(), view.columns[3][axis]);
    HWY_UNROLL(3)
    for (int c = 0; c < 3; ++c)
        sum = hn::MulAdd(hn::Set(Tag(), view.columns[c][axis]),
                         load_doubles(&rows[3 * corner + c][i]), sum);
    return sum;
}

HWY_INLINE Doubles cross_2d(Doubles ax, Doubles ay, Doubles bx, Doubles by) {
    return hn::MulSub(ax, by, hn::Mul(ay, bx));
}

HWY_INLINE Doubles sum_norm(Doubles x, Doubles y) { return hn::Add(hn::Abs(x), hn::Abs(y)); }

/// The reason where `value` is negative, and else `otherwise`.
HWY_INLINE Doubles if_negative(Doubles value, Reason reason, Doubles otherwise) {
    return hn::IfThenElse(hn::Lt(value, hn::Zero(Tag())), hn::Set(Tag(), static_cast<int>(reason)),
                          otherwise);
}

/// `front` is the sign of det on the side that is not culled, or 0 if neither is.
template <class Real>
HWY_INLINE Doubles decide_lanes(const RayView& view, double front, const CornerRows<Real>& rows,
                                size_t i) {
    const Tag d;
    const Doubles px = flat_coordinate(view, 0, rows, 0, i);
    const Doubles py = flat_coordinate(view, 1, rows, 0, i);
    const Doubles e1x = hn::Sub(flat_coordinate(view, 0, rows, 1, i), px);
    const Doubles e1y = hn::Sub(flat_coordinate(view, 1, rows, 1, i), py);
    const Doubles e2x = hn::Sub(flat_coordinate(view, 0, rows, 2, i), px);
    const Doubles e2y = hn::Sub(flat_coordinate(view, 1, rows, 2, i), py);

    // Each of these is |det| times u, 1 − u, v or w.
    const Doubles det = cross_2d(e2x, e2y, e1x, e1y);
    const Doubles side = hn::And(det, hn::SignBit(d));
    const Doubles u = hn::Xor(cross_2d(px, py, e2x, e2y), side);
    const Doubles rest = hn::Sub(hn::Abs(det), u);
    const Doubles v = hn::Xor(cross_2d(e1x, e1y, px, py), side);
    const Doubles w = hn::Sub(rest, v);

    const Doubles open = hn::Set(d, undecided);
    Doubles reason = if_negative(w, Reason::sum_above_1, open);
    reason = if_negative(v, Reason::v_below_0, reason);
    reason = if_negative(rest, Reason::u_above_1, reason);
    reason = if_negative(u, Reason::u_below_0, reason);
    reason = if_negative(hn::Mul(det, hn::Set(d, front)), Reason::backface, reason);

    // A coordinate of an edge is off by under 2·error, so with its own rounding a product a × b
    // is off by under 2.5·error·(|a| + |b| + 4·error). w sums three such products.
    const Doubles unit = hn::Set(d, 8 * view.error);
    const Doubles edges = hn::Add(hn::Add(sum_norm(e1x, e1y), sum_norm(e2x, e2y)), unit);
    const Doubles least =
        hn::Min(hn::Min(hn::Abs(u), hn::Abs(rest)), hn::Min(hn::Abs(v), hn::Abs(w)));
    const auto sure = hn::And(hn::Gt(hn::Abs(det), hn::Mul(unit, edges)),
                              hn::Gt(least, hn::Mul(unit, hn::Add(edges, sum_norm(px, py)))));
    return hn::IfThenElse(sure, reason, open);
}

template <class Real>
HWY_INLINE void decide_batches(const RayView& view, double front,
                               const Buffer<glm::vec<3, Real>>& points, const uint32_t* ids,
                               std::span<uint8_t> reasons) {
    const hn::Rebind<int32_t, Tag> whole;
    const hn::Rebind<uint8_t, Tag> bytes;
    CornerRows<Real> rows{};
    std::array<uint8_t, batch> found{};
    for (size_t first = 0; first < reasons.size(); first += batch) {
        const size_t count = std::min(batch, reasons.size() - first);
        gather_corners(points, ids + 3 * first, count, rows);
        for (size_t i = 0; i < count; i += hn::Lanes(Tag())) {
            const auto decided = hn::DemoteTo(whole, decide_lanes(view, front, rows, i));
            hn::StoreU(hn::DemoteTo(bytes, decided), bytes, &found[i]);
        }
        std::copy_n(found.begin(), count, &reasons[first]);
    }
}

void decide_run(const RayView& view, double front, const Numbers<3>& points, const uint32_t* ids,
                std::span<uint8_t> reasons) {
    if (points.floats.empty())
        decide_batches(view, front, points.doubles, ids, reasons);
    else
        decide_batches(view, front, points.floats, ids, reasons);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triscope {

HWY_EXPORT(decide_run);

void quick_reasons(const Scene& scene, const Ray& ray, TriangleId first,
                   std::span<uint8_t> reasons) {
    const Mesh& mesh = scene.mesh_of(first.instance);
    const dmat4& to_world = scene.instances[first.instance].to_world;
    const double front = ray.cull_back ? (is_mirror(to_world) ? -1 : 1) : 0;
    const uint32_t* ids = &mesh.triangles().vertex_ids[size_t{3} * first.triangle];
    HWY_DYNAMIC_DISPATCH(decide_run)
    (view_along(ray, to_world, mesh.bounds), front, mesh.positions, ids, reasons);
}

}  // namespace triscope
#endif
