#include "viewer/overlay.h"

#include "viewer/clip.h"

namespace triscope {

Overlay::Overlay(const Camera& camera, const Palette& palette, double scale)
    : camera_(camera), palette_(&palette), scale_(scale) {
    drawing_.size = dvec2(camera.size) / scale;
}

std::optional<dvec2> Overlay::project(const dvec3& at) const {
    const auto pixel = is_finite(at) ? triscope::project(camera_, at) : std::nullopt;
    return pixel ? std::optional(*pixel / scale_) : std::nullopt;
}

double Overlay::world_length(const dvec3& at, double points) const {
    return std::abs(camera_.pixel_length(at)) * points * scale_;
}

void Overlay::point(const dvec3& at, Rgba color, double radius) {
    if (const auto center = project(at)) drawing_.dot(*center, color, radius);
}

void Overlay::line(const dvec3& from, const dvec3& to, Stroke stroke) {
    if (!is_finite(from) || !is_finite(to)) return;
    const auto ends = project_segment(camera_, from, to);
    if (!ends) return;
    const auto tip = project(to);
    stroke.arrow = stroke.arrow && tip && glm::distance(*tip, (*ends)[1] / scale_) < 1;
    drawing_.line((*ends)[0] / scale_, (*ends)[1] / scale_, stroke);
}

void Overlay::arrow(const dvec3& from, const dvec3& to, Stroke stroke) {
    stroke.arrow = true;
    line(from, to, stroke);
}

void Overlay::outline(std::span<const dvec3> corners, Stroke stroke) {
    if (stroke.halo) {
        // Every halo goes first, so that none cuts into the line before it.
        const Rgba rim = faded(palette_->plate, 0.7 * stroke.color.a / 255);
        if (!stroke.dashed) outline(corners, {rim, stroke.width + 2});
        stroke.halo = stroke.dashed;
    }
    for (size_t i = 0; i < corners.size(); ++i)
        line(corners[i], corners[(i + 1) % corners.size()], stroke);
}

void Overlay::polygon(std::span<const dvec3> corners, Rgba fill) {
    const double near = std::max(2 * near_depth(camera_), 1e-9 * camera_.distance());
    const auto in_front = [&](const dvec3& p) { return camera_.depth_of(p) - near; };
    std::vector<dvec2> points;
    for (const dvec3& corner : clip<dvec3>({corners.begin(), corners.end()}, true, in_front))
        if (const auto point = project(corner)) points.push_back(*point);
    if (points.size() >= 3) drawing_.polygon(std::move(points), fill);
}

void Overlay::box(const Box& box, Stroke stroke, const dmat4& to_world) {
    if (box.empty()) return;
    for (int corner = 0; corner < 8; ++corner)
        for (const int bit : {1, 2, 4})
            if (!(corner & bit))
                line(transform_point(to_world, box.corner(corner)),
                     transform_point(to_world, box.corner(corner | bit)), stroke);
}

void Overlay::label(const dvec3& at, std::string text, Rgba color,
                    const std::optional<dvec3>& away_from) {
    const auto anchor = project(at);
    if (!anchor) return;
    const auto from = away_from ? project(*away_from) : std::nullopt;
    const dvec2 away = from && *from != *anchor ? *anchor - *from : dvec2(1, -1);
    drawing_.label(*anchor, std::move(text), color, away);
}

void Overlay::handle(std::string name, const dvec3& at, Rgba color, std::string tooltip) {
    const auto center = project(at);
    if (!center) return;
    drawing_.dot(*center, color, 4, true);
    handles_.push_back({std::move(name), std::move(tooltip), at, *center * scale_});
}

const Overlay::Handle* Overlay::handle_at(const dvec2& pixel) const {
    const Handle* nearest = nullptr;
    double reach = 13 * scale_;
    for (const Handle& handle : handles_) {
        const double distance = glm::distance(handle.pixel, pixel);
        if (!(distance <= reach)) continue;
        reach = distance;
        nearest = &handle;
    }
    return nearest;
}

}  // namespace triscope
