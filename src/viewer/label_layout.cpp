#include <algorithm>
#include <numbers>
#include <optional>

#include "viewer/drawing.h"

namespace triscope {
namespace {

/// The label's plate, `gap` away from its anchor along `direction`, and slid into the drawing.
PlacedLabel plate_at(const Drawing::Label& label, const dvec2& size, const dvec2& direction,
                     double gap, const dvec2& bounds) {
    const dvec2 reach = (size / 2.0 + gap) / glm::max(glm::abs(direction), 1e-3);
    const dvec2 center = label.anchor + direction * std::min(reach.x, reach.y);
    const dvec2 min = glm::max(glm::min(center - size / 2.0, bounds - size - 1.0), 1.0);
    return {&label, min, min + size, gap > 12};
}

bool is_free(const PlacedLabel& plate, const std::vector<PlacedLabel>& placed) {
    return std::none_of(placed.begin(), placed.end(), [&](const PlacedLabel& other) {
        return plate.min.x < other.max.x + 1 && other.min.x < plate.max.x + 1 &&
               plate.min.y < other.max.y + 1 && other.min.y < plate.max.y + 1;
    });
}

/// A disc that labels would rather not cover.
struct Landmark {
    dvec2 center{0};
    double radius = 0;
    double cost = 0;  ///< Of covering it, where moving a label one place further out costs 1.
};

void add_landmarks(std::vector<Landmark>& landmarks, const Drawing::Path& path) {
    const Stroke& stroke = path.stroke;
    if (!stroke.arrow && (stroke.dashed || stroke.width < 1.25)) return;
    for (size_t i = path.closed ? 0 : 1; i < path.points.size(); ++i) {
        const dvec2 &from = (i > 0 ? path.points[i - 1] : path.points.back()), &to = path.points[i];
        const double length = glm::distance(from, to);
        const int count = length < 288 ? 1 + static_cast<int>(length / 12) : 24;
        for (int k = 1; k <= count; ++k)
            landmarks.push_back({glm::mix(from, to, 1.0 * k / count), 1 + stroke.width / 2,
                                 stroke.arrow ? 2 : 0.3});
    }
}

/// The dots, and points along the arrows and firm lines, as far as there are few of them.
std::vector<Landmark> landmarks_of(const Drawing& drawing) {
    constexpr size_t most = 400;
    std::vector<Landmark> dots, all;
    for (const auto& shape : drawing.shapes) {
        if (const auto* dot = std::get_if<Drawing::Dot>(&shape))
            dots.push_back({dot->center, dot->radius + (dot->ring ? 4.5 : 1), 6});
        else if (const auto* path = std::get_if<Drawing::Path>(&shape); path && all.size() <= most)
            add_landmarks(all, *path);
        if (dots.size() > most) return {};
    }
    if (all.size() > most) return dots;
    all.insert(all.end(), dots.begin(), dots.end());
    return all;
}

double cost_of_covering(const PlacedLabel& plate, const std::vector<Landmark>& landmarks) {
    double cost = 0;
    for (const Landmark& mark : landmarks) {
        const dvec2 offset = glm::clamp(mark.center, plate.min, plate.max) - mark.center;
        if (glm::dot(offset, offset) < mark.radius * mark.radius) cost += mark.cost;
    }
    return cost;
}

std::optional<PlacedLabel> find_place(const Drawing::Label& label, const dvec2& size,
                                      const Drawing& drawing,
                                      const std::vector<Landmark>& landmarks,
                                      const std::vector<PlacedLabel>& placed) {
    if (label.away == dvec2(0)) {
        const PlacedLabel plate = plate_at(label, size, dvec2(0), 0, drawing.size);
        if (is_free(plate, placed)) return plate;
    }
    // In a crowd, a label far from its anchor would mislead more than help.
    const bool crowded = drawing.labels.size() > 40;
    const double preferred = std::atan2(label.away.y, label.away.x);
    std::optional<PlacedLabel> best;
    double least = infinity;
    for (const auto& [gap, gap_cost] : {std::pair{6.0, 0.0}, {10, 0.05}, {20, 1}, {42, 2}}) {
        for (const int turn : {0, 1, -1, 2, -2, 3, -3, 4}) {
            const double moving = gap_cost + 0.12 * std::abs(turn);
            if (moving >= least) break;
            const double angle = preferred + turn * std::numbers::pi / 4;
            const PlacedLabel plate =
                plate_at(label, size, {std::cos(angle), std::sin(angle)}, gap, drawing.size);
            if (!is_free(plate, placed)) continue;
            if (const double cost = moving + cost_of_covering(plate, landmarks); cost < least) {
                least = cost;
                best = plate;
            }
        }
        if (crowded) break;
    }
    return best;
}

}  // namespace

std::vector<PlacedLabel> place_labels(const Drawing& drawing,
                                      const std::function<dvec2(const std::string&)>& measure) {
    const std::vector<Landmark> landmarks = landmarks_of(drawing);
    std::vector<PlacedLabel> placed;
    for (const Drawing::Label& label : drawing.labels) {
        const dvec2& at = label.anchor;
        const bool inside =
            at.x >= 0 && at.y >= 0 && at.x <= drawing.size.x && at.y <= drawing.size.y;
        if (!inside || label.text.empty() || !is_finite(dvec3(label.away, 0))) continue;
        const dvec2 padding = label.plate ? dvec2(10, 4) : dvec2(0);
        if (const auto plate =
                find_place(label, measure(label.text) + padding, drawing, landmarks, placed))
            placed.push_back(*plate);
    }
    return placed;
}

void draw_plates(Drawing& drawing, const std::vector<PlacedLabel>& placed, const Palette& palette) {
    for (const PlacedLabel& plate : placed) {
        const Drawing::Label& label = *plate.label;
        const dvec2 nearest = glm::clamp(label.anchor, plate.min, plate.max);
        if (plate.far && nearest != label.anchor)
            drawing.line(label.anchor, nearest, {faded(label.color, 0.8), 1});
    }
    for (const PlacedLabel& plate : placed) {
        if (!plate.label->plate) continue;
        constexpr double radius = 4;
        std::vector<dvec2> points;
        for (int i = 0; i < 16; ++i) {
            const int corner = i / 4;
            const double angle = (corner + i % 4 / 3.0) * std::numbers::pi / 2;
            const dvec2 center(corner % 3 == 0 ? plate.max.x - radius : plate.min.x + radius,
                               corner < 2 ? plate.max.y - radius : plate.min.y + radius);
            points.push_back(center + radius * dvec2(std::cos(angle), std::sin(angle)));
        }
        drawing.polygon(std::move(points), faded(palette.plate, 0.88));
    }
}

}  // namespace triscope
