#pragma once

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <limits>

namespace triscope {

using glm::dmat3;
using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// `&&` without its branches, which would keep a loop out of SIMD lanes.
template <class... Bools>
constexpr bool all(Bools... conditions) {
    return (conditions & ...);
}

inline bool is_finite(const dvec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// The largest magnitude among the components.
inline double max_norm(const dvec3& v) {
    return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
}

/// Length, without overflow or underflow at any scale.
inline double magnitude(const dvec3& v) { return std::hypot(v.x, v.y, v.z); }

/// The unit vector along `v` at any scale; zero if `v` is zero or not finite.
inline dvec3 unit(const dvec3& v) {
    const double largest = max_norm(v);
    return largest > 0 && is_finite(v) ? glm::normalize(v / largest) : dvec3(0);
}

/// The angle between two vectors in radians, accurate near 0 and π too.
inline double angle_between(const dvec3& a, const dvec3& b) {
    const dvec3 x = unit(a);
    const dvec3 y = unit(b);
    return std::atan2(magnitude(glm::cross(x, y)), glm::dot(x, y));
}

/// The one formula that places a point in the world, so that all code sees the same doubles.
inline dvec3 transform_point(const dmat4& m, const dvec3& p) {
    return dvec3(m[0]) * p.x + dvec3(m[1]) * p.y + dvec3(m[2]) * p.z + dvec3(m[3]);
}

/// Whether `m` turns a right-handed frame into a left-handed one.
inline bool is_mirror(const dmat4& m) {
    const dvec3 across = glm::cross(dvec3(m[1]), dvec3(m[2]));
    const double volume = glm::dot(dvec3(m[0]), across);
    if (std::isnormal(volume) && max_norm(across) > 0x1p-900) return volume < 0;
    return glm::dot(unit(m[0]), glm::cross(unit(m[1]), unit(m[2]))) < 0;
}

/// The matrix that carries normals through `m`, up to a positive factor: the inverse transpose,
/// written with cofactors so that it also exists when `m` flattens the mesh.
inline dmat3 normal_matrix(const dmat4& m) {
    const dmat3 a = dmat3(m) / std::max({max_norm(m[0]), max_norm(m[1]), max_norm(m[2])});
    const dmat3 cofactors(glm::cross(a[1], a[2]), glm::cross(a[2], a[0]), glm::cross(a[0], a[1]));
    return is_mirror(m) ? -cofactors : cofactors;
}

}  // namespace triscope
