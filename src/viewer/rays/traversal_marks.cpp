#include "viewer/rays/traversal_marks.h"

#include "explain/derivation.h"

namespace triscope {
namespace {

/// The most earlier steps that leave a mark.
constexpr size_t traversal_memory = 600;

bool box_holds(const Box& outer, const Box& inner) {
    Box both = outer;
    both.extend(inner);
    return both == outer;
}

}  // namespace

Rgba step_color(const Palette& palette, const TraversalStep& step) {
    switch (step.kind) {
        case TraversalStep::Kind::enter: return palette.accent;
        case TraversalStep::Kind::miss: return palette.muted;
        case TraversalStep::Kind::too_far: return palette.warning;
        case TraversalStep::Kind::triangle: break;
    }
    return step.t == step.nearest ? palette.of(Verdict::hit) : palette.text;
}

void mark_step_box(Overlay& overlay, const World& world, const TraversalStep& step, Rgba color,
                   const std::string& text) {
    const dmat4 to_world = box_to_world(world, step);
    const bool skipped =
        step.kind == TraversalStep::Kind::miss || step.kind == TraversalStep::Kind::too_far;
    overlay.box(step.box, {.color = color, .width = 2.25, .dashed = skipped, .halo = true},
                to_world);

    // On the corner that is highest on the screen.
    std::optional<std::pair<double, dvec3>> top;
    for (int i = 0; i < 8; ++i) {
        const dvec3 corner = transform_point(to_world, step.box.corner(i));
        const auto at = overlay.project(corner);
        if (at && at->y >= 0 && (!top || at->y < top->first)) top = {at->y, corner};
    }
    if (top) overlay.label(top->second, text, color, transform_point(to_world, step.box.center()));
}

void mark_traversal(Overlay& overlay, const Picker& picker, const Traversal& traversal,
                    size_t step) {
    if (step >= traversal.steps.size()) return;
    const Palette& palette = overlay.palette();
    const World& world = picker.world();
    const Ray& ray = traversal.ray;
    const TraversalStep& now = traversal.steps[step];

    size_t last_entry = step;
    while (last_entry > 0 && traversal.steps[last_entry].kind != TraversalStep::Kind::enter)
        --last_entry;
    for (size_t i = step - std::min(step, traversal_memory); i <= step; ++i) {
        const TraversalStep& past = traversal.steps[i];
        const Rgba color = step_color(palette, past);
        if (past.kind == TraversalStep::Kind::triangle) {
            const TestCase test = test_of(picker.scene(), {past.instance, past.triangle}, ray);
            overlay.polygon(test.triangle, faded(palette.of(classify(test)), 0.85));
            overlay.outline(test.triangle, {.color = i == step ? palette.text : palette.plate,
                                            .width = i == step ? 2.5 : 0.75});
        } else if (past.kind != TraversalStep::Kind::enter) {
            if (i > last_entry && i < step)
                overlay.box(past.box, {.color = faded(color, 0.7), .width = 1, .dashed = true},
                            box_to_world(world, past));
        } else if (i < step) {
            const bool around = past.instance == now.instance && box_holds(past.box, now.box);
            overlay.box(past.box, {faded(color, around ? 0.75 : 0.25), around ? 1.25 : 1},
                        box_to_world(world, past));
        }
    }
    const bool testing = now.kind == TraversalStep::Kind::triangle;
    mark_step_box(overlay, world, now, testing ? palette.accent : step_color(palette, now),
                  step_text(picker, traversal, step));

    if (now.nearest == infinity) return;
    overlay.point(ray.at(now.nearest), palette.of(Verdict::hit), 5);
    overlay.label(ray.at(now.nearest), "nearest t = " + rounded_text(now.nearest), palette.text);
}

std::shared_ptr<const Layer> level_layer(const TreeLevel& level, Rgba color) {
    auto layer =
        std::make_shared<Layer>(Layer{.color = color, .width = 1, .hidden_opacity = 0.12F});
    for (const auto& [box, to_world] : level.boxes)
        for (int corner = 0; corner < 8; ++corner)
            for (const int axis : {1, 2, 4}) {
                if (corner & axis) continue;
                for (const dvec3& end : {box.corner(corner), box.corner(corner | axis)})
                    layer->lines.push_back(to_world ? transform_point(*to_world, end) : end);
            }
    return layer;
}

}  // namespace triscope
