#include "render/grid.h"

#include "viewer/palette.h"

namespace triscope::render {
namespace {

/// The least of 1, 2 or 5 times a power of ten that reaches `length`.
double round_length(double length) {
    const double power = std::pow(10.0, std::floor(std::log10(length)));
    const double leading = length / power;
    return power * (leading <= 1.01 ? 1 : leading <= 2.02 ? 2 : leading <= 5.05 ? 5 : 10);
}

}  // namespace

std::vector<GridLine> grid_lines(const Frame& frame) {
    const bool filled = frame.scene && !frame.scene->bounds.empty();
    const Box bounds = filled ? frame.scene->bounds : Box{{-1, 0, -1}, {1, 0, 1}};
    const double radius = 0.85 * magnitude(bounds.size());
    std::vector<GridLine> lines;
    if (!std::isnormal(radius)) return lines;

    const int up = frame.display.up == UpAxis::y ? 1 : 2;
    const double spacing = round_length(radius / 14);
    dvec3 middle = bounds.center();
    middle[up] = bounds.min[up];
    const Rgba plain = frame.display.dark ? Rgba(150, 160, 178, 255) : Rgba(80, 92, 112, 255);
    for (const auto& [along, across] : {std::pair(0, 3 - up), std::pair(3 - up, 0)}) {
        for (int step = -15; step <= 15; ++step) {
            const double number = std::round(middle[across] / spacing) + step;
            const double offset = (number * spacing - middle[across]) / radius;
            if (std::abs(offset) >= 1) continue;
            const Rgba color = number == 0 ? palette_for(frame.display.dark).axes[along] : plain;
            const double strength = number == 0 ? 0.5 : std::fmod(number, 5) == 0 ? 0.3 : 0.16;
            constexpr std::array stops{-1.0, -0.45, 0.45, 1.0};
            for (size_t piece = 0; piece + 1 < stops.size(); ++piece) {
                GridLine& line = lines.emplace_back();
                for (int k = 0; k < 2; ++k) {
                    const double run = stops[piece + k] * std::sqrt(1 - offset * offset);
                    line.ends[k] = middle;
                    line.ends[k][across] = number * spacing;
                    line.ends[k][along] += run * radius;
                    const double fade = std::clamp(2 - 2 * std::hypot(run, offset), 0.0, 1.0);
                    line.colors[k] = faded(color, strength * fade);
                }
            }
        }
    }
    return lines;
}

}  // namespace triscope::render
