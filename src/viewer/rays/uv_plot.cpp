#include "viewer/rays/uv_plot.h"

#include <fmt/format.h>

#include "explain/outcome.h"

namespace triscope {

Drawing uv_plot(const Trace& trace, const dvec2& size, const Palette& palette) {
    Drawing plot{size};
    // The plot backs away a little to keep a point that is just outside it.
    const double natural = std::min(size.x / 2.6, size.y / 1.7);
    const dvec2 needed = (0.5 * size - 12.0) / glm::abs(dvec2(trace.u - 0.5, trace.v - 0.42));
    const double fitting = std::min(needed.x, needed.y);
    const double scale = fitting > 0.55 * natural ? std::min(fitting, natural) : natural;
    const auto at = [&](double u, double v) {
        return 0.5 * size + scale * dvec2(u - 0.5, 0.42 - v);
    };
    const dvec2 low = dvec2(0.5, 0.42) - 0.5 * size / scale;
    const dvec2 high = dvec2(0.5, 0.42) + 0.5 * size / scale;

    const auto region = [&](Reason reason, std::vector<dvec2> corners) {
        const bool holds_point = reason == trace.reason ||
                                 (reason == Reason::hit && verdict_of(trace.reason) == Verdict::t);
        plot.polygon(std::move(corners), faded(palette.of(reason), holds_point ? 0.55 : 0.2));
    };
    const auto block = [&](double u0, double v0, double u1, double v1) {
        return std::vector{at(u0, v0), at(u1, v0), at(u1, v1), at(u0, v1)};
    };
    const std::vector triangle = {at(0, 0), at(1, 0), at(0, 1)};
    region(Reason::u_below_0, block(low.x, low.y, 0, high.y));
    region(Reason::u_above_1, block(1, low.y, high.x, high.y));
    region(Reason::v_below_0, block(0, low.y, 1, 0));
    region(Reason::sum_above_1, {at(0, 1), at(1, 0), at(1, high.y), at(0, high.y)});
    region(Reason::hit, triangle);
    plot.outline(triangle, {palette.text, 1.25});
    for (int i = 0; i < 3; ++i) plot.dot(triangle[i], palette.corners[i], 3.5);

    const dvec2 uv(trace.u, trace.v);
    dvec2 marked(infinity);
    if (std::isfinite(uv.x) && std::isfinite(uv.y)) {
        // Each coordinate stops at the border by itself, so the point stays in its region.
        const dvec2 kept = glm::clamp(uv, low + 7 / scale, high - 7 / scale);
        const bool beyond = kept != uv;
        const dvec2 point = at(kept.x, kept.y);
        marked = point;
        const dvec2 inwards = beyond ? glm::normalize(glm::sign(kept - uv) * dvec2(1, -1))
                                     : dvec2(0, point.y < 40 ? 1 : -1);
        if (beyond)
            plot.line(point + 22.0 * inwards, point, {palette.text, 2.5, false, true});
        else
            plot.dot(point, palette.ray, 4.5);
        plot.label(beyond ? point + 22.0 * inwards : point,
                   fmt::format("u {:.3g}, v {:.3g}", uv.x + 0.0, uv.y + 0.0), palette.text,
                   inwards);
    } else {
        plot.label(0.5 * size, "no single point", palette.text, dvec2(0));
    }

    const std::array<dvec2, 3> outwards = {dvec2(-1, 1), dvec2(1, 1), dvec2(-1, -1)};
    for (int i = 0; i < 3; ++i)
        plot.label(triangle[i], fmt::format("V{}", i), palette.corners[i], outwards[i], false);
    for (const auto& [reason, where] : {std::pair(Reason::u_below_0, at(0.5 * low.x, 0.45)),
                                        std::pair(Reason::u_above_1, at(0.5 + 0.5 * high.x, 0.45)),
                                        std::pair(Reason::v_below_0, at(0.5, 0.55 * low.y)),
                                        std::pair(Reason::sum_above_1, at(0.58, 1.06))})
        if (!(glm::distance(where, marked) < 30))
            plot.label(where, std::string(label(reason)), palette.text, dvec2(0), false);
    return plot;
}

}  // namespace triscope
