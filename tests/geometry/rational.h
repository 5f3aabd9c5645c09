#pragma once

#include <gmpxx.h>

#include "geometry/ray.h"
#include "geometry/triangle.h"
#include "geometry/verdict.h"

// The oracle: geometry in GMP's rationals, by way of the triangle's plane rather than
// Möller-Trumbore.

namespace triscope {

using Rationals = std::array<mpq_class, 3>;

inline Rationals rational(const dvec3& v) { return {v.x, v.y, v.z}; }

inline Rationals rational_difference(const dvec3& a, const dvec3& b) {
    return {mpq_class(a.x) - b.x, mpq_class(a.y) - b.y, mpq_class(a.z) - b.z};
}

inline Rationals rational_cross(const Rationals& a, const Rationals& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline mpq_class rational_dot(const Rationals& a, const Rationals& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline Rationals rational_normal(const Triangle& t) {
    return rational_cross(rational_difference(t[1], t[0]), rational_difference(t[2], t[0]));
}

struct RationalAnswer {
    Reason reason;
    mpq_class t, u, v;
    bool front_face = false;
};

inline RationalAnswer rational_answer(const Ray& ray, const Triangle& triangle) {
    const Rationals normal = rational_normal(triangle);
    const mpq_class size = rational_dot(normal, normal);
    const mpq_class slope = rational_dot(normal, rational(ray.direction));
    if (size == 0) return {Reason::degenerate};
    if (slope == 0) return {Reason::parallel};
    if (ray.cull_back && slope > 0) return {Reason::backface};

    Rationals from_v0 = rational_difference(ray.origin, triangle[0]);
    const mpq_class t = -rational_dot(normal, from_v0) / slope;
    for (int k = 0; k < 3; ++k) from_v0[k] += t * ray.direction[k];
    const Rationals e1 = rational_difference(triangle[1], triangle[0]);
    const Rationals e2 = rational_difference(triangle[2], triangle[0]);
    const mpq_class u = rational_dot(normal, rational_cross(from_v0, e2)) / size;
    const mpq_class v = rational_dot(normal, rational_cross(e1, from_v0)) / size;

    Reason reason = Reason::hit;
    if (std::isfinite(ray.tmax) && t > ray.tmax) reason = Reason::beyond_tmax;
    if (std::isfinite(ray.tmin) && t < ray.tmin) reason = Reason::before_tmin;
    if (u + v > 1) reason = Reason::sum_above_1;
    if (v < 0) reason = Reason::v_below_0;
    if (u > 1) reason = Reason::u_above_1;
    if (u < 0) reason = Reason::u_below_0;
    return {reason, t, u, v, slope < 0};
}

}  // namespace triscope
