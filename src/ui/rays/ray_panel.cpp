#include <fmt/format.h>

#include "ui/rays/rays_panels.h"
#include "ui/rays/test_widgets.h"
#include "ui/widgets.h"
#include "viewer/rays/rays_mode.h"

namespace triscope {
namespace {

void ray_fields(Ui& ui, const Ray& ray) {
    const auto name = [&](const char* text, double width) {
        ImGui::AlignTextToFramePadding();
        const float start = ImGui::GetCursorPosX();
        triscope::text(ui, text, {.color = ui.palette.muted});
        ImGui::SameLine(0, 0);
        ImGui::SetCursorPosX(start + ui.px(width));
    };
    name("O", 18);
    vector_field(ui, "", ray.origin, "ray-origin");
    name("D", 18);
    vector_field(ui, "", ray.direction, "ray-direction");
    if (ImGui::BeginTable("limits", 2)) {
        ImGui::TableNextColumn();
        name("tmin", 33);
        number_field(ui, "", ray.tmin, "ray-tmin");
        ImGui::TableNextColumn();
        name("tmax", 36);
        number_field(ui, "", ray.tmax, "ray-tmax");
        ImGui::EndTable();
    }
    checkbox(ui, "Cull back faces", ray.cull_back, "ray-cull");
}

void ray_controls(Ui& ui, const RaysState& state) {
    heading(ui, "Ray");
    const std::array<Choice, 2> clicks = {
        {{"Click casts", "casts", "The next click in the viewport freezes a new ray"},
         {"Click asks why", "chooses",
          "A click chooses the triangle to explain, and the ray stays"}}};
    segmented(ui, clicks, state.aiming ? 0 : 1, "ray-click");
    const Camera& camera = ui.viewer.model().camera;
    ray_fields(ui, state.held ? state.held->ray : Ray{camera.eye, -camera.axes().back});

    if (button(ui, "Paste", "",
               {.tip = "Take the ray on the clipboard: six numbers, JSON, source code or a "
                       "debugger's output  (Ctrl+V)"})) {
        const char* clipboard = ImGui::GetClipboardText();
        ui.emit(command("ray-paste", clipboard ? clipboard : ""));
    }
    same_line_if_fits(ui, "Side view");
    button(ui, "Side view", "ray-look side",
           {"Look at the ray from the side", state.held.has_value()});
    same_line_if_fits(ui, "Along");
    button(ui, "Along", "ray-look along",
           {"Look along the ray from its origin", state.held.has_value()});
}

void view_section(Ui& ui, RaysView view) {
    heading(ui, "View");
    const std::array<Choice, 5> views = {{
        {"Mesh", "mesh", "This ray against every triangle, each coloured by its verdict"},
        {"Triangle", "triangle",
         "One triangle against every pixel's ray, each pixel coloured by its verdict"},
        {"Traversal", "traversal", "Step through the boxes and triangles that the picker visits"},
        {"Tree", "tree", "The BVH's boxes at one depth, and its statistics"},
        {"Cost", "cost", "A heat map of the work that each pixel's ray takes"},
    }};
    const auto chosen = static_cast<size_t>(view);
    segmented(ui, std::span(views).first(2), chosen, "ray-view");
    segmented(ui, std::span(views).subspan(2), chosen - 2, "ray-view");
}

void legend_section(Ui& ui, const RaysMode& mode) {
    const RaysState& state = mode.state();
    heading(ui, state.kernel().is_exact()
                    ? "Verdicts"
                    : fmt::format("Verdicts of the {} kernel", name(state.kernel_kind)));
    if (ui.viewer.model().scene->triangle_count() > paint_limit) {
        note(ui, fmt::format("Past {} triangles, only those that the BVH reached are coloured.",
                             with_commas(paint_limit)));
    } else {
        const std::array<Choice, 2> scopes = {
            {{"All", "all", "Test every triangle, as a brute-force loop would"},
             {"Reached by BVH", "reached", "Only the triangles that the picker tested"}}};
        segmented(ui, scopes, state.reached_only ? 1 : 0, "ray-scope");
    }
    if (const RaySurveys::Coloring* coloring = mode.surveys().coloring())
        verdict_legend(
            ui, coloring->counts, state.faded_out,
            ImGui::GetIO().KeyShift ? "ray-show" : "ray-only",
            "Click to colour only these, and again for all. Shift-click fades or restores them.");
    if (state.faded_out.any())
        button(ui, "Colour all", "ray-show all on", {.tip = "Take the filter off", .width = -1});
    checkbox(ui, "Legend in pictures", state.legend, "ray-legend");
}

void hits_section(Ui& ui, const RayFindings& findings) {
    if (findings.hits.empty()) return;
    heading(ui, counted(findings.hit_count,
                        findings.question.kernel == KernelKind::exact ? "hit" : "exact hit") +
                    " along the ray");
    for (const Hit& hit : findings.hits)
        list_item(ui,
                  fmt::format("t = {:.5g}   {}", hit.t,
                              triangle_name(findings.question.picker->scene(), id_of(hit))),
                  findings.subject == id_of(hit),
                  command("ray-triangle", hit.triangle, hit.instance), "Explain this triangle");
    if (findings.hit_count > findings.hits.size())
        note(ui,
             fmt::format("and {} more", with_commas(findings.hit_count - findings.hits.size())));
}

}  // namespace

void ray_panel(Ui& ui, const RaysMode& mode) {
    ray_controls(ui, mode.state());
    view_section(ui, mode.state().view);
    if (!mode.findings()) return;
    if (mode.state().view == RaysView::mesh) legend_section(ui, mode);
    if (mode.state().view <= RaysView::triangle) hits_section(ui, *mode.findings());
}

}  // namespace triscope
