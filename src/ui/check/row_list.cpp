#include "ui/check/row_list.h"

#include <utility>

#include "ui/compat.h"
#include "ui/widgets.h"

namespace triscope {

std::optional<size_t> RowList::show(Ui& ui, const Content& content) {
    const float height = row_height(ui), bar_width = std::round(ui.px(12));
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::max(room.x - bar_width, 1.0F), std::max(room.y, 1.0F));
    const bool wide = content.width > size.x;
    const float body =
        size.y - (wide ? ImGui::GetStyle().ScrollbarSize : 0) - (content.header ? height : 0);
    const double visible = std::max(std::floor(body / height), 1.0F);
    const auto count = static_cast<double>(content.count);

    if (content.version != std::exchange(version_, content.version)) {
        // What was sorted to the top matters more now than what was selected before.
        top_ = 0;
        revealed_ = content.selected;
    }
    if (content.selected && content.selected != revealed_) {
        // A step scrolls just far enough; a jump lands in the middle.
        const auto row = static_cast<double>(*content.selected);
        const double nearest = std::clamp(top_, row - visible + 1, row);
        top_ = std::abs(nearest - top_) <= 2 ? nearest : std::floor(row - visible / 2 + 0.5);
    }
    revealed_ = content.selected;

    std::optional<size_t> clicked;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::SetNextWindowContentSize({std::max(content.width, size.x), 1});
    if (begin_child("rows", size, false,
                    wide ? ImGuiWindowFlags_HorizontalScrollbar : ImGuiWindowFlags_NoScrollbar)) {
        if (ImGui::IsWindowHovered() && !ImGui::GetIO().KeyShift)
            top_ -= 3 * ImGui::GetIO().MouseWheel;
        top_ = std::clamp(top_, 0.0, std::max(count - visible, 0.0));
        if (content.header) content.header();
        const auto first = static_cast<size_t>(top_);
        for (size_t row = first;
             row < std::min(first + static_cast<size_t>(visible), content.count); ++row) {
            ImGui::PushID(static_cast<int>(row - first));
            if (ImGui::InvisibleButton("row", {std::max(content.width, size.x), height}))
                clicked = row;
            const Rgba fill = row == content.selected ? faded(ui.palette.accent, 0.28)
                              : ImGui::IsItemHovered()
                                  ? faded(ui.palette.accent, 0.12)
                                  : faded(ui.palette.muted, row % 2 == 1 ? 0.06 : 0);
            const ImVec2 min = ImGui::GetItemRectMin();
            ImGui::GetWindowDrawList()->AddRectFilled(min, ImGui::GetItemRectMax(), im_color(fill),
                                                      ui.px(3));
            content.draw(row, {min.x, min.y + std::round(ui.px(2))});
            ImGui::PopID();
        }
    }
    end_child();
    ImGui::SameLine();
    scroll_bar(ui, {bar_width, size.y}, visible, count);
    ImGui::PopStyleVar();
    return clicked;
}

void RowList::scroll_bar(Ui& ui, const ImVec2& size, double visible, double count) {
    const dvec2 min = from_im(ImGui::GetCursorScreenPos());
    if (count <= visible) return ImGui::Dummy(size);
    ImGui::InvisibleButton("bar", size);
    tooltip(ui, "Drag to scroll; the wheel and the Up and Down keys move a few rows");
    const double thumb =
        std::min(std::max<double>(size.y * visible / count, ui.px(24)), size.y / 1.01);
    const double travel = size.y - thumb, mouse = ImGui::GetMousePos().y - min.y;
    const auto thumb_top = [&] { return travel * top_ / (count - visible); };
    if (ImGui::IsItemActivated())
        grip_ =
            mouse >= thumb_top() && mouse <= thumb_top() + thumb ? mouse - thumb_top() : thumb / 2;
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
        top_ = std::clamp((mouse - grip_) / travel, 0.0, 1.0) * (count - visible);
    const bool lit = ImGui::IsItemActive() || ImGui::IsItemHovered();
    ImGui::GetWindowDrawList()->AddRectFilled(
        im_vec(min + dvec2(ui.px(4), thumb_top())),
        im_vec(min + dvec2(size.x - ui.px(1), thumb_top() + thumb)),
        im_color(faded(ui.palette.muted, lit ? 0.7 : 0.4)), ui.px(4));
}

}  // namespace triscope
