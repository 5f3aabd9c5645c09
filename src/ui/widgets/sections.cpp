#include <algorithm>

#include "ui/widgets/parts.h"

namespace triscope {
namespace {

void rule(Ui& ui) {
    if (ImGui::GetCursorPosY() <= ImGui::GetStyle().WindowPadding.y + 1) return;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float y = at.y + std::round(ui.px(4));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x, y}, {at.x + ImGui::GetContentRegionAvail().x, y + 1}, im_color(ui.palette.border));
    gap(ui, 13);
}

}  // namespace

void heading(Ui& ui, std::string_view title) {
    rule(ui);
    text(ui, title, {Font::bold});
}

bool section(Ui& ui, std::string_view title, std::string_view tip, bool open_at_first) {
    rule(ui);
    const WithFont font(ui, Font::bold);
    const ImGuiID id = ImGui::GetID(title.data(), title.data() + title.size());
    bool open = ImGui::GetStateStorage()->GetBool(id, open_at_first);
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFontSize());
    ImGui::PushID(static_cast<int>(id));
    if (ImGui::InvisibleButton("section", size))
        ImGui::GetStateStorage()->SetBool(id, open = !open);
    ImGui::PopID();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(min, im_color(ui.palette.text),
                 fitted(ui.shown(title), size.x - ui.px(16)).c_str());
    chevron(ui, {min.x + size.x - ui.px(6), min.y + size.y / 2}, open,
            ImGui::IsItemHovered() ? ui.palette.text : ui.palette.muted);
    tooltip(ui, tip);
    return open;
}

void chevron(const Ui& ui, ImVec2 center, bool down, Rgba color) {
    const auto at = [&](double across, double along) {
        const dvec2 offset = down ? dvec2(across, along) : dvec2(along, across);
        return im_vec(from_im(center) + offset * double{ui.scale} - 0.5);
    };
    for (const double side : {-4, 4})
        ImGui::GetWindowDrawList()->AddLine(at(side, -2), at(0, 2), im_color(color), ui.px(1.4));
}

void gap(Ui& ui, double points) {
    ImGui::Dummy({0, 0});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({0, std::round(ui.px(points))});
    ImGui::PopStyleVar();
}

void same_line_if_fits(Ui& /*ui*/, std::string_view next_label) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const float needed = style.ItemSpacing.x + text_width(next_label) + 2 * style.FramePadding.x;
    if (ImGui::GetItemRectMax().x + needed <= right) ImGui::SameLine();
}

double width_left(const Ui& ui) { return ImGui::GetContentRegionAvail().x / ui.scale; }

}  // namespace triscope
