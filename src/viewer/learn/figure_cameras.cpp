#include "viewer/learn/figure_cameras.h"

#include "pick/camera_motion.h"
#include "viewer/rays/step_marks.h"

namespace triscope::learn {
namespace {

dmat3 to_world(const CameraAxes& axes) { return {axes.right, axes.up, axes.back}; }

/// The box around `points` along `axes`, measured from the first of them.
Box box_along(const CameraAxes& axes, const std::vector<dvec3>& points) {
    Box box;
    for (const dvec3& point : points) box.extend((point - points[0]) * to_world(axes));
    return box;
}

void add_if_near(std::vector<dvec3>& points, const Figure& figure,
                 const std::optional<dvec3>& point) {
    if (point && magnitude(*point - figure.scene().bounds.center()) < 1.5 * figure_size(figure))
        points.push_back(*point);
}

/// The points with these u and v.
void add_in_plane(std::vector<dvec3>& points, const Figure& figure,
                  std::initializer_list<dvec2> uvs) {
    for (const dvec2& uv : uvs)
        points.push_back(interpolate(figure.triangle(), {1 - uv.x - uv.y, uv.x, uv.y}));
}

}  // namespace

double figure_size(const Figure& figure) {
    const double size = max_norm(figure.scene().bounds.size());
    return std::isnormal(size) ? size : 1;
}

std::optional<dvec3> figure_point(const Figure& figure) {
    const auto weights = figure.weights();
    return weights ? std::optional(interpolate(figure.triangle(), *weights)) : std::nullopt;
}

double tip_t(const Figure& figure) {
    const double across = figure_size(figure) / magnitude(figure.ray.direction);
    return across > 0.25 && across < 25 ? 1 : std::exp2(std::round(std::log2(0.35 * across)));
}

std::vector<dvec3> figure_extent(const Figure& figure, const Views& views) {
    const auto& corners = figure.scene().meshes[0].positions;
    std::vector<dvec3> points;
    for (size_t i = 0; i < corners.size(); ++i)
        points.push_back(transform_point(figure.scene().instances[0].to_world, corners[i]));
    if (views[View::point]) add_if_near(points, figure, figure_point(figure));
    if (views[View::regions] || views[View::wash])
        add_in_plane(points, figure, {{-0.2, -0.2}, {1.3, -0.2}, {-0.2, 1.3}});
    if (views[View::ray]) {
        add_if_near(points, figure, figure.ray.origin);
        add_if_near(points, figure, figure.ray.at(tip_t(figure)));
    }
    if (views[View::working]) {
        // The far corners of det's box.
        const Triangle v = figure.triangle();
        const dvec3 rise = -figure.ray.direction * tip_t(figure);
        for (const dvec3& base : {v[0], v[1], v[2], v[1] + v[2] - v[0]})
            points.insert(points.end(), {base, base + rise});
    }
    if (views[View::normal])
        for (int k = 0; k < 3; ++k)
            points.push_back(figure.triangle()[k] +
                             0.3 * figure_size(figure) * corner_normals(figure)[k]);
    return points;
}

Camera figure_camera(const Camera& camera, const Figure& figure, const Views& views) {
    Camera view{.eye = {0.12, -0.8, 0.58}, .up = {0, 0, 1}, .fov = camera.fov, .size = camera.size};
    // A triangle that would show all but edge on is seen from the side its ray comes from.
    const dvec3 normal = front_normal(figure);
    if (!figure.is_sample() && normal != dvec3(0) && std::abs(glm::dot(normal, view.eye)) < 0.5)
        view = step_view(view, figure.test());
    const CameraAxes axes = view.axes();

    // Framing is tightest for a box that is square to the camera.
    const std::vector<dvec3> points = figure_extent(figure, views);
    const Camera square =
        framing({.fov = camera.fov, .size = camera.size}, box_along(axes, points));
    // A step further back leaves room for the labels.
    view.eye = points[0] + to_world(axes) * glm::mix(square.target, square.eye, 1.08);
    view.target = points[0] + to_world(axes) * square.target;
    if (camera_fault(view)) return camera;
    return with_orthographic(view, camera.ortho_height.has_value());
}

Camera Sheet::camera(const glm::ivec2& pixels) const {
    // The margin holds a ringed corner and its name.
    const double margin = std::max(28.0, 0.11 * std::min(pixels.x, pixels.y));
    const dvec2 per_pixel = size / glm::max(dvec2(pixels) - 2 * margin, dvec2(pixels) / 4.0);
    const double height = pixels.y * std::max(per_pixel.x, per_pixel.y);
    return {.eye = center + 64 * std::max(height, 0x1p-30 * max_norm(center)) * axes.back,
            .target = center,
            .up = axes.up,
            .ortho_height = height,
            .size = pixels};
}

Sheet sheet_of(const Figure& figure, const Views& views) {
    const Triangle triangle = figure.triangle();
    Sheet sheet;
    if (dvec3 normal = front_normal(figure); normal != dvec3(0)) {
        // A triangle on the floor is seen from above whichever way it winds, as the viewport sees
        // it.
        if (normal.z == -1) normal = -normal;
        const dvec3 guide = std::abs(normal.z) < 0.7 ? dvec3(0, 0, 1) : dvec3(0, 1, 0);
        sheet.axes = Camera{.eye = normal, .up = guide}.axes();
    }

    std::vector<dvec3> points(triangle.begin(), triangle.end());
    if (views[View::point]) add_if_near(points, figure, figure_point(figure));
    if (views[View::regions] || views[View::wash])
        add_in_plane(points, figure, {{-0.25, -0.25}, {1.4, -0.25}, {-0.25, 1.4}});
    const Box box = box_along(sheet.axes, points);
    sheet.center = points[0] + to_world(sheet.axes) * box.center();
    if (std::isnormal(std::max(box.size().x, box.size().y))) sheet.size = box.size();
    return sheet;
}

}  // namespace triscope::learn
