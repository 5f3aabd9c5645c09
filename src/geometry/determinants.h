#pragma once

#include "geometry/error_bound.h"
#include "geometry/moller_trumbore.h"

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

namespace triscope {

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

/// Whether a ray with this det, which is not zero, meets the triangle's front.
inline bool faces_front(double det, bool mirrored) { return (det > 0) != mirrored; }

/// The determinants in doubles, each with a bound on its error.
inline Determinants<Estimate> estimate(const Ray& ray, const Triangle& v,
                                       Trace* recorder = nullptr) {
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

/// Whether the doubles give the signs of the weights, and ten digits of t, u and v. `at` is their
/// solution either way.
inline bool solve(const Determinants<Estimate>& d, Intersection& at) {
    constexpr double accuracy = 0x1p-33;
    const Estimate w = d.w();
    const double det = d.det.value;
    const double t = d.t.value / det;
    at = {t, 3 * accuracy * std::abs(t), w.value / det, d.u.value / det, d.v.value / det};
    return all(w.error < accuracy * std::abs(det), d.t.error < accuracy * std::abs(d.t.value),
               d.u.has_sign(), d.v.has_sign(), w.has_sign());
}

/// Whether the doubles show weights of opposite signs, which are a miss whatever det is.
inline bool clearly_passes_by(const Determinants<Estimate>& d) {
    return all(std::min(std::min(d.u.most(), d.v.most()), d.w().most()) < 0,
               std::max(std::max(d.u.least(), d.v.least()), d.w().least()) > 0);
}

/// Whether the doubles show that the ray's line passes through the triangle's interior, as they do
/// for nearly every hit. There is no branch, so a loop of these runs in SIMD lanes.
inline bool clearly_crosses(const Determinants<Estimate>& d, Intersection& at) {
    const bool solved = solve(d, at);
    return all(solved, at.w > 0, at.u > 0, at.v > 0);
}

/// Whether a clear crossing is clearly a hit: within the ray's ends, and not culled.
inline bool clearly_counts(const Ray& ray, const Intersection& at) {
    return at.t - at.t_error > ray.tmin && at.t + at.t_error < ray.tmax &&
           (!ray.cull_back || at.front_face);
}

}  // namespace triscope
