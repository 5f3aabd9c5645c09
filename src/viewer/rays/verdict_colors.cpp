#include "viewer/rays/verdict_colors.h"

#include <fmt/format.h>

#include "base/text.h"
#include "explain/pixel_maps.h"

namespace triscope {
namespace {

std::vector<dvec2> legend_rectangle(const dvec2& corner, const dvec2& size) {
    return {corner, corner + dvec2(size.x, 0), corner + size, corner + dvec2(0, size.y)};
}

}  // namespace

OutcomeSet outcome_set(Verdict verdict) {
    OutcomeSet set;
    for (const Outcome outcome : outcomes_of(verdict)) set.set(static_cast<size_t>(outcome));
    return set;
}

Rgba outcome_color(const Palette& palette, Outcome outcome) {
    switch (outcome) {
        case Outcome::farther_hit:
        case Outcome::hidden_hit: return palette.farther_hit;
        case Outcome::skipped:
        case Outcome::invalid: return palette.skipped;
        default: return palette.of(reason_of(outcome));
    }
}

std::shared_ptr<const Paint> verdict_paint(Buffer<uint8_t> outcomes, const Palette& palette,
                                           const OutcomeSet& faded_out) {
    auto paint = std::make_shared<Paint>();
    paint->indices = std::move(outcomes);
    for (size_t i = 0; i < outcome_count; ++i)
        paint->palette.push_back(faded_out[i] ? Rgba(0)
                                              : outcome_color(palette, static_cast<Outcome>(i)));
    return paint;
}

std::shared_ptr<const Image> verdict_wash(const Camera& camera, const TestCase& test,
                                          const Palette& palette, Progress& progress) {
    std::array<Rgba, reason_names.size()> colors = palette.reasons;
    for (Rgba& color : colors) color = faded(color, 0.74);
    colors.back() = faded(palette.of(Reason::hit), 0.9);
    return image_of(camera, reasons_by_pixel(camera, test, progress), colors);
}

CostWash cost_wash(const Camera& camera, const Picker& picker, const Visibility& visibility,
                   Progress& progress) {
    const CostMap costs = costs_by_pixel(camera, picker, visibility, progress);
    std::array<Rgba, 256> colors{};
    for (size_t i = 1; i < colors.size(); ++i) colors[i] = faded(ramp(i / 255.0), 0.92);
    return {image_of(camera, costs.levels, colors), costs.top, costs.most, costs.mean};
}

void draw_legend(Drawing& drawing, const OutcomeCounts& counts, const Palette& palette) {
    dvec2 corner(14, 16);
    for (size_t i = 0; i < outcome_count; ++i) {
        const auto outcome = static_cast<Outcome>(i);
        if (counts[outcome] == 0) continue;
        drawing.polygon(legend_rectangle(corner, dvec2(14)), outcome_color(palette, outcome));
        drawing.label(corner + dvec2(13, 7),
                      fmt::format("{}: {}", label(outcome), with_commas(counts[outcome])),
                      palette.text, {1, 0});
        corner.y += 26;
    }
}

void draw_cost_legend(Drawing& drawing, const CostWash& wash, const Palette& palette) {
    constexpr int bands = 48;
    const dvec2 corner(20, 44);
    const dvec2 band(4, 12);
    for (int i = 0; i < bands; ++i)
        drawing.polygon(legend_rectangle(corner + dvec2(i * band.x, 0), band + dvec2(1, 0)),
                        ramp(i / (bands - 1.0)));
    const dvec2 size(bands * band.x + 1, band.y);
    drawing.outline(legend_rectangle(corner, size), {palette.border, 1});
    drawing.label(corner + dvec2(size.x / 2, 0), "nodes visited + triangles tested", palette.text,
                  {0, -1});
    drawing.label(corner + dvec2(0, size.y), "0", palette.text, {0, 1});
    drawing.label(corner + size, fmt::format("{}{}", wash.top, wash.most > wash.top ? "+" : ""),
                  palette.text, {0, 1});
}

}  // namespace triscope
