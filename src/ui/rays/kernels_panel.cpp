#include <fmt/format.h>

#include "ui/rays/rays_panels.h"
#include "ui/rays/test_widgets.h"
#include "ui/widgets.h"
#include "viewer/rays/rays_mode.h"

namespace triscope {
namespace {

void epsilon_cell(Ui& ui, const RaysMode& mode, KernelKind kind) {
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    text(ui, fmt::format("{} ε", name(kind)), {.color = ui.palette.muted});
    ImGui::SameLine();
    number_field(ui, "", mode.state().epsilons[static_cast<size_t>(kind)],
                 command("ray-epsilon", name(kind)),
                 "This kernel takes a ray to be parallel if |det| is below ε. Tutorials often use "
                 "1e-8 or 1e-6.");
}

/// What each epsilon costs, for rays as long as this one.
std::string unpickable_text(const Ui& ui, const RaysMode& mode) {
    const uint64_t total = ui.viewer.model().scene->triangle_count();
    std::string text;
    for (const KernelKind kind : {KernelKind::textbook_float, KernelKind::textbook_double})
        if (const uint64_t* count = mode.surveys().unpickable(kind))
            text +=
                fmt::format("The {} ε makes {} of {} unpickable by any ray with |D| = {:.3g}. ",
                            name(kind), with_commas(*count), counted(total, "triangle"),
                            mode.state().held ? magnitude(mode.state().held->ray.direction) : 1);
    return text;
}

}  // namespace

void kernels_panel(Ui& ui, const RaysMode& mode) {
    const RayFindings* findings = mode.findings();
    if (findings && findings->report) {
        kernel_table(ui, findings->report->comparison, mode.state().kernel_kind, "ray-kernel");
    } else {
        heading(ui, "Kernels");
        note(ui,
             "The picker's test is exact. The textbook test, in float or in double, lets some rays "
             "through the edges and vertices of a closed mesh. Woop's is watertight.");
        std::vector<Choice> kernels;
        for (size_t i = 0; i < kernel_names.size(); ++i)
            kernels.push_back(
                {std::string(width_left(ui) > 480 ? kernel_titles[i] : kernel_names[i]),
                 std::string(kernel_names[i])});
        segmented(ui, kernels, static_cast<size_t>(mode.state().kernel_kind), "ray-kernel");
    }

    if (ImGui::BeginTable("controls", 3, 0, {ui.px(std::min(width_left(ui), 480.0)), 0})) {
        ImGui::TableNextColumn();
        button(ui, "Find a leak", "ray-leak",
               {.enabled = !mode.seeking_leak(), .primary = true, .width = -1});
        epsilon_cell(ui, mode, KernelKind::textbook_float);
        epsilon_cell(ui, mode, KernelKind::textbook_double);
        ImGui::EndTable();
    }
    for (const std::string& news : {mode.leak_result(), unpickable_text(ui, mode)})
        if (!news.empty()) paragraph(ui, news, {Font::small});
}

}  // namespace triscope
