#include "viewer/learn/diagrams.h"

#include "learn/blend.h"
#include "viewer/clip.h"
#include "viewer/rays/uv_plot.h"
#include "viewer/triangle_diagram.h"

namespace triscope::learn {
namespace {

const std::vector<dvec3>& corner_weights() {
    static const std::vector<dvec3> corners = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return corners;
}

void fill_weights(Drawing& drawing, const FlatTriangle& flat, const std::vector<dvec3>& corners,
                  Rgba color) {
    std::vector<dvec2> points;
    points.reserve(corners.size());
    for (const dvec3& weights : corners) points.push_back(interpolate(flat, weights));
    drawing.polygon(std::move(points), color);
}

/// Fills a triangle with a colour that depends on the weights. Each cell reaches under those drawn
/// after it, so no seam shows between them.
void shade(Drawing& drawing, const FlatTriangle& flat, int cells,
           const std::function<dvec3(const dvec3&)>& color) {
    const auto at = [&](double i, double j) { return dvec3(cells - i - j, i, j) / double(cells); };
    for (int i = 0; i < cells; ++i) {
        for (int j = 0; i + j < cells; ++j) {
            const std::vector cell = {at(i, j), at(i + 2, j), at(i + 2, j + 2), at(i, j + 2)};
            fill_weights(drawing, flat, clip(cell, true, [](const dvec3& w) { return w[0]; }),
                         to_rgba(color(at(i + 0.45, j + 0.45))));
        }
    }
}

/// `flat`, with y running up, fitted into column `index` of `count`, above its caption.
FlatTriangle in_column(Drawing& drawing, FlatTriangle flat, int index, int count,
                       const std::string& caption, const Palette& palette) {
    const dvec2 low = glm::min(glm::min(flat[0], flat[1]), flat[2]);
    const dvec2 high = glm::max(glm::max(flat[0], flat[1]), flat[2]);
    const dvec2 room(drawing.size.x / count - 14, drawing.size.y - 38);
    const dvec2 center((index + 0.5) * drawing.size.x / count, 8 + room.y / 2);
    const double scale = std::min(room.x / (high.x - low.x), room.y / (high.y - low.y));
    for (dvec2& corner : flat)
        corner = center + scale * dvec2(1, -1) * (corner - 0.5 * (low + high));
    drawing.label({center.x, drawing.size.y - 13}, caption, palette.text, dvec2(0), false);
    return flat;
}

Drawing normal_drawing(const Figure& figure, const Sheet& sheet, const dvec2& size,
                       const Palette& palette) {
    Drawing drawing{size};
    FlatTriangle flat{};
    for (int k = 0; k < 3; ++k) {
        const dvec3 offset = figure.triangle()[k] - sheet.center;
        flat[k] = {glm::dot(offset, sheet.axes.right), glm::dot(offset, sheet.axes.up)};
    }
    const auto normals = corner_normals(figure);
    const dvec3 face = front_normal(figure);
    const dvec3 light = unit(face + 0.25 * sheet.axes.up - 0.3 * sheet.axes.right);
    const auto lit = [&](const dvec3& normal) {
        return dvec3(0.98, 0.92, 0.8) * glm::dot(normal, light);
    };

    fill_weights(drawing, in_column(drawing, flat, 0, 3, "Flat", palette), corner_weights(),
                 to_rgba(lit(face)));
    shade(drawing, in_column(drawing, flat, 1, 3, "Blended", palette), 20,
          [&](const dvec3& w) { return lit(interpolate(normals, w)); });
    shade(drawing, in_column(drawing, flat, 2, 3, "Renormalised", palette), 20,
          [&](const dvec3& w) { return lit(unit(interpolate(normals, w))); });
    return drawing;
}

Drawing texture_drawing(const Figure& figure, const dvec2& size, const Palette& palette) {
    Drawing drawing{size};
    const auto view = perspective_of(figure);
    if (!view) {
        drawing.label(size / 2.0, "Part of the triangle is behind O", palette.muted, dvec2(0),
                      false);
        return drawing;
    }
    for (const bool correct : {false, true}) {
        const FlatTriangle flat = in_column(drawing, view->picture, correct ? 1 : 0, 2,
                                            correct ? "Perspective-correct" : "Affine", palette);
        for (CheckerCell& cell : checker_cells(figure)) {
            if (correct)
                for (dvec3& corner : cell.corners) corner = view->screen_weights(corner);
            fill_weights(drawing, flat, cell.corners, cell.color);
        }
        for (int k = 0; k < 3; ++k) drawing.dot(flat[k], palette.corners[k], 3.5);
        if (const auto weights = figure.weights(); weights && *weights == glm::abs(*weights))
            drawing.dot(interpolate(flat, view->screen_weights(*weights)), palette.hit, 3.5);
    }
    return drawing;
}

/// The (u, v) plot's coloured regions, carried onto the triangle's own plane.
void fill_verdicts(Overlay& overlay, const Triangle& triangle) {
    constexpr double far = 20;
    const auto region = [&](Reason reason, std::initializer_list<dvec2> uvs) {
        std::vector<dvec3> corners;
        for (const dvec2& uv : uvs)
            corners.push_back(interpolate(triangle, {1 - uv.x - uv.y, uv.x, uv.y}));
        overlay.polygon(corners, faded(overlay.palette().of(reason), 0.3));
    };
    region(Reason::u_below_0, {{0, -far}, {0, far}, {-far, 0}});
    region(Reason::u_above_1, {{1, -far}, {far, 0}, {1, far}});
    region(Reason::v_below_0, {{0, 0}, {0, -far}, {1, -far}, {1, 0}});
    region(Reason::sum_above_1, {{0, 1}, {1, 0}, {1, far}, {0, far}});
    region(Reason::hit, {{0, 0}, {1, 0}, {0, 1}});
}

}  // namespace

Rgba to_rgba(const dvec3& color) {
    return dvec4(is_finite(color) ? glm::clamp(color, 0.0, 1.0) : dvec3(0), 1) * 255.0 + 0.5;
}

std::vector<CheckerCell> checker_cells(const Figure& figure) {
    const auto& uvs = figure.values.uvs;
    const dvec2 low = glm::min(glm::min(uvs[0], uvs[1]), uvs[2]);
    const dvec2 extent = glm::max(glm::max(uvs[0], uvs[1]), uvs[2]) - low;
    constexpr int squares = 8;
    const double side = std::max(extent.x, extent.y) / squares;
    std::vector<CheckerCell> cells = {{corner_weights(), rgb(0x39404e)}};
    for (int i = 0; std::isnormal(side) && i < squares * squares; ++i) {
        const glm::ivec2 square(i % squares, i / squares);
        if ((square.x + square.y) % 2 == 1) continue;
        std::vector<dvec3> corners = corner_weights();
        for (const int axis : {0, 1}) {
            const auto across = [&](const dvec3& w) {
                return (interpolate(uvs, w) - low)[axis] / side - square[axis];
            };
            corners = clip(corners, true, across);
            corners = clip(corners, true, [&](const dvec3& w) { return 1 - across(w); });
        }
        if (corners.size() >= 3) cells.push_back({std::move(corners), rgb(0xb9c0cc)});
    }
    return cells;
}

bool is_shown(Diagram diagram, const Look& look) {
    using enum View;
    if (look.figure.is_sample()) return false;
    if (diagram == Diagram::uv) return look.views[unit];
    if (diagram == Diagram::normal) return look.views[normal];
    if (diagram == Diagram::texture) return look.views[texture];
    if (look.views[edges] && !look.views[working]) return true;
    return std::ranges::any_of(std::array{weights, areas, arrows, lines, regions, color, wash},
                               [&](View view) { return look.views[view]; });
}

double diagram_aspect(Diagram diagram) {
    return std::array{0.75, 0.5, 0.38, 0.45}[static_cast<size_t>(diagram)];
}

Overlay plane_overlay(const Look& look, const Sheet& sheet, const glm::ivec2& size,
                      const Palette& palette) {
    const Camera camera = sheet.camera(size);
    if (camera_fault(camera)) return {{.size = size}, palette};
    Overlay overlay(camera, palette);
    const Triangle triangle = look.figure.triangle();
    if (look.views[View::wash]) fill_verdicts(overlay, triangle);
    if (look.views[View::color]) {
        FlatTriangle flat{};
        for (int k = 0; k < 3; ++k) flat[k] = overlay.project(triangle[k]).value_or(dvec2(0));
        shade(overlay.drawing(), flat, 40,
              [&](const dvec3& w) { return interpolate(look.figure.values.colors, w); });
    }
    mark_plane(overlay, look);
    mark_points(overlay, look);
    return overlay;
}

Drawing diagram_drawing(Diagram diagram, const Look& look, const Sheet& sheet,
                        const glm::ivec2& size, const Palette& palette) {
    if (diagram == Diagram::uv) return uv_plot(trace(look.figure.test()), size, palette);
    if (diagram == Diagram::normal) return normal_drawing(look.figure, sheet, size, palette);
    if (diagram == Diagram::texture) return texture_drawing(look.figure, size, palette);
    return plane_overlay(look, sheet, size, palette).drawing();
}

}  // namespace triscope::learn
