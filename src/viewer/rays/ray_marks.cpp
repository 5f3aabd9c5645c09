#include "viewer/rays/ray_marks.h"

namespace triscope {

void mark_ray(Overlay& overlay, const HeldRay& held, const RayMarks& marks) {
    const Ray& ray = held.ray;
    const Rgba color = overlay.palette().ray;
    const double overrun = overlay.world_length(held.end(), 70) / magnitude(ray.direction);
    const double last = std::max(marks.last_t, held.reach + std::abs(overrun));
    const double from = std::clamp(ray.tmin, -last, held.reach);
    const double to = std::clamp(ray.tmax, from, held.reach);

    const Stroke dashed{.color = faded(color, 0.8), .width = 1.25, .dashed = true};
    if (from > 0) overlay.line(ray.origin, ray.at(from), dashed);
    overlay.line(ray.at(to), ray.at(last), dashed);
    overlay.line(ray.at(from), ray.at(to), {.color = color, .width = 2, .halo = true});

    if (marks.handles) {
        overlay.handle(std::string(ray_origin_handle), ray.origin, color,
                       "Drag to move the ray's origin");
        overlay.handle(std::string(ray_end_handle), held.end(), color, "Drag to aim the ray");
    } else {
        overlay.point(ray.origin, color);
    }
    overlay.label(ray.origin, "O", color, held.end());

    // A click's tmin is the near plane, too close to the origin to be worth a mark.
    for (const auto& [name, t] : {std::pair("tmin", ray.tmin), std::pair("tmax", ray.tmax)}) {
        if (std::abs(t) < 0.02 * held.reach || std::abs(t) > last) continue;
        overlay.point(ray.at(t), color, 3);
        overlay.label(ray.at(t), name, color);
    }
}

HeldRay dragged_ray(const HeldRay& held, std::string_view handle, const dvec3& point) {
    if (handle != ray_origin_handle && handle != ray_end_handle) return held;
    HeldRay moved = held;
    if (handle == ray_origin_handle) moved.ray.origin = point;
    const dvec3 span = (handle == ray_end_handle ? point : held.end()) - moved.ray.origin;
    const double length = magnitude(held.ray.direction);
    moved.ray.direction = length * unit(span);
    moved.reach = magnitude(span) / length;
    return ray_fault(moved.ray) || !std::isnormal(moved.reach) ? held : moved;
}

}  // namespace triscope
