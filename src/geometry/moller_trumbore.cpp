// The tests of Möller and Trumbore, on the determinants that determinants.h derives. Doubles decide
// where their error bounds allow it, and exact numbers elsewhere.

#include "geometry/moller_trumbore.h"

#include "geometry/determinants.h"
#include "geometry/exact_vector.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

/// The det, u and v tests. Dividing by det keeps or flips a sign, so nothing is divided.
template <class Number, class Sign>
Reason test_signs(const Determinants<Number>& d, int culled_side, const Sign& sign) {
    // det = −D·(E1 × E2): zero along the plane, positive towards the counter-clockwise side.
    const int side = sign(d.det);
    if (side == 0) return Reason::parallel;
    if (side == culled_side) return Reason::backface;

    // 0 ≤ u ≤ 1 is a strip of the plane, between the line V0V2 and its parallel through V1.
    if (sign(d.u) == -side) return Reason::u_below_0;
    if (sign(d.det - d.u) == -side) return Reason::u_above_1;

    // v ≥ 0 and u + v ≤ 1 cut the triangle out of that strip.
    if (sign(d.v) == -side) return Reason::v_below_0;
    if (sign(d.w()) == -side) return Reason::sum_above_1;
    return Reason::hit;
}

template <class Convert>
auto exactly(const Ray& ray, const Triangle& v, Convert&& point, Convert&& direction) {
    return determinants(point(ray.origin), direction(ray.direction), point(v[0]), point(v[1]),
                        point(v[2]));
}

[[gnu::noinline]] Determinants<Dyadic> in_dyadics(const Ray& ray, const Triangle& triangle) {
    return exactly(ray, triangle, to_dyadic, to_dyadic);
}

/// How the tests ended, and det if the solution was worked out.
struct Outcome {
    Reason reason = Reason::hit;
    Scaled det;
};

/// The tests and the solution from exact determinants, whose points were in units of
/// 2^point_exponent and whose direction was in units of 2^direction_exponent.
template <class Number>
Outcome decide(const Determinants<Number>& d, int culled_side, bool always_solve, Intersection& at,
               int point_exponent = 0, int direction_exponent = 0) {
    Outcome outcome{test_signs(d, culled_side, [](const Number& n) { return n.sign(); })};
    if (outcome.reason != Reason::hit && !always_solve) return outcome;

    const Scaled det = d.det.rounded();
    outcome.det = {det.mantissa, det.exponent + 2 * point_exponent + direction_exponent};
    if (det.sign() == 0) return outcome;
    Scaled t_numerator = d.t.rounded();
    t_numerator.exponent += point_exponent - direction_exponent;
    const double t = ratio(t_numerator, det);
    const double t_error = t == 0 ? 0 : 16 * roundoff * std::abs(t) + 0x1p-1022;
    at = {t, t_error, ratio(d.w().rounded(), det), ratio(d.u.rounded(), det),
          ratio(d.v.rounded(), det)};
    return outcome;
}

[[gnu::noinline]] Outcome decide_exactly(const Ray& ray, const Triangle& v, int culled_side,
                                         bool always_solve, Intersection& at) {
    Grid points(std::max({max_norm(ray.origin), max_norm(v[0]), max_norm(v[1]), max_norm(v[2])}));
    Grid directions(max_norm(ray.direction));
    const auto d = exactly(ray, v, points, directions);
    if (points.holds_all() && directions.holds_all())
        return decide(d, culled_side, always_solve, at, points.exponent(), directions.exponent());
    return decide(in_dyadics(ray, v), culled_side, always_solve, at);
}

/// The sign of t − limit.
int compare_t(const Ray& ray, const Triangle& triangle, const Intersection& at, double limit) {
    if (at.t - at.t_error > limit) return 1;
    if (at.t + at.t_error < limit) return -1;
    if (at.t_error == 0) return 0;
    if (std::isinf(limit)) return limit > 0 ? -1 : 1;
    const auto d = in_dyadics(ray, triangle);
    return (d.t - Dyadic(limit) * d.det).sign() * d.det.sign();
}

/// The whole test: the estimates first, and exact numbers only where those leave doubt.
Outcome run_test(const Ray& ray, const Triangle& triangle, const Determinants<Estimate>& d,
                 bool mirrored, Intersection& at, Trace* recorder = nullptr) {
    const int back_side = faces_front(1, mirrored) ? -1 : 1;
    const int culled_side = ray.cull_back ? back_side : 0;

    bool doubt = false;
    Outcome outcome{test_signs(d, culled_side, [&](const Estimate& n) {
        doubt |= n.sign() == 0;
        return n.sign();
    })};
    if (recorder) recorder->needed_exact = doubt;
    if (!doubt && outcome.reason != Reason::hit && !recorder) return outcome;
    outcome.det = {d.det.value};
    if (doubt || !solve(d, at))
        outcome = decide_exactly(ray, triangle, culled_side, recorder != nullptr, at);
    if (outcome.reason != Reason::hit) return outcome;

    // The line meets the triangle. The t test asks whether the ray's part of the line does.
    if (compare_t(ray, triangle, at, ray.tmin) < 0)
        outcome.reason = Reason::before_tmin;
    else if (compare_t(ray, triangle, at, ray.tmax) > 0)
        outcome.reason = Reason::beyond_tmax;
    else
        at.t = std::clamp(at.t, ray.tmin, ray.tmax);
    at.front_face = faces_front(outcome.det.mantissa, mirrored);
    return outcome;
}

/// det is zero both for a ray along the plane and for a triangle that has no plane.
Reason name_zero_det(Reason reason, const Triangle& triangle) {
    return reason == Reason::parallel && is_degenerate(triangle) ? Reason::degenerate : reason;
}

}  // namespace

[[gnu::flatten]] bool intersect(const Ray& ray, const Triangle& triangle, bool mirrored,
                                Intersection& at) {
    const auto d = estimate(ray, triangle);
    if (clearly_passes_by(d)) return false;
    const bool crosses = clearly_crosses(d, at);
    at.front_face = faces_front(d.det.value, mirrored);
    return (crosses && clearly_counts(ray, at)) ||
           run_test(ray, triangle, d, mirrored, at).reason == Reason::hit;
}

[[gnu::flatten]] Reason classify(const Ray& ray, const Triangle& triangle, bool mirrored) {
    Intersection at;
    return name_zero_det(run_test(ray, triangle, estimate(ray, triangle), mirrored, at).reason,
                         triangle);
}

Trace trace(const Ray& ray, const Triangle& triangle, bool mirrored) {
    Trace working;
    Intersection at;
    const Outcome outcome =
        run_test(ray, triangle, estimate(ray, triangle, &working), mirrored, at, &working);
    const auto solved = [&](double value) {
        return outcome.det.sign() != 0 ? value : std::numeric_limits<double>::quiet_NaN();
    };
    working.reason = name_zero_det(outcome.reason, triangle);
    working.det = ratio(outcome.det);
    working.u = solved(at.u);
    working.v = solved(at.v);
    working.w = solved(at.w);
    working.t = solved(at.t);
    return working;
}

bool lies_on(const Triangle& a, const Intersection& on_a, const Triangle& b) {
    for (int k = 0; k < 3; ++k)
        if (on_a.weights()[k] != 0 && a[k] != b[0] && a[k] != b[1] && a[k] != b[2]) return false;
    return true;
}

int compare_along(const Ray& ray, const Triangle& a, const Intersection& on_a, const Triangle& b,
                  const Intersection& on_b) {
    if (const int order = compare_bounds(on_a, on_b)) return order;
    if (lies_on(a, on_a, b)) return 0;
    const auto da = in_dyadics(ray, a);
    const auto db = in_dyadics(ray, b);
    return (da.t * db.det - db.t * da.det).sign() * da.det.sign() * db.det.sign();
}

}  // namespace triscope
