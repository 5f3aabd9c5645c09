#include "geometry/predicates.h"

#include "geometry/error_bound.h"
#include "geometry/exact_vector.h"

namespace triscope {
namespace {

/// (V1 − V0) × (V2 − V0), exact before each component is rounded, up to a positive factor.
std::array<Scaled, 3> exact_normal(const Triangle& t) {
    Grid grid(std::max({max_norm(t[0]), max_norm(t[1]), max_norm(t[2])}));
    const GridVector corner = grid(t[0]);
    const auto n = cross(grid(t[1]) - corner, grid(t[2]) - corner);
    if (grid.holds_all())
        return {Scaled{static_cast<double>(n.x)}, Scaled{static_cast<double>(n.y)},
                Scaled{static_cast<double>(n.z)}};

    const DyadicVector v0 = to_dyadic(t[0]);
    const DyadicVector big = cross(to_dyadic(t[1]) - v0, to_dyadic(t[2]) - v0);
    return {big.x.rounded(), big.y.rounded(), big.z.rounded()};
}

/// (V1 − V0) × (V2 − V0) in doubles, if that is right to ten digits.
std::optional<dvec3> rounded_normal(const Triangle& t) {
    const dvec3 e1 = t[1] - t[0];
    const dvec3 e2 = t[2] - t[0];
    const dvec3 normal = glm::cross(e1, e2);
    const double n1 = max_norm(e1);
    const double n2 = max_norm(e2);
    const bool accurate = error_bound_applies(std::min(n1, n2), std::max(n1, n2)) &&
                          max_norm(normal) > 0x1p-16 * n1 * n2;
    return accurate ? std::optional(normal) : std::nullopt;
}

template <class Convert>
int exact_orient3d(const dvec3& a, const dvec3& b, const dvec3& c, const dvec3& d,
                   Convert&& exact) {
    const auto origin = exact(a);
    return dot(exact(d) - origin, cross(exact(b) - origin, exact(c) - origin)).sign();
}

}  // namespace

int orient2d(const dvec2& a, const dvec2& b, const dvec2& c) {
    const double left = (b.x - a.x) * (c.y - a.y);
    const double right = (b.y - a.y) * (c.x - a.x);
    // Each product carries three roundings; the last term covers underflow.
    const double error = 4 * roundoff * (std::abs(left) + std::abs(right)) + 0x1p-1022;
    if (std::abs(left - right) > error) return left > right ? 1 : -1;

    // CAD parts are full of points that share a coordinate.
    if (b == c || ((b.x == a.x || c.y == a.y) && (b.y == a.y || c.x == a.x))) return 0;
    return exact_normal({dvec3(a, 0), dvec3(b, 0), dvec3(c, 0)})[2].sign();
}

int orient3d(const dvec3& a, const dvec3& b, const dvec3& c, const dvec3& d) {
    const dvec3 ab = b - a, ac = c - a, ad = d - a;
    const double volume = glm::dot(ad, glm::cross(ab, ac));
    const double n1 = max_norm(ab), n2 = max_norm(ac), n3 = max_norm(ad);
    if (std::abs(volume) > triple_product_error * n1 * n2 * n3 &&
        error_bound_applies(std::min({n1, n2, n3}), std::max({n1, n2, n3})))
        return volume > 0 ? 1 : -1;

    // CAD parts are full of points that share a coordinate.
    for (int axis = 0; axis < 3; ++axis)
        if (ab[axis] == 0 && ac[axis] == 0 && ad[axis] == 0) return 0;

    Grid grid(std::max({max_norm(a), max_norm(b), max_norm(c), max_norm(d)}));
    const int sign = exact_orient3d(a, b, c, d, grid);
    return grid.holds_all() ? sign : exact_orient3d(a, b, c, d, to_dyadic);
}

bool is_degenerate(const Triangle& triangle) {
    if (rounded_normal(triangle)) return false;
    const auto n = exact_normal(triangle);
    return n[0].sign() == 0 && n[1].sign() == 0 && n[2].sign() == 0;
}

dvec3 unit_normal(const Triangle& triangle) {
    if (const auto normal = rounded_normal(triangle)) return *normal / glm::length(*normal) + 0.0;
    const auto n = exact_normal(triangle);
    Scaled largest{1, std::numeric_limits<int>::min()};
    for (const Scaled& component : n)
        if (component.sign() != 0)
            largest.exponent = std::max(largest.exponent, component.exponent);
    return unit({ratio(n[0], largest), ratio(n[1], largest), ratio(n[2], largest)});
}

}  // namespace triscope
