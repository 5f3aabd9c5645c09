#include "viewer/rays/step_marks.h"

#include <fmt/format.h>

#include "explain/outcome.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

double longest_edge(const Triangle& v) {
    return std::max({magnitude(v[1] - v[0]), magnitude(v[2] - v[1]), magnitude(v[0] - v[2])});
}

dvec3 middle_of(const Triangle& v) { return interpolate(v, dvec3(1.0 / 3)); }

class StepMarker {
public:
    StepMarker(Overlay& overlay, const TestCase& test)
        : overlay_(overlay),
          palette_(overlay.palette()),
          test_(test),
          k_(trace(test)),
          v0_(test.triangle[0]),
          size_(longest_edge(test.triangle)) {}

    void e1(bool bold = true) { vector("E1", k_.e1, palette_.corners[1], bold, 0.5); }
    void e2(bool bold = true) { vector("E2", k_.e2, palette_.corners[2], bold, 0.5); }

    void p() {
        cross_product("P", k_.p, fit(test_.ray.direction) * test_.ray.direction, k_.e2);
        scaled_vector("D", test_.ray.direction, palette_.ray, false);
        e2(false);
    }

    void q() {
        cross_product("Q", k_.q, std::min(1.0, fit(k_.tvec)) * k_.tvec, k_.e1);
        tvec(false);
        e1(false);
    }

    void tvec(bool bold = true) {
        const double in_sight = std::min(0.5, 0.8 * size_ / magnitude(k_.tvec));
        vector("T", k_.tvec, palette_.text, bold, in_sight);
    }

    /// det = E1 · (E2 × −D): the volume on those three, which is flat when the test cannot go on.
    void det() {
        const dvec3 back = -test_.ray.direction;
        const dvec3 up = fit(back) * back;
        const Rgba color = palette_.of(Verdict::det);
        const std::array<dvec3, 3> sides = {k_.e1, k_.e2, up};
        for (int i = 0; i < 3; ++i) {
            const dvec3& a = sides[(i + 1) % 3];
            const dvec3& b = sides[(i + 2) % 3];
            for (const dvec3& corner : {v0_, v0_ + sides[i]}) {
                const std::array face = {corner, corner + a, corner + a + b, corner + b};
                overlay_.polygon(face, faded(color, 0.13));
                overlay_.outline(face, {color, 1.5});
            }
        }
        overlay_.label(v0_ + k_.e1 + k_.e2 + up, "det = " + rounded_text(k_.det), palette_.text,
                       v0_);
        e1(false);
        e2(false);
        scaled_vector("−D", back, palette_.ray, false);
    }

    void u() {
        band({{0, -1.5}, {1, -1.5}, {1, 2.5}, {0, 2.5}}, palette_.corners[1]);
        walk(false);
        limit({0, -1.5}, {0, 2.5}, "u = 0", Reason::u_below_0);
        limit({1, -1.5}, {1, 2.5}, "u = 1", Reason::u_above_1);
    }

    void v() {
        band({{1, 0}, {-1, 2}, {-1, 0}}, palette_.corners[2]);
        walk(true);
        limit({2, 0}, {-1, 0}, "v = 0", Reason::v_below_0);
        limit({2, -1}, {-1, 2}, "u + v = 1", Reason::sum_above_1);
    }

    void t() {
        if (!std::isfinite(k_.t)) return;
        const dvec3 point = in_plane({k_.u, k_.v});
        // Where t fails the arrow is dashed, which leaves the ray's own limits to be seen.
        const bool fails = verdict_of(k_.reason) == Verdict::t;
        overlay_.arrow(test_.ray.origin, point,
                       {.color = palette_.of(fails ? Verdict::t : Verdict::hit),
                        .width = fails ? 2.0 : 3.0,
                        .dashed = fails,
                        .halo = !fails});
        overlay_.label(point, "O + t·D, t = " + rounded_text(k_.t), palette_.text);
    }

    /// Woop's test looks at the three areas between the ray and the edges.
    void areas() {
        if (!std::isfinite(k_.t)) return;
        const dvec3 point = in_plane({k_.u, k_.v});
        for (int i = 0; i < 3; ++i) {
            const Triangle part = {point, test_.triangle[(i + 1) % 3], test_.triangle[(i + 2) % 3]};
            overlay_.polygon(part, faded(palette_.corners[i], 0.45));
            overlay_.label(middle_of(part), fmt::format("F{}", i), palette_.corners[i]);
        }
    }

    void from_origin() {
        for (int i = 0; i < 3; ++i)
            overlay_.arrow(test_.ray.origin, test_.triangle[i], {palette_.corners[i], 1.5});
    }

private:
    dvec3 in_plane(const dvec2& uv) const { return v0_ + uv.x * k_.e1 + uv.y * k_.e2; }

    /// 1, or a factor of one digit that brings a vector near the triangle's size.
    double fit(const dvec3& value) const {
        const double ratio = 0.8 * size_ / magnitude(value);
        if (!std::isnormal(ratio) || (ratio > 0.5 && ratio < 3)) return 1;
        const double decade = std::pow(10, std::floor(std::log10(ratio)));
        return std::round(ratio / decade) * decade;
    }

    void vector(const std::string& name, const dvec3& value, Rgba color, bool bold,
                double label_at) {
        overlay_.arrow(v0_, v0_ + value, {.color = color, .width = bold ? 3.5 : 2, .halo = true});
        overlay_.label(v0_ + label_at * value, name, color, middle_of(test_.triangle));
    }

    void scaled_vector(const std::string& name, const dvec3& value, Rgba color, bool bold) {
        const double factor = fit(value);
        vector(factor == 1 ? name : fmt::format("{} (scaled by {:g})", name, factor),
               factor * value, color, bold, 1);
    }

    /// A cross product stands on the parallelogram of its factors.
    void cross_product(const std::string& name, const dvec3& value, const dvec3& a,
                       const dvec3& b) {
        const std::array base = {v0_, v0_ + a, v0_ + a + b, v0_ + b};
        overlay_.polygon(base, faded(palette_.accent, 0.2));
        overlay_.outline(base, {.color = palette_.accent, .width = 1, .dashed = true});
        scaled_vector(name, value, palette_.accent, true);
    }

    void band(const std::vector<dvec2>& corners, Rgba color) {
        std::vector<dvec3> points;
        points.reserve(corners.size());
        for (const dvec2& corner : corners) points.push_back(in_plane(corner));
        overlay_.polygon(points, faded(color, 0.22));
    }

    void limit(const dvec2& from, const dvec2& to, const std::string& text, Reason reason) {
        const bool crossed = k_.reason == reason;
        const Rgba color = crossed ? palette_.error : palette_.text;
        overlay_.line(in_plane(from), in_plane(to),
                      {.color = color, .width = crossed ? 2.5 : 1.25, .dashed = !crossed});
        overlay_.label(in_plane(glm::mix(from, to, 0.2)), text, color, middle_of(test_.triangle));
    }

    /// From V0 along E1 and then E2 to where the ray meets the plane.
    void walk(bool second_leg) {
        if (!std::isfinite(k_.t)) return;
        const std::array path = {v0_, in_plane({k_.u, 0}), in_plane({k_.u, k_.v})};
        for (const int leg : {0, 1}) {
            const bool bold = (leg == 1) == second_leg;
            overlay_.line(path[leg], path[leg + 1],
                          {palette_.corners[leg + 1], bold ? 3.5 : 1.5, !bold, bold, true});
        }
        const int leg = second_leg ? 1 : 0;
        overlay_.label(0.5 * path[leg] + 0.5 * path[leg + 1],
                       fmt::format("{:.3g}·E{}", second_leg ? k_.v : k_.u, leg + 1),
                       palette_.corners[leg + 1], middle_of(test_.triangle));
        overlay_.point(path[2], palette_.ray);
    }

    Overlay& overlay_;
    const Palette& palette_;
    const TestCase& test_;
    Trace k_;
    dvec3 v0_;
    double size_;
};

}  // namespace

bool mark_tested_triangle(Overlay& overlay, const Triangle& triangle, Rgba fill) {
    const Palette& palette = overlay.palette();
    const dvec3 middle = middle_of(triangle);
    const bool legible = longest_edge(triangle) > overlay.world_length(middle, 40);
    if (longest_edge(triangle) < overlay.world_length(middle, 8))
        overlay.point(middle, palette.text, 3);
    overlay.polygon(triangle, fill);
    overlay.outline(triangle, {.color = palette.text, .width = 1.5, .halo = true});
    for (int i = 0; legible && i < 3; ++i) {
        overlay.point(triangle[i], palette.corners[i]);
        overlay.label(triangle[i], fmt::format("V{}", i), palette.corners[i], middle);
    }
    return legible;
}

void mark_step(Overlay& overlay, const TestCase& test, Quantity quantity) {
    StepMarker marker(overlay, test);
    switch (quantity) {
        case Quantity::e1: return marker.e1();
        case Quantity::e2: marker.e2(); return marker.e1(false);
        case Quantity::p: return marker.p();
        case Quantity::det:
            return test.kernel.kind == KernelKind::woop ? marker.areas() : marker.det();
        case Quantity::tvec: return marker.tvec();
        case Quantity::u: return marker.u();
        case Quantity::q: return marker.q();
        case Quantity::v: return marker.v();
        case Quantity::t: return marker.t();
        case Quantity::shear:
        case Quantity::corners: return marker.from_origin();
        case Quantity::edge_functions: return marker.areas();
    }
}

void label_regions(Overlay& overlay, const Triangle& triangle) {
    for (const auto& [reason, uv] : {std::pair(Reason::u_below_0, dvec2(-0.5, 0.7)),
                                     std::pair(Reason::u_above_1, dvec2(1.5, 0)),
                                     std::pair(Reason::v_below_0, dvec2(0.5, -0.6)),
                                     std::pair(Reason::sum_above_1, dvec2(0.5, 1.1))})
        if (const auto at = overlay.project(interpolate(triangle, {1 - uv.x - uv.y, uv.x, uv.y})))
            overlay.drawing().label(*at, std::string(label(reason)), overlay.palette().text,
                                    dvec2(0));
}

Camera step_view(const Camera& camera, const TestCase& test) {
    const Triangle& v = test.triangle;
    const double size = longest_edge(v);
    const dvec3 normal = (test.mirrored ? -1.0 : 1.0) * unit_normal(v);
    dvec3 source = -unit(test.ray.direction);
    if (glm::dot(normal, source) < 0) source = -source;

    // Step off the ray sideways and a little up, so that it shows as a line and not as a point.
    const dvec3 front = unit(normal + source);
    dvec3 side = unit(glm::cross(camera.up, front));
    if (side == dvec3(0)) side = camera.axes().right;
    if (glm::dot(side, source) > 0) side = -side;
    const dvec3 back = unit(front + 0.7 * side + 0.3 * unit(camera.up));

    Camera view = camera;
    const double height = 4 * size * std::max(1.0, 1.0 * camera.size.y / camera.size.x);
    view.target = middle_of(v) + 0.2 * size * source;
    view.eye = view.target + back * (0.5 * height / std::tan(glm::radians(camera.fov) / 2));
    if (view.ortho_height) view.ortho_height = height;
    return camera_fault(view) ? camera : view;
}

}  // namespace triscope
