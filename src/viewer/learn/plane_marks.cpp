#include <fmt/core.h>

#include "explain/outcome.h"
#include "learn/blend.h"
#include "learn/words.h"
#include "viewer/learn/diagrams.h"
#include "viewer/learn/figure_cameras.h"
#include "viewer/learn/figure_marks.h"
#include "viewer/number_text.h"
#include "viewer/rays/step_marks.h"
#include "viewer/triangle_diagram.h"

namespace triscope::learn {
namespace {

/// Weights with `own` for corner k, and `next` for the corner after it.
dvec3 weights_with(int k, double own, double next) {
    dvec3 weights(1 - own - next);
    weights[k] = own;
    weights[(k + 1) % 3] = next;
    return weights;
}

class PlaneMarker {
public:
    PlaneMarker(Overlay& overlay, const Look& look)
        : overlay_(overlay), palette_(overlay.palette()), corners_(look.figure.triangle()) {}

    dvec3 at(const dvec3& weights) const { return interpolate(corners_, weights); }
    dvec3 middle() const { return at(dvec3(1.0 / 3)); }

    /// The line on which one weight has `value`, out to `overrun` past the triangle.
    void level_line(int k, double value, double overrun, const Stroke& stroke) const {
        overlay_.line(at(weights_with(k, value, -overrun)),
                      at(weights_with(k, value, 1 - value + overrun)), stroke);
    }

    void lines(const std::optional<dvec3>& point) const {
        for (int k = 0; k < 3; ++k) {
            for (int tenth = 1; tenth < 10; ++tenth)
                level_line(k, tenth / 10.0, 0,
                           {faded(palette_.corners[k], tenth == 5 ? 0.75 : 0.42), 1});
            if (!point) continue;
            const double past =
                std::max(0.0, -std::min((*point)[(k + 1) % 3], (*point)[(k + 2) % 3]));
            level_line(k, (*point)[k], past, {palette_.corners[k], 2.25});
        }
    }

    /// Each weight's negative side is tinted in its colour, so the corners' regions get two tints.
    void regions() const {
        constexpr double far = 40;
        for (int k = 0; k < 3; ++k) {
            const std::array side = {at(weights_with(k, 0, -far)), at(weights_with(k, 0, far)),
                                     at(weights_with(k, -far, far)), at(weights_with(k, -far, 0))};
            overlay_.polygon(side, faded(palette_.corners[k], 0.16));
            level_line(k, 0, far, {.color = palette_.corners[k], .width = 1.25, .dashed = true});
        }
    }

    void region_labels() const {
        std::vector<dvec3> places = {{0.55, 0.2, 0.25}};
        for (int k = 0; k < 3; ++k)
            places.insert(places.end(), {weights_with(k, -0.2, 0.6), weights_with(k, 1.4, -0.2)});
        for (const dvec3& weights : places)
            if (const auto where = overlay_.project(at(weights)))
                overlay_.drawing().label(*where, sign_text(weights), palette_.text, dvec2(0));
    }

    void edges(bool labelled) const {
        for (const int k : {1, 2}) {
            const Rgba color = palette_.corners[k];
            const dvec3 along = corners_[k] - corners_[0];
            // The head stops short of the corner's dot.
            const dvec3 tip = corners_[k] - unit(along) * overlay_.world_length(corners_[k], 7);
            overlay_.arrow(corners_[0], tip,
                           {.color = color, .width = labelled ? 3 : 1.5, .halo = labelled});
            if (labelled)
                overlay_.label(corners_[0] + 0.5 * along, fmt::format("E{}", k), color, middle());
        }
    }

    void arrows(const dvec3& weights, bool numbers) const {
        const std::array path = {corners_[0], at({1 - weights[1], weights[1], 0}), at(weights)};
        for (const int k : {1, 2}) {
            const Rgba color = palette_.corners[k];
            const dvec3 short_of =
                unit(path[k] - path[k - 1]) * overlay_.world_length(path[k], k == 2 ? 6 : 0);
            if (weights[k] == 0) continue;
            overlay_.arrow(path[k - 1], path[k] - short_of,
                           {.color = color, .width = 3, .halo = true});
            const std::string factor = numbers ? replace_all(short_number(weights[k], 6), "-", "−")
                                               : std::string(1, "wuv"[k]);
            overlay_.label(0.5 * path[k - 1] + 0.5 * path[k], fmt::format("{}·E{}", factor, k),
                           color, path[k == 1 ? 2 : 0]);
        }
    }

    /// The triangle on the screen, with the weights that P has there.
    std::optional<TriangleDiagram> diagram(const std::optional<dvec3>& weights) const {
        TriangleDiagram flat;
        Perspective view{.depths = dvec3(1)};
        for (int k = 0; k < 3; ++k) {
            const auto corner = overlay_.project(corners_[k]);
            if (!corner) return std::nullopt;
            flat.corners[k] = *corner;
            if (!overlay_.camera().ortho_height)
                view.depths[k] = overlay_.camera().depth_of(corners_[k]);
        }
        if (weights && overlay_.project(at(*weights))) flat.weights = view.screen_weights(*weights);
        return flat;
    }

private:
    Overlay& overlay_;
    const Palette& palette_;
    Triangle corners_;
};

}  // namespace

void mark_plane(Overlay& overlay, const Look& look) {
    const Views& views = look.views;
    const PlaneMarker marker(overlay, look);
    const auto weights = views[View::point] ? look.figure.weights() : std::nullopt;
    const bool has_plane = front_normal(look.figure) != dvec3(0);

    // A region's name comes first, since one that was moved aside could land in another region.
    if (has_plane && views[View::regions]) {
        marker.regions();
        marker.region_labels();
    }
    if (has_plane && views[View::wash]) label_regions(overlay, look.figure.triangle());
    if (views[View::texture])
        for (const CheckerCell& cell : checker_cells(look.figure)) {
            std::vector<dvec3> corners = cell.corners;
            for (dvec3& corner : corners) corner = marker.at(corner);
            overlay.polygon(corners, cell.color);
        }
    if (auto flat = marker.diagram(views[View::areas] ? weights : std::nullopt)) {
        flat->draggable = look.movable;
        draw_triangle(overlay.drawing(), *flat, overlay.palette());
    }
    if (has_plane && views[View::lines]) marker.lines(weights);
    if (views[View::edges]) marker.edges(!(views[View::arrows] && weights));
    if (weights && views[View::arrows]) marker.arrows(*weights, views[View::weights]);
}

void mark_points(Overlay& overlay, const Look& look) {
    const Palette& palette = overlay.palette();
    const Triangle corners = look.figure.triangle();
    for (int k = 0; k < 3; ++k) {
        if (look.movable)
            overlay.handle(fmt::format("v{}", k), corners[k], palette.corners[k],
                           fmt::format("Drag to move V{}", k));
        else
            overlay.point(corners[k], palette.corners[k], 4.5);
    }
    const auto point = look.views[View::point] ? figure_point(look.figure) : std::nullopt;
    if (!point) return;
    if (look.movable)
        overlay.handle("point", *point, palette.hit, "Drag to move the point");
    else
        overlay.point(*point, palette.hit, 4.5);
    // In the working, P is the vector D × E2.
    if (look.views[View::working]) return;
    overlay.label(*point, "P", palette.text);
    auto& labels = overlay.drawing().labels;
    if (overlay.project(*point)) std::rotate(labels.begin(), labels.end() - 1, labels.end());
}

}  // namespace triscope::learn
