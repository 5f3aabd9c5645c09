#include "check/facet.h"

#include <bit>
#include <vector>

#include "geometry/axis.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

constexpr std::array<int, 3> corner_after{1, 2, 0}, corner_before{2, 0, 1};

/// A facet as seen along its axis, where it hides no part of itself.
class Outline {
public:
    explicit Outline(const Facet& facet)
        : aspect_(facet.aspect),
          corners_{flat(facet.corners[0]), flat(facet.corners[1]), flat(facet.corners[2])} {}

    dvec2 flat(const dvec3& point) const { return seen_along(aspect_.axis, point); }

    /// Whether a point is seen strictly outside the edge that starts at corner k.
    bool outside(int k, const dvec3& point) const {
        return orient2d(corners_[k], corners_[corner_after[k]], flat(point)) == -aspect_.turn;
    }

    /// Convex shapes in a plane are apart just if the line of an edge parts them.
    bool meets_segment(const dvec3& p, const dvec3& q) const {
        int sides = 0;
        for (int k = 0; k < 3; ++k) {
            if (outside(k, p) && outside(k, q)) return false;
            sides += orient2d(flat(p), flat(q), corners_[k]);
        }
        return std::abs(sides) < 3;
    }

private:
    Aspect aspect_;
    std::array<dvec2, 3> corners_;
};

int side_of(const Facet& facet, const dvec3& point) {
    return orient3d(facet.corners[0], facet.corners[1], facet.corners[2], point);
}

/// `p_side` and `q_side` are the ends' `side_of`.
bool segment_meets(const Facet& facet, const dvec3& p, const dvec3& q, int p_side, int q_side) {
    if (p_side == q_side) return p_side == 0 && Outline(facet).meets_segment(p, q);
    // The segment reaches the plane at one point, which is inside if the line passes no two edges
    // on opposite hands.
    bool left = false, right = false;
    for (int k = 0; k < 3; ++k) {
        const int hand = orient3d(p, q, facet.corners[k], facet.corners[corner_after[k]]);
        left |= hand > 0;
        right |= hand < 0;
    }
    return !(left && right);
}

using Sides = std::array<int, 3>;

Sides sides_of(const Facet& facet, const Triangle& t) {
    return {side_of(facet, t[0]), side_of(facet, t[1]), side_of(facet, t[2])};
}

/// `sides` are the `sides_of` the corners of `t`.
bool an_edge_meets(const Facet& facet, const Triangle& t, const Sides& sides) {
    for (int k = 0; k < 3; ++k)
        if (segment_meets(facet, t[k], t[corner_after[k]], sides[k], sides[corner_after[k]]))
            return true;
    return false;
}

/// Whether `other` is seen wholly outside an edge of `facet`.
bool seen_apart(const Facet& facet, const Triangle& other) {
    const Outline outline(facet);
    for (int k = 0; k < 3; ++k)
        if (outline.outside(k, other[0]) && outline.outside(k, other[1]) &&
            outline.outside(k, other[2]))
            return true;
    return false;
}

/// For facets that share no corner.
bool meet_anywhere(const Facet& a, const Facet& b) {
    const auto on_one_side = [](const Sides& s) { return std::abs(s[0] + s[1] + s[2]) == 3; };
    const Sides of_b = sides_of(a, b.corners);
    if (on_one_side(of_b)) return false;
    // In one plane, they are apart just if the line of an edge parts them.
    if (of_b == Sides{}) return !seen_apart(a, b.corners) && !seen_apart(b, a.corners);
    const Sides of_a = sides_of(b, a.corners);
    if (on_one_side(of_a)) return false;
    return an_edge_meets(a, b.corners, of_b) || an_edge_meets(b, a.corners, of_a);
}

/// Whether p and q are both seen outside one of the edges at corner k.
bool seen_apart_at(const Facet& facet, int k, const dvec3& p, const dvec3& q) {
    const Outline outline(facet);
    return (outline.outside(k, p) && outline.outside(k, q)) ||
           (outline.outside(corner_before[k], p) && outline.outside(corner_before[k], q));
}

/// For facets that share only corner i of `a`, which is corner j of `b`. A line of common points
/// from that corner ends on the far edge of one of them.
bool meet_beyond_corner(const Facet& a, int i, const Facet& b, int j) {
    const dvec3 &a1 = a.corners[corner_after[i]], &a2 = a.corners[corner_before[i]];
    const dvec3 &b1 = b.corners[corner_after[j]], &b2 = b.corners[corner_before[j]];
    if (seen_apart_at(a, i, b1, b2) || seen_apart_at(b, j, a1, a2)) return false;
    return segment_meets(a, b1, b2, side_of(a, b1), side_of(a, b2)) ||
           segment_meets(b, a1, a2, side_of(b, a1), side_of(b, a2));
}

/// The part of a convex polygon where `height` is at least −slack.
template <class Height>
std::vector<dvec3> clipped(const std::vector<dvec3>& polygon, const Height& height) {
    constexpr double slack = 0x1p-40;
    std::vector<dvec3> kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const dvec3 &p = polygon[i], &q = polygon[(i + 1) % polygon.size()];
        const double from = height(p) + slack, to = height(q) + slack;
        if (from >= 0) kept.push_back(p);
        if ((from >= 0) != (to >= 0)) kept.push_back(glm::mix(p, q, from / (from - to)));
    }
    return kept.empty() ? polygon : kept;
}

}  // namespace

int turn_along(int axis, const Triangle& t) {
    return orient2d(seen_along(axis, t[0]), seen_along(axis, t[1]), seen_along(axis, t[2]));
}

Aspect aspect_of(const Triangle& t) {
    // The rounded normal only says which axis to try first.
    const int first = longest_axis(glm::cross(t[1] - t[0], t[2] - t[0]));
    for (const int axis : {first, corner_after[first], corner_before[first]}) {
        const int turn = turn_along(axis, t);
        if (turn != 0) return {static_cast<int8_t>(axis), static_cast<int8_t>(turn)};
    }
    return {0, 0};
}

bool facets_meet(const Facet& a, const Facet& b) {
    const unsigned in_a = shared_corners(a.places, b.places);
    if (in_a == 0) return meet_anywhere(a, b);
    if (in_a == 7) return true;
    const unsigned in_b = shared_corners(b.places, a.places);
    if ((in_a & (in_a - 1)) == 0)
        return meet_beyond_corner(a, std::countr_zero(in_a), b, std::countr_zero(in_b));
    // Across a shared edge they overlap only if folded flat onto one another.
    const dvec3& tip = b.corners[std::countr_one(in_b)];
    return !Outline(a).outside(corner_after[std::countr_one(in_a)], tip) && side_of(a, tip) == 0;
}

dvec3 meeting_point(const Facet& a, const Facet& b) {
    // Cut `b` down to the plane of `a`, then to the inside of its edges, at a size near 1.
    Box box = bounds(a.corners);
    box.extend(bounds(b.corners));
    const double size = max_norm(box.size());
    const auto local = [&](const dvec3& p) { return (p - a.corners[0]) / size; };
    std::vector part{local(b.corners[0]), local(b.corners[1]), local(b.corners[2])};
    const dvec3 normal = unit_normal(a.corners);
    for (const double side : {1.0, -1.0})
        part = clipped(part, [&](const dvec3& p) { return side * glm::dot(normal, p); });
    for (int k = 0; k < 3; ++k) {
        const dvec3 inwards =
            unit(glm::cross(normal, unit(a.corners[corner_after[k]] - a.corners[k])));
        part = clipped(part,
                       [&](const dvec3& p) { return glm::dot(inwards, p - local(a.corners[k])); });
    }
    // The edges of a needle are too nearly parallel to cut at its ends, which its box does.
    const dvec3 low = local(bounds(a.corners).min), high = local(bounds(a.corners).max);
    for (int k = 0; k < 3; ++k) {
        part = clipped(part, [&](const dvec3& p) { return p[k] - low[k]; });
        part = clipped(part, [&](const dvec3& p) { return high[k] - p[k]; });
    }
    dvec3 mean(0);
    for (const dvec3& p : part) mean += p / static_cast<double>(part.size());
    return a.corners[0] + mean * size;
}

}  // namespace triscope
