#include "pick/camera.h"

namespace triscope {
namespace {

constexpr double near_fraction = 1e-4;

/// From the view's axis to the point at `depth` that shows at `pixel`.
dvec3 sideways(const Camera& camera, const CameraAxes& axes, const dvec2& pixel, double depth) {
    const dvec2 size = camera.size;
    const dvec2 offset = (pixel - 0.5 * size) / size.y * camera.height_at(depth);
    return offset.x * axes.right - offset.y * axes.up;
}

}  // namespace

CameraAxes Camera::axes() const {
    const dvec3 back = unit(eye - target);
    const dvec3 right = unit(glm::cross(unit(up), back));
    return {right, glm::cross(back, right), back};
}

double Camera::height_at(double depth) const {
    return ortho_height ? *ortho_height : 2 * depth * std::tan(glm::radians(fov) / 2);
}

const char* camera_fault(const Camera& camera) {
    if (!is_finite(camera.eye - camera.target)) return "the eye and the target must be finite";
    if (camera.eye == camera.target) return "the eye and the target are the same point";
    if (unit(camera.up) == dvec3(0)) return "the up vector must be finite and not zero";
    // Within rounding of the line of sight, the up vector no longer says which way is up.
    const double sine = magnitude(glm::cross(unit(camera.up), unit(camera.eye - camera.target)));
    if (sine < 1e-12) return "the up vector lies along the line of sight";
    if (!(camera.fov > 0 && camera.fov < 180)) {
        return "the field of view must be between 0 and 180 degrees";
    }
    if (camera.ortho_height && !(*camera.ortho_height > 0 && *camera.ortho_height < infinity)) {
        return "the orthographic height must be positive and finite";
    }
    if (camera.size.x < 1 || camera.size.y < 1) return "the picture must be at least 1x1";
    return nullptr;
}

double near_depth(const Camera& camera, const Box& scene_bounds) {
    if (camera.ortho_height) return 0;
    const double farthest = scene_bounds.empty() ? 0 : depth_range(camera, scene_bounds).y;
    return near_fraction * std::min(camera.distance(), farthest > 0 ? farthest : infinity);
}

dvec2 depth_range(const Camera& camera, const Box& box) {
    const dvec3 back = camera.axes().back;
    const double middle = glm::dot(camera.eye - box.center(), back);
    const double reach = 0.5 * glm::dot(box.size(), glm::abs(back));
    return {middle - reach, middle + reach};
}

Ray pixel_ray(const Camera& camera, const dvec2& pixel, const Box& scene_bounds) {
    const CameraAxes axes = camera.axes();
    const dvec3 aside = sideways(camera, axes, pixel, 1);
    if (camera.ortho_height) return {camera.eye + aside, dvec3(0) - axes.back};
    const dvec3 to_depth_one = aside - axes.back;
    return {camera.eye, unit(to_depth_one),
            near_depth(camera, scene_bounds) * magnitude(to_depth_one)};
}

dvec3 unproject(const Camera& camera, const dvec2& pixel, double depth) {
    const CameraAxes axes = camera.axes();
    return camera.eye + (sideways(camera, axes, pixel, depth) - depth * axes.back);
}

std::optional<dvec2> project(const Camera& camera, const dvec3& point) {
    const Projector projector(camera);
    const dvec3 view = projector.in_view(point);
    return projector.in_front(view) ? std::optional(projector.pixel_of(view)) : std::nullopt;
}

std::optional<std::array<dvec2, 2>> project_segment(const Camera& camera, const dvec3& from,
                                                    const dvec3& to) {
    const Projector projector(camera);
    const auto ends = projector.clipped(from, to);
    if (!ends) return std::nullopt;
    return std::array{projector.pixel_of((*ends)[0]), projector.pixel_of((*ends)[1])};
}

Projector::Projector(const Camera& camera)
    : eye_(camera.eye),
      middle_(0.5 * dvec2(camera.size)),
      pixel_at_eye_(camera.height_at(0) / camera.size.y),
      pixel_per_depth_(camera.height_at(1) / camera.size.y - pixel_at_eye_),
      nearest_(near_depth(camera)) {
    const CameraAxes axes = camera.axes();
    to_view_ = glm::transpose(dmat3(axes.right, axes.up, -axes.back));
}

std::optional<std::array<dvec3, 2>> Projector::clipped(const dvec3& from, const dvec3& to) const {
    std::array ends{in_view(from), in_view(to)};
    if (!is_finite(ends[0]) || !is_finite(ends[1])) return std::nullopt;

    // Keeps the part where `inside`, which is linear along the segment, is not negative.
    const auto clip = [&](const auto& inside) {
        const std::array at{inside(ends[0]), inside(ends[1])};
        if (at[0] < 0 && at[1] < 0) return false;
        for (int k = 0; k < 2; ++k) {
            if (at[k] >= 0) continue;
            ends[k] = glm::mix(ends[1 - k], ends[k], at[1 - k] / (at[1 - k] - at[k]));
        }
        return true;
    };
    if (nearest_ > 0 && !clip([&](const dvec3& p) { return p.z - nearest_; })) return std::nullopt;
    // The sides are those of a picture twice as large, so that thick lines end out of sight.
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        const auto inside = [&](const dvec3& p) {
            return 2 * middle_[axis] * pixel_length(p.z) + (side % 2 ? p[axis] : -p[axis]);
        };
        if (!clip(inside)) return std::nullopt;
    }
    return in_front(ends[0]) && in_front(ends[1]) ? std::optional(ends) : std::nullopt;
}

}  // namespace triscope
