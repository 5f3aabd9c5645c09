#include "ui/compat.h"
#include "ui/painter.h"
#include "ui/widgets.h"

namespace triscope {

void picture(Ui& ui, const std::shared_ptr<const Image>& image, ImVec2 min, ImVec2 max) {
    if (!image || ui.picture_texture == 0) return;
    ui.picture = image;
    ImGui::GetWindowDrawList()->AddImage(texture_id(ui.picture_texture), min, max);
}

CanvasInput canvas(Ui& ui, const char* id, const Drawing& drawing) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton(id, im_vec(glm::max(drawing.size * double{ui.scale}, 1.0)));
    if (ImGui::IsItemVisible()) paint(ui, *ImGui::GetWindowDrawList(), drawing, origin, ui.scale);
    return {(from_im(ImGui::GetMousePos()) - from_im(origin)) / double{ui.scale},
            ImGui::IsItemHovered(), ImGui::IsItemActivated(),
            ImGui::IsItemActive() && ImGui::IsMousePosValid()};
}

}  // namespace triscope
