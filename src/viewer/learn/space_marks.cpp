#include <fmt/core.h>

#include "learn/words.h"
#include "viewer/learn/figure_cameras.h"
#include "viewer/learn/figure_marks.h"
#include "viewer/rays/ray_marks.h"

namespace triscope::learn {
namespace {

/// Dots at multiples of the tip's t, from the origin to P.
void mark_ticks(Overlay& overlay, const Figure& figure, double t) {
    const double stride = std::copysign(tip_t(figure), t);
    for (int i = 1; i <= 8 && i * std::abs(stride) < 0.97 * std::abs(t); ++i) {
        overlay.point(figure.ray.at(i * stride), overlay.palette().ray, 3);
        overlay.label(figure.ray.at(i * stride), "t = " + prose_number(i * stride),
                      overlay.palette().muted);
    }
}

/// Dashes from the origin straight to the plane, so that its height can be seen.
void mark_height(Overlay& overlay, const Figure& figure) {
    const dvec3 normal = front_normal(figure);
    const dvec3& origin = figure.ray.origin;
    const dvec3 foot = origin - normal * glm::dot(origin - figure.triangle()[0], normal);
    const Rgba color = faded(overlay.palette().muted, 0.6);
    if (normal == dvec3(0)) return;
    overlay.line(origin, foot, {.color = color, .width = 1, .dashed = true});
    overlay.point(foot, color, 2);
}

void mark_figure_ray(Overlay& overlay, const Look& look) {
    const Figure& figure = look.figure;
    const Ray& ray = figure.ray;
    const Palette& palette = overlay.palette();
    const double tip = tip_t(figure);
    const double t = figure.is_sample() ? 0 : trace(figure.test()).t;
    const auto nearest = figure.picker->nearest(ray);
    const double across = figure_size(figure) / magnitude(ray.direction);
    const double reach = nearest && nearest->t > 0
                             ? nearest->t
                             : (t > 0 ? t : (figure.is_sample() ? 2 : 0.7) * across);

    if (!figure.is_sample()) mark_height(overlay, figure);
    if (t < 0 && look.views[View::point])
        overlay.line(ray.origin, ray.at(t),
                     {.color = faded(palette.ray, 0.8), .width = 1.25, .dashed = true});
    mark_ray(overlay, {ray, reach}, {.handles = false, .last_t = t > 0 ? 1.1 * t : 0});
    overlay.arrow(ray.origin, ray.at(tip), {.color = palette.ray, .width = 3.5, .halo = true});
    if (tip == 1) {
        const dvec3 side = glm::cross(overlay.camera().axes().back, ray.direction);
        overlay.label(ray.at(0.5), "D", palette.ray, ray.at(0.5) + side);
    }
    if (look.views[View::ticks] && std::isfinite(t) && !figure.is_sample()) {
        overlay.label(ray.at(t), "t = " + prose_number(t), palette.text, ray.origin);
        mark_ticks(overlay, figure, t);
    }
    if (!look.movable) return;
    overlay.handle("origin", ray.origin, palette.ray, "Drag to move the ray");
    overlay.handle("tip", ray.at(tip), palette.ray, "Drag to change D");
}

void mark_normals(Overlay& overlay, const Look& look) {
    const Figure& figure = look.figure;
    const Palette& palette = overlay.palette();
    const double length = 0.3 * figure_size(figure);
    const auto normals = corner_normals(figure);
    for (int k = 0; k < 3; ++k) {
        const dvec3 corner = figure.triangle()[k];
        const dvec3 tip = corner + length * normals[k];
        overlay.arrow(corner, tip, {.color = palette.corners[k], .width = 2, .halo = true});
        overlay.label(tip, fmt::format("N{}", k), palette.corners[k], corner);
    }
    const auto weights = figure.weights();
    if (!weights || !look.views[View::point]) return;
    const dvec3 point = interpolate(figure.triangle(), *weights);
    const dvec3 blend = interpolate(normals, *weights);
    overlay.arrow(point, point + length * unit(blend),
                  {.color = faded(palette.normal, 0.6), .width = 1.25});
    overlay.arrow(point, point + length * blend,
                  {.color = palette.normal, .width = 3, .halo = true});
    overlay.label(point + length * blend, "length " + prose_number(magnitude(blend)),
                  palette.normal);
}

}  // namespace

void mark_space(Overlay& overlay, const Look& look) {
    const Figure& figure = look.figure;
    for (size_t i = 0; figure.triangles.size() > 1 && i < figure.triangles.size(); ++i) {
        const Triangle& triangle = figure.triangles[i];
        if (i != figure.studied) overlay.outline(triangle, {overlay.palette().muted, 1.25});
        overlay.label(interpolate(triangle, {0.15, 0.7, 0.15}), fmt::format("triangle {}", i),
                      overlay.palette().text);
    }
    if (look.views[View::normal] && !figure.is_sample()) mark_normals(overlay, look);
    if (look.views[View::ray]) mark_figure_ray(overlay, look);
}

}  // namespace triscope::learn
