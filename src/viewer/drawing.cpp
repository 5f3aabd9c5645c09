#include "viewer/drawing.h"

#include <algorithm>

#include "viewer/clip.h"

namespace triscope {
namespace {

bool all_finite(const std::vector<dvec2>& points) {
    return std::all_of(points.begin(), points.end(),
                       [](const dvec2& p) { return is_finite(dvec3(p, 0)); });
}

/// Spells out one drawing's shapes into another.
class ShapeSpeller {
public:
    ShapeSpeller(Drawing& out, Rgba halo) : out_(out), halo_(halo) {}

    void operator()(const Drawing::Polygon& polygon) const {
        if (!all_finite(polygon.points)) return;
        std::vector<dvec2> points = clipped(polygon.points, true);
        if (points.size() >= 3) out_.polygon(std::move(points), polygon.fill);
    }

    void operator()(const Drawing::Dot& dot) const {
        if (!all_finite({dot.center}) || clipped({dot.center}, true).empty()) return;
        if (dot.ring) {
            out_.dot(dot.center, faded(dot.fill, 0.28), dot.radius + 6);
            out_.dot(dot.center, dot.fill, dot.radius + 2.5);
        }
        out_.dot(dot.center, faded(halo_, dot.fill.a / 255.0), dot.radius + 1.25);
        out_.dot(dot.center, dot.fill, dot.radius);
    }

    void operator()(const Drawing::Path& path) const {
        if (path.points.size() < 2 || !all_finite(path.points)) return;
        const Stroke& stroke = path.stroke;
        if (stroke.halo) draw(path, faded(halo_, 0.7 * stroke.color.a / 255), 1);
        draw(path, stroke.color, 0);
    }

private:
    std::vector<dvec2> clipped(std::vector<dvec2> points, bool closed) const {
        constexpr double margin = 32;
        for (int axis = 0; axis < 2; ++axis) {
            const double end = out_.size[axis] + margin;
            points = clip(points, closed, [&](const dvec2& p) { return p[axis] + margin; });
            points = clip(points, closed, [&](const dvec2& p) { return end - p[axis]; });
        }
        // Cutting a line whose ends are vastly far away may round to a point outside.
        for (dvec2& p : points) p = glm::clamp(p, dvec2(-margin), out_.size + margin);
        if (!all_finite(points)) points.clear();
        return points;
    }

    void draw(const Drawing::Path& path, Rgba color, double rim) const {
        const Stroke stroke{.color = color, .width = path.stroke.width + 2 * rim};
        const size_t count = path.points.size() - (path.closed ? 0 : 1);
        for (size_t i = 0; i < count; ++i) {
            const dvec2 from = path.points[i];
            dvec2 to = path.points[(i + 1) % path.points.size()];
            const double length = glm::distance(from, to);
            if (!(length > 0 && length < infinity)) continue;
            if (path.stroke.arrow && i + 1 == count) {
                const double head = std::min(6 + 2.5 * path.stroke.width, 0.7 * length);
                const dvec2 along = (to - from) / length;
                const dvec2 base = to - (head + rim) * along;
                const dvec2 side = dvec2(-along.y, along.x) * (0.38 * head + 1.5 * rim);
                (*this)(
                    Drawing::Polygon{{to + 2.5 * rim * along, base + side, base - side}, color});
                to -= 0.9 * head * along;
            }
            segment(from, to, stroke, path.stroke.dashed ? 3 + 2 * path.stroke.width : 0);
        }
    }

    void segment(const dvec2& from, const dvec2& to, const Stroke& stroke, double dash) const {
        const std::vector<dvec2> ends = clipped({from, to}, false);
        if (ends.size() < 2 || ends[0] == ends[1]) return;
        if (dash == 0) return out_.line(ends[0], ends[1], stroke);
        const double length = glm::distance(ends[0], ends[1]);
        const auto at = [&](double s) { return glm::mix(ends[0], ends[1], s / length); };
        for (int i = 0; i * 1.7 * dash < length; ++i)
            out_.line(at(i * 1.7 * dash), at(std::min((i * 1.7 + 1) * dash, length)), stroke);
    }

    Drawing& out_;
    Rgba halo_;
};

}  // namespace

void Drawing::polygon(std::vector<dvec2> points, Rgba fill) {
    shapes.emplace_back(Polygon{std::move(points), fill});
}

void Drawing::line(dvec2 from, dvec2 to, Stroke stroke) {
    shapes.emplace_back(Path{{from, to}, stroke});
}

void Drawing::outline(std::vector<dvec2> points, Stroke stroke) {
    shapes.emplace_back(Path{std::move(points), stroke, true});
}

void Drawing::dot(dvec2 center, Rgba fill, double radius, bool ring) {
    shapes.emplace_back(Dot{center, fill, radius, ring});
}

void Drawing::label(dvec2 anchor, std::string text, Rgba color, dvec2 away, bool plate) {
    labels.push_back({anchor, std::move(text), color, away, plate});
}

Drawing plain_shapes(const Drawing& drawing, const Palette& palette) {
    Drawing plain{.size = drawing.size};
    const ShapeSpeller speller(plain, palette.plate);
    for (const auto& shape : drawing.shapes) std::visit(speller, shape);
    return plain;
}

}  // namespace triscope
