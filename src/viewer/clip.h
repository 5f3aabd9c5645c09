#pragma once

#include <vector>

namespace triscope {

/// The part of a convex polygon, or of a segment if not `closed`, where the affine function
/// `inside` is not negative (Sutherland and Hodgman, 1974).
template <class Point, class Function>
std::vector<Point> clip(const std::vector<Point>& points, bool closed, const Function& inside) {
    std::vector<Point> kept;
    for (size_t i = 0; i < points.size(); ++i) {
        const Point& p = points[i];
        const Point& q = points[(i + 1) % points.size()];
        const double a = inside(p);
        const double b = inside(q);
        if (a >= 0) kept.push_back(p);
        if ((a >= 0) == (b >= 0) || (!closed && i + 1 == points.size())) continue;
        // From the end that is kept, which is the nearer and so the more accurate.
        kept.push_back(a >= 0 ? p + (q - p) * (a / (a - b)) : q + (p - q) * (b / (b - a)));
    }
    return kept;
}

}  // namespace triscope
