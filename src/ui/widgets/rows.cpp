#include <algorithm>

#include "ui/widgets/parts.h"
#include "viewer/number_text.h"

namespace triscope {
namespace {

float label_column(const Ui& ui) {
    return std::round(std::min(ui.px(88), 0.36F * ImGui::GetContentRegionAvail().x));
}

}  // namespace

void row_label(Ui& ui, std::string_view name, const std::optional<Rgba>& color) {
    const float column = label_column(ui);
    const std::string whole = ui.shown(name);
    const std::string cut = fitted(whole, column - ui.px(3));
    put_text(ui, cut, color.value_or(ui.palette.muted));
    if (cut != whole) tooltip(ui, name);
    ImGui::SameLine(0, std::max(column - text_width(cut), 0.0F));
}

void field_label(Ui& ui, std::string_view name) {
    if (!name.empty()) {
        ImGui::AlignTextToFramePadding();
        row_label(ui, name);
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void row(Ui& ui, std::string_view name, std::string_view value, std::string_view tip) {
    ImGui::BeginGroup();
    row_label(ui, name);
    // In line with the digits of number rows, which leave room for a sign.
    paragraph(ui, (value.starts_with('-') ? "" : " ") + std::string(value), {Font::mono});
    ImGui::EndGroup();
    tooltip(ui, tip);
}

void number_row(Ui& ui, std::string_view name, std::span<const double> values,
                const std::optional<Rgba>& color, std::string_view tip) {
    row_label(ui, name, color);
    const WithFont font(ui, Font::mono);
    const float digit = text_width("0000000000") / 10;
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    const float column =
        width / static_cast<float>(values.size() == 1 ? 1 : std::max<size_t>(values.size(), 3));
    const int room = static_cast<int>(column / digit - 0.9F);
    ImGui::TextUnformatted("");
    const ImVec2 min = ImGui::GetItemRectMin();
    ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    if (ImGui::InvisibleButton("numbers", {width, ImGui::GetFontSize()}))
        ui.emit(command("copy", exact_text(values)));
    ImGui::PopID();

    for (size_t i = 0; i < values.size(); ++i) {
        // Six or so digits read best; a large coordinate needs all it can get.
        const double size = std::abs(values[i]);
        const int wanted = size >= (values.size() == 1 ? 1e3 : 1e5) ? 17 : size >= 0.01 ? 9 : 11;
        const std::string number = fitted_number(values[i], std::min(room, wanted));
        const float x = min.x + column * static_cast<float>(i) + (number[0] == '-' ? 0 : digit);
        ImGui::GetWindowDrawList()->AddText(
            {x, min.y}, im_color(ImGui::IsItemHovered() ? ui.palette.accent : ui.palette.text),
            number.c_str());
    }
    if (wants_tooltip(ui))
        tooltip(ui, std::string(tip) + (tip.empty() ? "" : "\n") + exact_text(values, "\n") +
                        "\nClick to copy");
}

}  // namespace triscope
