#pragma once

#include <optional>

#include "geometry/ray.h"
#include "geometry/triangle.h"
#include "geometry/verdict.h"

// The ray-triangle test that decides every pick. Rays must be valid and corners finite.
//
// `mirrored` says that the triangle was placed by a mirroring transform, so that its front is the
// side from which the corners run clockwise. It affects only culling and `front_face`.

namespace triscope {

/// Where a ray meets a triangle: at w·V0 + u·V1 + v·V2 = O + t·D. The numbers are rounded, but a
/// weight is zero only if it is exactly zero.
struct Intersection {
    double t = 0;
    double t_error = 0;  ///< The true t is within this of `t`.
    double w = 0, u = 0, v = 0;
    bool front_face = false;

    dvec3 weights() const { return {w, u, v}; }

    /// 0 in the interior, 1 on an edge, 2 on a vertex.
    int zero_weights() const { return int{w == 0} + int{u == 0} + int{v == 0}; }
};

/// The test's working for one ray and triangle. u, v, w and t are NaN where det is exactly zero,
/// and are given even past the test that failed.
struct Trace {
    Reason reason = Reason::hit;
    dvec3 e1{0}, e2{0}, p{0}, tvec{0}, q{0};
    double det = 0, u = 0, v = 0, w = 0, t = 0;
    bool needed_exact = false;  ///< Whether doubles alone left a sign in doubt.
};

/// Whether the ray meets the triangle. If it does, `at` says where.
bool intersect(const Ray& ray, const Triangle& triangle, bool mirrored, Intersection& at);

inline std::optional<Intersection> intersect(const Ray& ray, const Triangle& triangle,
                                             bool mirrored = false) {
    Intersection at;
    return intersect(ray, triangle, mirrored, at) ? std::optional(at) : std::nullopt;
}

/// The same test, keeping only why it ended.
Reason classify(const Ray& ray, const Triangle& triangle, bool mirrored = false);

/// The same test, keeping all its working.
Trace trace(const Ray& ray, const Triangle& triangle, bool mirrored = false);

/// Whether every corner that carries weight in `a` is a corner of `b`. Then a's point lies on b,
/// which the ray meets only once.
bool lies_on(const Triangle& a, const Intersection& on_a, const Triangle& b);

/// `compare_along` where the bounds on t suffice, and otherwise zero.
inline int compare_bounds(const Intersection& a, const Intersection& b) {
    return int{a.t - a.t_error > b.t + b.t_error} - int{a.t + a.t_error < b.t - b.t_error};
}

/// Compares exactly where one ray meets two triangles: negative if it meets `a` first, zero if it
/// meets both at one point.
int compare_along(const Ray& ray, const Triangle& a, const Intersection& on_a, const Triangle& b,
                  const Intersection& on_b);

}  // namespace triscope
