#include "learn/blend.h"

#include <fmt/core.h>

#include "pick/camera.h"

namespace triscope::learn {

std::string sign_text(const dvec3& weights) {
    const auto sign = [&](int k) { return weights[k] < 0 ? "−" : (weights[k] > 0 ? "+" : "0"); };
    return fmt::format("{} {} {}", sign(0), sign(1), sign(2));
}

std::string region_text(const dvec3& weights) {
    for (int k = 0; k < 3; ++k) {
        const double next = weights[(k + 1) % 3], last = weights[(k + 2) % 3];
        if (next < 0 && last < 0) return fmt::format("behind the corner V{}", k);
        if (next == 0 && last == 0) return fmt::format("on the corner V{}", k);
    }
    const int least = static_cast<int>(std::min_element(&weights.x, &weights.x + 3) - &weights.x);
    if (weights[least] > 0) return "inside the triangle";
    return fmt::format("{} the edge V{}V{}", weights[least] < 0 ? "beyond" : "on", (least + 1) % 3,
                       (least + 2) % 3);
}

dvec3 Perspective::screen_weights(const dvec3& weights) const {
    // The picture of a corner is V / depth, and that of P is Σ weight·V / Σ weight·depth.
    return weights * depths / glm::dot(weights, depths);
}

std::optional<Perspective> perspective_of(const Figure& figure) {
    const Triangle triangle = figure.triangle();
    Camera camera{.eye = figure.ray.origin, .target = interpolate(triangle, dvec3(1.0 / 3))};
    camera.up = front_normal(figure);
    if (camera_fault(camera)) camera.up = unit(triangle[2] - triangle[0]);
    if (camera_fault(camera)) return std::nullopt;

    const CameraAxes axes = camera.axes();
    Perspective view;
    for (int k = 0; k < 3; ++k) {
        const dvec3 offset = triangle[k] - camera.eye;
        view.depths[k] = camera.depth_of(triangle[k]);
        if (!(view.depths[k] > 0)) return std::nullopt;
        view.picture[k] =
            dvec2(glm::dot(offset, axes.right), glm::dot(offset, axes.up)) / view.depths[k];
    }
    return view;
}

}  // namespace triscope::learn
