#include <fmt/format.h>

#include <utility>

#include "ui/rays/rays_panels.h"
#include "ui/rays/test_widgets.h"
#include "ui/widgets.h"
#include "viewer/rays/rays_mode.h"

namespace triscope {
namespace {

void no_test_yet(Ui& ui, bool has_ray) {
    text(ui, has_ray ? "No hit" : "Why did my ray miss?", {Font::title});
    paragraph(
        ui,
        has_ray
            ? "The model has no triangle to test."
            : "Click in the viewport to freeze a ray, or type or paste one from your own program.");
    gap(ui);
    note(ui,
         "Möller-Trumbore solves O + t·D = V0 + u·E1 + v·E2, and makes four tests in turn. Each "
         "triangle takes the colour of the first that it fails.");
    const std::array<const char*, 5> tests = {"det: the ray must cross the plane", "u: from 0 to 1",
                                              "v: at least 0, and u + v at most 1",
                                              "t: from tmin to tmax", "hit: all four pass"};
    for (size_t i = 0; i < tests.size(); ++i) {
        swatch(ui, ui.palette.verdicts[i]);
        text(ui, tests[i]);
    }
}

void copy_buttons(Ui& ui) {
    ImGui::AlignTextToFramePadding();
    text(ui, "Copy", {.color = ui.palette.muted});
    tooltip(ui, "Copy this ray, triangle and kernel, exact to the last bit");
    const std::array<Choice, 4> forms = {
        {{"Command", "command", "A triscope explain command that needs no file"},
         {"JSON", "json", "Every input and value, at full precision"},
         {"C++ test", "cpp", "A GoogleTest case with exact literals"},
         {"Text", "text", "The derivation, as triscope explain prints it"}}};
    ImGui::SameLine();
    segmented(ui, forms, forms.size(), "ray-copy");
}

/// Why this triangle is explained, when the ray hits none.
const char* stand_in_text(const RaysState& state, Reason exact) {
    if (state.chosen) return "The triangle that you chose:";
    return verdict_of(exact) == Verdict::t ? "Its line meets this triangle, outside tmin to tmax:"
                                           : "One triangle near its path:";
}

}  // namespace

void test_panel(Ui& ui, const RaysMode& mode, std::optional<size_t>& scrolled_to) {
    const RayFindings* findings = mode.findings();
    if (!findings || !findings->report || !findings->report->source)
        return no_test_yet(ui, findings != nullptr);
    const Derivation& derivation = findings->report->derivation;
    const TriangleSource& source = *findings->report->source;
    const Kernel& kernel = derivation.test.kernel;

    const bool misses_all = !findings->traversal.hit;
    if (misses_all) {
        paragraph(ui, "The ray misses the whole mesh", {Font::title});
        note(ui, stand_in_text(mode.state(), findings->report->comparison[0].trace.reason));
    }
    paragraph(ui, source.name, {misses_all ? Font::bold : Font::title});
    outcome_card(ui, derivation);
    note(ui, kernel.is_exact() ? source.fate
                               : "With the exact kernel, " + lowercase(source.fate.substr(0, 1)) +
                                     source.fate.substr(1));
    button(ui, "Fly to it", "ray-look triangle", {"Fly to this triangle"});
    same_line_if_fits(ui, "Learn");
    button(ui, "Learn", "learn-send");
    if (findings->cutting_step) {
        same_line_if_fits(ui, "Show the box");
        button(ui, "Show the box", command("ray-traversal", *findings->cutting_step + 1),
               {"Go to the step of the traversal that cut this triangle off"});
    }
    if (mode.state().chosen) {
        same_line_if_fits(ui, "Follow the ray");
        button(ui, "Follow the ray", "ray-triangle",
               {"Explain whichever triangle the ray hits or comes closest to"});
    }
    copy_buttons(ui);
    uv_plot_widget(ui, derivation.trace);

    heading(ui, fmt::format("Steps of the {} kernel", name(kernel.kind)));
    // A step that is asked for comes into view; a new ray starts from the outcome again.
    const std::optional<size_t>& asked = mode.state().step;
    const bool moved = std::exchange(scrolled_to, asked) != asked;
    step_list(ui, derivation, mode.step(), "ray-step", moved && asked);
    if (moved && !asked) ImGui::SetScrollY(0);
}

}  // namespace triscope
