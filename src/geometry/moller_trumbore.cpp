// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997), with every sign
// certified.
//
// The ray meets the triangle's plane where
//
//     O + t·D = V0 + u·E1 + v·E2,     E1 = V1 − V0,  E2 = V2 − V0.
//
// With T = O − V0 that is one linear system, [−D E1 E2]·(t, u, v) = T. Cramer's rule solves it as
// three determinants over a fourth, and the test needs only their signs. Two triangles that share
// an edge share the determinant for that edge, so with the right signs no ray slips between them.

#include "geometry/moller_trumbore.h"

#include "geometry/error_bound.h"
#include "geometry/exact_vector.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

/// The determinants of Cramer's rule: the solution is (t, u, v) / det.
template <class Number>
struct Determinants {
    Number det, t, u, v;

    Number w() const { return det - u - v; }
};

/// The arithmetic of the test, in doubles or in exact numbers.
template <class Vector>
auto determinants(const Vector& origin, const Vector& direction, const Vector& v0, const Vector& v1,
                  const Vector& v2, Trace* recorder = nullptr) {
    const Vector e1 = v1 - v0;
    const Vector e2 = v2 - v0;
    const Vector tvec = origin - v0;

    // Each determinant is a triple product, and two cross products serve all four.
    const auto p = cross(direction, e2);
    const auto q = cross(tvec, e1);

    if constexpr (std::is_same_v<Vector, dvec3>)
        if (recorder) *recorder = {.e1 = e1, .e2 = e2, .p = p, .tvec = tvec, .q = q};
    return Determinants<decltype(dot(e1, p))>{
        .det = dot(e1, p), .t = dot(e2, q), .u = dot(tvec, p), .v = dot(direction, q)};
}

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

/// The determinants in doubles, each with a bound on its error.
Determinants<Estimate> estimate(const Ray& ray, const Triangle& v, Trace* recorder = nullptr) {
    const auto d = determinants(ray.origin, ray.direction, v[0], v[1], v[2], recorder);
    const double e1 = max_norm(v[1] - v[0]);
    const double e2 = max_norm(v[2] - v[0]);
    const double tvec = max_norm(ray.origin - v[0]);
    const double direction = max_norm(ray.direction);
    const bool bounded = error_bound_applies(std::min(std::min(e1, e2), std::min(tvec, direction)),
                                             std::max(std::max(e1, e2), std::max(tvec, direction)));
    const double factor = bounded ? triple_product_error : std::numeric_limits<double>::quiet_NaN();
    const double p = factor * direction * e2;
    const double q = factor * tvec * e1;
    return {{d.det, e1 * p}, {d.t, e2 * q}, {d.u, tvec * p}, {d.v, direction * q}};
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

/// The solution from doubles, if they give every sign and ten digits of t, u and v.
bool solve(const Determinants<Estimate>& d, Intersection& at) {
    constexpr double accuracy = 0x1p-33;
    const Estimate w = d.w();
    if (!(w.error < accuracy * std::abs(d.det.value) &&
          d.t.error < accuracy * std::abs(d.t.value) && d.u.sign() && d.v.sign() && w.sign()))
        return false;
    const double det = d.det.value;
    const double t = d.t.value / det;
    at = {t, 3 * accuracy * std::abs(t), w.value / det, d.u.value / det, d.v.value / det};
    return true;
}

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
    const int front_side = mirrored ? -1 : 1;
    const int culled_side = ray.cull_back ? -front_side : 0;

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
    at.front_face = outcome.det.sign() == front_side;
    return outcome;
}

/// det is zero both for a ray along the plane and for a triangle that has no plane.
Reason name_zero_det(Reason reason, const Triangle& triangle) {
    return reason == Reason::parallel && is_degenerate(triangle) ? Reason::degenerate : reason;
}

/// Whether every corner that carries weight in `a` is a corner of `b`. Then a's point lies on b,
/// which the ray meets only once.
bool lies_on(const Triangle& a, const Intersection& on_a, const Triangle& b) {
    for (int k = 0; k < 3; ++k)
        if (on_a.weights()[k] != 0 && a[k] != b[0] && a[k] != b[1] && a[k] != b[2]) return false;
    return true;
}

}  // namespace

[[gnu::flatten]] bool intersect(const Ray& ray, const Triangle& triangle, bool mirrored,
                                Intersection& at) {
    // Weights of opposite signs are a miss whatever det is, and here the reason does not matter.
    const auto d = estimate(ray, triangle);
    if (std::min({d.u.most(), d.v.most(), d.w().most()}) < 0 &&
        std::max({d.u.least(), d.v.least(), d.w().least()}) > 0)
        return false;

    return run_test(ray, triangle, d, mirrored, at).reason == Reason::hit;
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

int compare_along(const Ray& ray, const Triangle& a, const Intersection& on_a, const Triangle& b,
                  const Intersection& on_b) {
    if (on_a.t + on_a.t_error < on_b.t - on_b.t_error) return -1;
    if (on_a.t - on_a.t_error > on_b.t + on_b.t_error) return 1;
    if (lies_on(a, on_a, b)) return 0;
    const auto da = in_dyadics(ray, a);
    const auto db = in_dyadics(ray, b);
    return (da.t * db.det - db.t * da.det).sign() * da.det.sign() * db.det.sign();
}

}  // namespace triscope
