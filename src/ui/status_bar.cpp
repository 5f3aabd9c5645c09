#include "ui/status_bar.h"

#include <fmt/format.h>

#include "ui/panels.h"
#include "ui/widgets.h"
#include "viewer/loader.h"

namespace triscope {
namespace {

std::string status_text(const Viewer& viewer) {
    const Stage& stage = viewer.stage();
    const Scene& scene = *stage.scene;
    std::string line = viewer.shows_model() ? model_name(scene) + "   ·   " : "";
    line += counted(scene.triangle_count(), "triangle");
    if (!scene.warnings.empty())
        line += "   ·   " + counted(scene.warnings.size(), "import warning");
    if (!viewer.loader().stale().empty()) line += "   ·   the file on disk cannot be read now";
    if (viewer.loader().awaiting_full_picture() && viewer.jobs().shown().empty())
        line += "   ·   preparing the picture…";
    if (!stage.hover) return line;
    const Hit& hit = *stage.hover;
    line += fmt::format("   ·   face {}", scene.mesh_of(hit.instance).face_of(hit.triangle));
    if (scene.instances.size() > 1) line += fmt::format(" of instance {}", hit.instance);
    return line + fmt::format(" under the cursor   ·   pick {:.0f} µs",
                              std::ceil(viewer.pick_seconds * 1e6));
}

}  // namespace

void status_bar(Ui& ui) {
    const WithFont font(ui, Font::small);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const dvec2 origin = from_im(ImGui::GetWindowPos());
    const double middle = origin.y + ImGui::GetWindowHeight() / 2;
    const auto write = [&](double x, const std::string& text, Rgba color) {
        list.AddText(im_vec(glm::round(dvec2(x, middle - ImGui::GetFontSize() / 2))),
                     im_color(color), text.c_str());
    };
    double right = ImGui::GetWindowWidth() - ui.px(12);
    if (const auto jobs = ui.viewer.jobs().shown(); !jobs.empty()) {
        const Jobs::Status& job = jobs.front();
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(8), ui.px(2)});
        right -= ui.px(58);
        ImGui::SetCursorScreenPos(
            im_vec(glm::round(dvec2(right, middle - ImGui::GetFrameHeight() / 2))));
        button(ui, "Cancel", "cancel", {.width = 58});
        ImGui::PopStyleVar();

        right -= ui.px(130);
        const dvec2 min(right, middle - ui.px(2));
        const dvec2 size(ui.px(120), ui.px(4));
        const dvec2 done(glm::clamp(job.fraction, 0.03F, 1.0F), 1);
        list.AddRectFilled(im_vec(min), im_vec(min + size), im_color(ui.palette.border), ui.px(2));
        list.AddRectFilled(im_vec(min), im_vec(min + size * done), im_color(ui.palette.accent),
                           ui.px(2));

        const std::string stage =
            job.stage.empty() || job.stage == job.label ? "" : ": " + lowercase(job.stage);
        const std::string label =
            fitted(ui.shown(job.label + stage), static_cast<float>(right / 2));
        right -= ui.px(10) + ImGui::CalcTextSize(label.c_str()).x;
        write(right, label, ui.palette.text);
    }
    write(ui.px(12),
          fitted(ui.shown(status_text(ui.viewer)), static_cast<float>(right) - ui.px(24)),
          ui.palette.muted);
}

}  // namespace triscope
