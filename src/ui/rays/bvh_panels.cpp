#include <fmt/format.h>

#include "ui/compat.h"
#include "ui/rays/rays_panels.h"
#include "ui/widgets.h"
#include "viewer/rays/rays_mode.h"
#include "viewer/rays/traversal_marks.h"

namespace triscope {
namespace {

void traversal_list(Ui& ui, const RayFindings& findings, size_t current, size_t& scrolled_to) {
    const Traversal& traversal = findings.traversal;
    const std::vector<StepRun>& runs = findings.runs;
    const size_t current_run =
        std::ranges::lower_bound(runs, current, {}, &StepRun::last) - runs.begin();
    const float line = ImGui::GetTextLineHeightWithSpacing();
    if (std::exchange(scrolled_to, current) != current) {
        const float top = line * static_cast<float>(current_run);
        const float lowest = top + 3 * line - ImGui::GetWindowHeight();
        ImGui::SetScrollY(
            std::max(std::min(ImGui::GetScrollY(), top - 2 * line), std::max(lowest, 0.0F)));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(runs.size()), line);
    while (clipper.Step())
        for (size_t i = clipper.DisplayStart; i < static_cast<size_t>(clipper.DisplayEnd); ++i) {
            const auto [first, last] = runs[i];
            const TraversalStep& step = traversal.steps[first];
            const std::string text = run_text(*findings.question.picker, traversal, runs[i]);
            swatch(ui, faded(step_color(ui.palette, step), i <= current_run ? 1 : 0.3));
            const bool dim = i > current_run || step.kind == TraversalStep::Kind::miss;
            ImGui::PushStyleColor(ImGuiCol_Text,
                                  im_color(dim ? ui.palette.muted : ui.palette.text));
            list_item(ui, text, i == current_run, command("ray-traversal", last + 1),
                      first == last ? fmt::format("Step {}. {}", first + 1, text)
                                    : fmt::format("Steps {} to {}. {}", first + 1, last + 1, text));
            ImGui::PopStyleColor();
        }
}

void statistics_rows(Ui& ui, const TreeStatistics& tree) {
    heading(ui, "The BVH");
    row(ui, "Trees", with_commas(tree.trees),
        "One a mesh, and one over the instances if there are several");
    row(ui, "Depth", std::to_string(tree.depth), "No leaf is deeper. The root is at 0.");
    row(ui, "Nodes",
        fmt::format("{}, of {:.1f} children", with_commas(tree.nodes), tree.children_per_node),
        "Inner nodes, and how many of their eight places they fill on average");
    row(ui, "Leaves",
        fmt::format("{}, of {:.1f} triangles", with_commas(tree.leaves), tree.triangles_per_leaf),
        "Leaves, and how many of their eight places they fill on average");
    row(ui, "Triangles", with_commas(tree.triangles),
        "In the leaves. Instances of a mesh share its tree.");
    row(ui, "Memory", fmt::format("{} bytes", with_commas(tree.bytes)),
        "Nodes, leaves and instances");
    if (tree.triangles > 0)
        row(ui, "",
            fmt::format("{:.1f} a triangle", static_cast<double>(tree.bytes) / tree.triangles));
}

}  // namespace

void traversal_panel(Ui& ui, const RaysMode& mode, size_t& scrolled_to) {
    text(ui, "Traversal", {Font::title});
    const RayFindings* findings = mode.findings();
    if (!findings) return paragraph(ui, "Click in the viewport to freeze a ray.");
    const Traversal& traversal = findings->traversal;
    if (traversal.steps.empty())
        return paragraph(ui, "The ray passes by the whole model, so no node is visited.");

    paragraph(ui, fmt::format("The picker visited {} and tested {} of {}.",
                              counted(traversal.nodes_visited, "node"),
                              with_commas(traversal.tested.size()),
                              counted(ui.viewer.model().scene->triangle_count(), "triangle")));
    const size_t current = mode.traversal_step();
    const TraversalStep& step = traversal.steps[current];
    if (traversal.steps.size() > 1)
        slider(ui, fmt::format("Step of {}", traversal.steps.size()),
               static_cast<double>(current + 1),
               {1, static_cast<double>(traversal.steps.size()), true}, "ray-traversal");
    row(ui, "Nearest t", step.nearest == infinity ? "no hit yet" : rounded_text(step.nearest),
        "Boxes that the ray enters only beyond this are passed over");
    button(ui, "Previous", "ray-previous", {.enabled = current > 0});
    same_line_if_fits(ui, "Next");
    button(ui, "Next", "ray-next", {.enabled = current + 1 < traversal.steps.size()});
    same_line_if_fits(ui, "Fly to its box");
    button(ui, "Fly to its box", "ray-look box", {"Fly to the box of this step"});
    gap(ui);
    if (begin_child("steps")) traversal_list(ui, *findings, current, scrolled_to);
    end_child();
}

void tree_panel(Ui& ui, const RaysMode& mode) {
    const RaySurveys& surveys = mode.surveys();
    const TreeStatistics* tree = surveys.statistics();
    if (mode.state().view == RaysView::cost) {
        text(ui, "Cost of a ray", {Font::title});
        paragraph(ui,
                  "Nodes visited plus triangles tested, for the ray through each pixel. Rays that "
                  "graze the surface enter many boxes and find no hit to stop them.");
        if (const CostWash* wash = surveys.wash()) {
            row(ui, "Mean", fmt::format("{:.1f}", wash->mean),
                "Over the rays in view that enter the tree");
            row(ui, "Most", with_commas(wash->most), "The costliest ray in view");
        }
    } else {
        text(ui, "Boxes by depth", {Font::title});
        slider(ui, "Depth", mode.state().depth,
               {0, std::max(tree ? tree->depth : 1, 1) * 1.0, true}, "ray-depth");
        if (const RaySurveys::Level* level = surveys.level())
            paragraph(ui,
                      level->complete
                          ? counted(level->boxes, "box", "boxes") + " at this depth."
                          : fmt::format("The {} boxes nearest the middle of the view are drawn.",
                                        with_commas(level->boxes)));
    }
    if (tree) statistics_rows(ui, *tree);
}

}  // namespace triscope
