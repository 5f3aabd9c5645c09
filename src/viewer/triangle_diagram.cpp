#include "viewer/triangle_diagram.h"

namespace triscope {

FlatTriangle fit_triangle(const Triangle& triangle, dvec2 size, double least_height) {
    const auto edge = [&](int k) { return triangle[(k + 1) % 3] - triangle[k]; };
    int first = 0;
    for (int k = 1; k < 3; ++k)
        if (magnitude(edge(k)) > magnitude(edge(first))) first = k;

    // The apex, in units of the base.
    const double base = magnitude(edge(first));
    const dvec3 side = -edge((first + 2) % 3) / base;
    const dvec3 along = unit(edge(first));
    dvec2 apex(glm::dot(side, along), magnitude(glm::cross(side, along)));
    if (!is_finite(dvec3(apex, 0))) apex = {0.5, 0};
    apex.y = std::max(apex.y, least_height);

    const dvec2 room = glm::max(size - dvec2(56, 52), 1.0);
    const double length = std::min(room.x, room.y / std::max(apex.y, 1e-3));
    const dvec2 origin = (size + length * dvec2(-1, apex.y)) / 2.0;
    FlatTriangle flat{};
    flat[first] = origin;
    flat[(first + 1) % 3] = origin + dvec2(length, 0);
    flat[(first + 2) % 3] = origin + length * dvec2(apex.x, -apex.y);
    return flat;
}

void draw_triangle(Drawing& drawing, const TriangleDiagram& diagram, const Palette& palette) {
    const FlatTriangle& corners = diagram.corners;
    const dvec2 centroid = interpolate(corners, dvec3(1.0 / 3));
    const dvec2 point = interpolate(corners, diagram.weights.value_or(dvec3(0)));
    if (diagram.weights) {
        for (int k = 0; k < 3; ++k) {
            const std::vector<dvec2> part = {point, corners[(k + 1) % 3], corners[(k + 2) % 3]};
            const bool negative = (*diagram.weights)[k] < 0;
            drawing.polygon(part, faded(palette.corners[k], negative ? 0.14 : 0.34));
            if (negative) drawing.outline(part, {palette.corners[k], 1.5, true});
        }
        for (const dvec2& corner : corners) drawing.line(point, corner, {palette.muted, 1});
    } else {
        drawing.polygon({corners.begin(), corners.end()}, faded(palette.muted, 0.16));
    }
    drawing.outline({corners.begin(), corners.end()}, {palette.text, 1.25});
    for (int k = 0; k < 3; ++k) {
        drawing.dot(corners[k], palette.corners[k], 4.5, diagram.draggable);
        const dvec2 away(0, corners[k].y > centroid.y ? 1 : -1);
        drawing.label(corners[k], diagram.names[k], palette.corners[k], away, false);
    }
    if (!diagram.weights) return;

    drawing.dot(point, palette.hit, 3.5, diagram.draggable);
    for (int k = 0; k < 3; ++k) {
        // A part is named only if its name fits inside it.
        const dvec2 a = corners[(k + 1) % 3] - point;
        const dvec2 b = corners[(k + 2) % 3] - point;
        if (std::abs(a.x * b.y - a.y * b.x) > 18 * glm::distance(a, b))
            drawing.label(point + (a + b) / 3.0, {"wuv"[k]}, palette.text, dvec2(0), false);
    }
}

}  // namespace triscope
