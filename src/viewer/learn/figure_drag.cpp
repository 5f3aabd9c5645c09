#include "viewer/learn/figure_drag.h"

#include <algorithm>

#include "learn/words.h"
#include "viewer/learn/figure_cameras.h"

namespace triscope::learn {
namespace {

/// To a whole number of steps of about a twentieth of the figure, a power of two so that the
/// numbers stay short and exact.
dvec3 in_steps(const dvec3& v, const Figure& figure) {
    const double step = std::exp2(std::floor(std::log2(figure_size(figure) / 16)));
    return glm::round(v / step) * step + 0.0;
}

/// To hundredths, with a pull towards tenths and the centroid.
dvec3 round_weights(const dvec3& weights) {
    if (max_norm(weights - 1.0 / 3) < 0.02) return dvec3(1.0 / 3);
    const dvec3 tenths = glm::round(weights * 10.0) * 10.0;
    const dvec3 gaps = glm::abs(100.0 * weights - tenths);
    dvec3 hundredths =
        glm::mix(glm::round(weights * 100.0), tenths, glm::lessThan(gaps, dvec3(1.5)));
    hundredths[static_cast<int>(std::max_element(&gaps.x, &gaps.x + 3) - &gaps.x)] +=
        100 - hundredths.x - hundredths.y - hundredths.z;
    return hundredths / 100.0;
}

}  // namespace

Figure dragged_figure(Figure figure, std::string_view handle, const dvec3& to) {
    constexpr std::array<std::string_view, 6> handles = {"v0",    "v1",     "v2",
                                                         "point", "origin", "tip"};
    const size_t which = index_of(handle, handles, "a handle");
    Ray ray = figure.ray;
    if (which < 3) {
        // Steps along the sheet's axes keep the corner in the plane.
        const CameraAxes axes = sheet_of(figure, {}).axes;
        const dmat3 basis(axes.right, axes.up, axes.back);
        const dvec3 from = figure.triangle()[which];
        move_corner(figure, static_cast<int>(which),
                    from + basis * in_steps((to - from) * basis, figure));
    } else if (handles[which] == "point") {
        // The kernel gives the weights, from a ray straight through the place.
        const dvec3 normal = front_normal(figure);
        if (normal == dvec3(0)) return figure;
        const Trace under = trace(Ray{to, normal}, figure.triangle());
        move_point(figure, round_weights({under.w, under.u, under.v}));
    } else {
        if (handles[which] == "origin")
            ray.origin += in_steps(to - ray.origin, figure);
        else
            ray.direction = in_steps(to - ray.origin, figure) / tip_t(figure);
        if (ray.direction != dvec3(0)) set_ray(figure, ray);
    }
    return figure;
}

}  // namespace triscope::learn
