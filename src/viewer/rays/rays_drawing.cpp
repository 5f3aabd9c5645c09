// What Rays mode paints over the viewport.

#include <fmt/format.h>

#include "viewer/rays/rays_mode.h"
#include "viewer/rays/step_marks.h"
#include "viewer/rays/traversal_marks.h"

namespace triscope {
namespace {

void mark_ray_hits(Overlay& overlay, const RayFindings& findings, bool labelled) {
    const Palette& palette = overlay.palette();
    const Ray& ray = findings.question.ray;
    std::optional<dvec2> last;
    for (const Hit& hit : findings.hits) {
        const auto at = overlay.project(ray.at(hit.t));
        if (!at || (last && glm::distance(*at, *last) < 12)) continue;
        last = at;
        const bool nearest = &hit == &findings.hits.front();
        overlay.point(ray.at(hit.t), nearest ? palette.of(Reason::hit) : palette.farther_hit, 4);
        if (labelled)
            overlay.label(ray.at(hit.t),
                          fmt::format("{}, t = {:.4g}", nearest ? "hit" : "lost", hit.t),
                          palette.text, ray.origin);
    }
}

/// Whether a triangle is large enough in the view for the marks of a step to be read.
bool seen_close(const Camera& camera, const Triangle& triangle) {
    const Box box = bounds(triangle);
    return magnitude(box.size()) > camera.height_at(camera.depth_of(box.center())) / 8;
}

/// Dims the picture, so that thin marks over it stand out.
std::shared_ptr<const Image> veil(bool dark) {
    const auto of = [](bool is_dark) {
        return std::make_shared<const Image>(
            Image{"", 1, 1, {faded(palette_for(is_dark).panel, 0.6)}});
    };
    static const std::array veils = {of(false), of(true)};
    return veils[dark];
}

}  // namespace

void RaysMode::decorate(Frame& frame) const {
    surveys_.decorate(frame, state_);
    const auto shown = test();
    if (!shown) return;
    const bool close = seen_close(frame.camera, shown->triangle);
    if (state_.view == RaysView::traversal ||
        (state_.view == RaysView::mesh && state_.step && close))
        frame.wash = veil(frame.display.dark);
}

void RaysMode::draw_subject(Overlay& overlay, const RayFindings& findings) const {
    if (!findings.report) return mark_ray_hits(overlay, findings, true);
    const Palette& palette = overlay.palette();
    const Derivation& derivation = findings.report->derivation;
    const TestCase& test = derivation.test;

    if (state_.view == RaysView::mesh && state_.reached_only && findings.cutting_step)
        mark_step_box(overlay, findings.question.picker->world(),
                      findings.traversal.steps[*findings.cutting_step], palette.warning,
                      "skipped by the BVH: this box cut it off");
    const bool legible = mark_tested_triangle(overlay, test.triangle, Rgba(0));
    // A hit has no step to blame, so none is drawn until one is asked for.
    const bool at_fault = state_.view == RaysView::mesh && derivation.trace.reason != Reason::hit;
    const bool stepping = seen_close(overlay.camera(), test.triangle) && (state_.step || at_fault);
    if (stepping) mark_step(overlay, test, derivation.steps[step()].quantity);
    if (state_.view == RaysView::triangle && legible) label_regions(overlay, test.triangle);
    if (!stepping && state_.view == RaysView::mesh && state_.chosen)
        overlay.label(bounds(test.triangle).center(), std::string(label(derivation.trace.reason)),
                      palette.text);
    mark_ray_hits(overlay, findings, !stepping && state_.view == RaysView::mesh);
}

void RaysMode::draw(Overlay& overlay) const {
    if (state_.view == RaysView::cost) {
        if (const CostWash* wash = surveys_.wash())
            draw_cost_legend(overlay.drawing(), *wash, overlay.palette());
        return;
    }
    const RaySurveys::Coloring* coloring = surveys_.coloring();
    if (state_.view == RaysView::mesh && state_.legend && coloring)
        draw_legend(overlay.drawing(), coloring->counts, overlay.palette());
    if (!state_.held) return;

    const bool hits = findings_ && !findings_->hits.empty();
    mark_ray(overlay, *state_.held, {.last_t = hits ? findings_->hits.back().t : 0});
    if (!findings_) return;
    if (state_.view == RaysView::traversal)
        mark_traversal(overlay, *findings_->question.picker, findings_->traversal,
                       traversal_step());
    else if (state_.view != RaysView::tree)
        draw_subject(overlay, *findings_);
}

}  // namespace triscope
