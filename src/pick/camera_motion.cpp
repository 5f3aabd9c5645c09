#include "pick/camera_motion.h"

#include <glm/gtc/quaternion.hpp>

namespace triscope {
namespace {

/// How much of the picture's width or height a framed box may take.
constexpr double framed_fill = 0.94;

/// `moved`, if its eye and target are still far enough apart, in ulps, to give a steady direction.
Camera if_usable(const Camera& moved, const Camera& before) {
    const double span = std::min(moved.distance(), moved.height_at(moved.distance()));
    const bool steady = span > std::max(0x1p-42 * max_norm(moved.target), 1e-290) &&
                        moved.height_at(moved.distance()) < 1e290;
    return steady && !camera_fault(moved) ? moved : before;
}

Camera placed(Camera camera, const dvec3& target, const dvec3& back, double distance) {
    camera.target = target;
    camera.eye = target + distance * back;
    return camera;
}

glm::dquat orientation(const Camera& camera) {
    const CameraAxes axes = camera.axes();
    return glm::quat_cast(dmat3(axes.right, axes.up, axes.back));
}

}  // namespace

dvec3 up_vector(UpAxis up) { return up == UpAxis::y ? dvec3(0, 1, 0) : dvec3(0, 0, 1); }

Camera viewed_from(const Camera& camera, Side side, UpAxis up) {
    const dvec3 right(1, 0, 0);
    const dvec3 top = up_vector(up);
    const dvec3 front = glm::cross(right, top);
    const std::array backs{
        unit(0.55 * right + 0.45 * top + front), front, -front, right, -right, top, -top};
    Camera moved = placed(camera, camera.target, backs[int(side)], camera.distance());
    moved.up = side == Side::top ? dvec3(0) - front : side == Side::bottom ? front : top;
    return if_usable(moved, camera);
}

Camera framing(const Camera& camera, const Box& box) {
    if (box.empty()) return camera;
    const CameraAxes axes = camera.axes();
    const double aspect = double(camera.size.x) / camera.size.y;
    const double radius = 0.5 * magnitude(box.size());
    const double height_per_depth = with_orthographic(camera, false).height_at(1);

    // Each corner asks for a height of picture, and so for a distance.
    double height = 0;
    double distance = 1.25 * radius;
    for (int i = 0; i < 8; ++i) {
        const dvec3 corner = box.corner(i) - box.center();
        const double needed =
            2 / framed_fill *
            std::max({std::abs(glm::dot(corner, axes.up)),
                      std::abs(glm::dot(corner, axes.right)) / aspect, radius / 16});
        height = std::max(height, needed);
        distance = std::max(distance, needed / height_per_depth + glm::dot(corner, axes.back));
    }
    Camera moved = placed(camera, box.center(), axes.back, distance);
    if (moved.ortho_height) moved.ortho_height = height;

    // A box too small to approach is centred, from as far as its coordinates require.
    const double far_enough = std::max(camera.distance(), 0x1p-30 * max_norm(box.center()));
    return if_usable(moved, if_usable(placed(camera, box.center(), axes.back, far_enough), camera));
}

Camera home_view(const Camera& camera, const Box& bounds, UpAxis up) {
    Camera fresh{.fov = camera.fov, .size = camera.size};
    fresh = with_orthographic(fresh, camera.ortho_height.has_value());
    return framing(viewed_from(fresh, Side::home, up), bounds);
}

Camera orbited(const Camera& camera, const dvec2& radians, UpAxis up) {
    const CameraAxes axes = camera.axes();
    const dvec3 pole = up_vector(up);
    const double pitch = std::atan2(glm::dot(axes.back, pole), glm::dot(axes.up, pole));
    const double limit = std::max(glm::half_pi<double>(), std::abs(pitch));
    const double rise = std::clamp(pitch + radians.y, -limit, limit) - pitch;
    const glm::dquat turn = glm::angleAxis(-radians.x, pole) * glm::angleAxis(-rise, axes.right);
    Camera moved = placed(camera, camera.target, turn * axes.back, camera.distance());
    moved.up = turn * axes.up;
    return if_usable(moved, camera);
}

Camera panned(const Camera& camera, const dvec2& pixels) {
    return with_pivot(camera,
                      unproject(camera, 0.5 * dvec2(camera.size) - pixels, camera.distance()));
}

Camera zoomed(const Camera& camera, double factor, const dvec3& anchor) {
    const dvec3 back = camera.axes().back;
    const double depth = camera.depth_of(anchor);
    if (!(depth > 0 && factor > 0)) return camera;
    const dvec3 level_target = camera.eye - depth * back;
    Camera moved = placed(camera, anchor + (level_target - anchor) / factor, back,
                          camera.ortho_height ? depth : depth / factor);
    if (moved.ortho_height) *moved.ortho_height /= factor;
    return if_usable(moved, camera);
}

Camera with_pivot(const Camera& camera, const dvec3& point) {
    const double depth = camera.depth_of(point);
    return if_usable(
        placed(camera, point, camera.axes().back, depth > 0 ? depth : camera.distance()), camera);
}

Camera with_orthographic(const Camera& camera, bool orthographic) {
    if (orthographic == camera.ortho_height.has_value()) return camera;
    const double height = camera.height_at(camera.distance());
    Camera moved = camera;
    if (orthographic) {
        moved.ortho_height = height;
        return moved;
    }
    moved.ortho_height.reset();
    return if_usable(placed(moved, camera.target, camera.axes().back, height / moved.height_at(1)),
                     moved);
}

Camera clear_of(const Camera& camera, const Box& bounds) {
    if (!camera.ortho_height || bounds.empty()) return camera;
    const double nearest = depth_range(camera, bounds).x;
    if (nearest > 0) return camera;
    const double distance = camera.distance() - nearest + magnitude(bounds.size());
    return if_usable(placed(camera, camera.target, camera.axes().back, distance), camera);
}

Camera between(const Camera& from, const Camera& to, double fraction) {
    if (!(fraction < 1)) return to;
    const Camera start = with_orthographic(from, to.ortho_height.has_value());
    // Scale changes by equal ratios. The target moves in step with it, so that on a deep zoom the
    // goal stays in the picture all the way.
    const auto geometric = [&](double a, double b) { return a * std::pow(b / a, fraction); };
    const double first = start.height_at(start.distance());
    const double last = to.height_at(to.distance());
    const double height = geometric(first, last);
    const bool zooms = std::abs(last - first) > 0.01 * first;
    const double left = zooms ? (last - height) / (last - first) : 1 - fraction;

    const glm::dquat turn = glm::slerp(orientation(start), orientation(to), fraction);
    Camera moved = placed(to, to.target + left * (start.target - to.target), turn * dvec3(0, 0, 1),
                          geometric(start.distance(), to.distance()));
    moved.up = turn * dvec3(0, 1, 0);
    if (moved.ortho_height) moved.ortho_height = height;
    return if_usable(moved, to);
}

}  // namespace triscope
