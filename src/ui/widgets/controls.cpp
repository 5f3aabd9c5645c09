#include <algorithm>

#include "ui/widgets/parts.h"
#include "viewer/number_text.h"

namespace triscope {
namespace {

/// Writes on the last item. ImGui's own labels would end at a `##`.
void write_centered(Ui& ui, std::string_view label, Rgba color) {
    const dvec2 min = from_im(ImGui::GetItemRectMin());
    const dvec2 size = from_im(ImGui::GetItemRectSize());
    const std::string cut = fitted(ui.shown(label), static_cast<float>(size.x) - ui.px(4));
    const dvec2 corner = glm::round(min + (size - from_im(ImGui::CalcTextSize(cut.c_str()))) / 2.0);
    ImGui::GetWindowDrawList()->AddText(
        im_vec(corner), im_color(faded(color, ImGui::GetStyle().Alpha)), cut.c_str());
}

}  // namespace

bool button(Ui& ui, std::string_view label, std::string_view command, const ButtonStyle& style) {
    const ControlId id(label, command);
    const float available = std::max(ImGui::GetContentRegionAvail().x, ui.px(24));
    const float natural =
        ImGui::CalcTextSize(ui.shown(label).c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
    const float width = style.width < 0   ? available
                        : style.width > 0 ? ui.px(style.width)
                                          : natural;
    ImGui::BeginDisabled(!style.enabled);
    if (style.primary) {
        ImGui::PushStyleColor(ImGuiCol_Button, im_color(ui.palette.accent));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, im_color(faded(ui.palette.accent, 0.87)));
        ImGui::PushStyleColor(ImGuiCol_ButtonActive, im_color(faded(ui.palette.accent, 0.75)));
    }
    const bool pressed = ImGui::Button("##button", {std::min(width, available), 0});
    ImGui::PopStyleColor(style.primary ? 3 : 0);
    write_centered(ui, label, style.primary ? ui.palette.plate : ui.palette.text);
    ImGui::EndDisabled();
    command_tooltip(ui, command, style.tip);
    if (pressed && !command.empty()) ui.emit(std::string(command));
    return pressed;
}

bool list_item(Ui& ui, std::string_view label, bool selected, std::string_view command,
               std::string_view tip) {
    const ControlId id(label, command);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string whole = ui.shown(label);
    const std::string cut = fitted(whole, ImGui::GetContentRegionAvail().x);
    const bool pressed = ImGui::Selectable("##item", selected, ImGuiSelectableFlags_SpanAllColumns);
    const float top = ImGui::GetItemRectMin().y + std::floor(ImGui::GetStyle().ItemSpacing.y / 2);
    ImGui::GetWindowDrawList()->AddText({corner.x, top}, ImGui::GetColorU32(ImGuiCol_Text),
                                        cut.c_str());
    command_tooltip(ui, command, cut != whole && tip.empty() ? label : tip);
    if (pressed && !command.empty()) ui.emit(std::string(command));
    return pressed;
}

void checkbox(Ui& ui, std::string_view label, bool value, std::string_view command,
              std::string_view tip) {
    const ControlId id(label, command);
    const float side = ImGui::GetFontSize();
    const float indent = label.empty() ? side : side + ui.px(7);
    const std::string cut =
        label.empty() ? "" : fitted(ui.shown(label), ImGui::GetContentRegionAvail().x - indent);
    ImGui::TextUnformatted("");  // It sits where text would, whatever else is on the line.
    const dvec2 min = from_im(ImGui::GetItemRectMin());
    ImGui::SameLine(0, 0);
    ImGui::SetCursorScreenPos(im_vec(min));
    if (ImGui::InvisibleButton("check", {indent + ImGui::CalcTextSize(cut.c_str()).x, side}))
        ui.emit(with_value(command, argument(!value)));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](double x, double y) { return im_vec(min + double{side} * dvec2(x, y)); };
    const Rgba off = faded(ui.palette.muted, ImGui::IsItemHovered() ? 0.5 : 0.3);
    list.AddRectFilled(at(0, 0), at(1, 1),
                       ImGui::GetColorU32(im_color(value ? ui.palette.accent : off)), ui.px(4));
    if (value) {
        list.AddLine(at(0.21, 0.47), at(0.41, 0.68), im_color(ui.palette.plate), ui.px(1.8));
        list.AddLine(at(0.37, 0.68), at(0.73, 0.27), im_color(ui.palette.plate), ui.px(1.8));
    }
    list.AddText(im_vec(min + dvec2(indent, 0)), ImGui::GetColorU32(ImGuiCol_Text), cut.c_str());
    command_tooltip(ui, command, tip);
}

void segmented(Ui& ui, std::span<const Choice> choices, size_t chosen, std::string_view command) {
    if (choices.empty()) return;
    const ControlId id(choices[0].label, command);
    const dvec2 min = from_im(ImGui::GetCursorScreenPos());
    const dvec2 size(std::max(ImGui::GetContentRegionAvail().x, ui.px(20)),
                     ImGui::GetFrameHeight());
    // Each gets its label's width and an equal share of the rest.
    std::vector<double> widths;
    double total = 0;
    for (const Choice& choice : choices)
        total += widths.emplace_back(ImGui::CalcTextSize(choice.label.c_str()).x + ui.px(6));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im_vec(min), im_vec(min + size), im_color(ui.palette.field), ui.px(5));
    ImGui::BeginGroup();
    for (size_t i = 0; i < choices.size(); ++i) {
        const double width = total < size.x ? widths[i] + (size.x - total) / choices.size()
                                            : widths[i] * size.x / total;
        const std::string line = with_value(command, choices[i].value);
        if (i > 0) ImGui::SameLine(0, 0);
        ImGui::PushID(static_cast<int>(i));
        ImGui::PushStyleColor(ImGuiCol_Button,
                              im_color(faded(ui.palette.accent, i == chosen ? 0.26 : 0)));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                              im_color(faded(ui.palette.accent, i == chosen ? 0.32 : 0.12)));
        if (ImGui::Button("##choice", im_vec({std::max(std::floor(width), 1.0), size.y})))
            ui.emit(line);
        ImGui::PopStyleColor(2);
        ImGui::PopID();
        write_centered(ui, choices[i].label, i == chosen ? ui.palette.text : ui.palette.muted);
        command_tooltip(ui, line, choices[i].tip);
    }
    ImGui::EndGroup();
}

void dropdown(Ui& ui, std::string_view label, std::span<const Choice> choices, size_t chosen,
              std::string_view command, std::string_view tip) {
    const ControlId id(label, command);
    field_label(ui, label);
    const dvec2 min = from_im(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    float widest = 0;
    for (const Choice& choice : choices)
        widest = std::max(widest, ImGui::CalcTextSize(choice.label.c_str()).x);
    ImGui::SetNextWindowSizeConstraints(
        {std::max(width, std::min(widest + ui.px(32), ui.px(420))), 0}, {FLT_MAX, ui.px(380)});
    if (ImGui::BeginCombo("##dropdown", "", ImGuiComboFlags_NoArrowButton)) {
        for (size_t i = 0; i < choices.size(); ++i)
            list_item(ui, choices[i].label, i == chosen, with_value(command, choices[i].value),
                      choices[i].tip);
        ImGui::EndCombo();
    } else {
        command_tooltip(ui, command, tip);
    }
    const std::string current = chosen < choices.size() ? ui.shown(choices[chosen].label) : "";
    ImGui::GetWindowDrawList()->AddText(im_vec(min + from_im(ImGui::GetStyle().FramePadding)),
                                        ImGui::GetColorU32(ImGuiCol_Text),
                                        fitted(current, width - ui.px(28)).c_str());
    chevron(ui, im_vec(min + dvec2(width - ui.px(12), ImGui::GetFrameHeight() / 2)), true,
            ui.palette.muted);
}

void slider(Ui& ui, std::string_view label, double value, const Range& range,
            std::string_view command, std::string_view tip) {
    const ControlId id(label, command);
    field_label(ui, label);
    // ImGui slides a fraction, since it would round a tiny value to the digits it shows.
    const auto mapped = [&](double x) { return range.logarithmic ? std::log(x) : x; };
    const double least = mapped(range.least);
    const double most = mapped(range.most);
    const double place = (mapped(value) - least) / (most - least);
    float fraction = place > 0 ? static_cast<float>(std::min(place, 1.0)) : 0;
    if (ImGui::SliderFloat("##slider", &fraction, 0, 1, "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        double moved = glm::mix(least, most, double{fraction});
        if (range.logarithmic) moved = std::exp(moved);
        moved =
            std::min(std::max(range.whole ? std::round(moved) : moved, range.least), range.most);
        if (moved != value && std::isfinite(moved)) ui.emit(with_value(command, argument(moved)));
    }
    write_centered(ui, short_number(value, std::abs(value) < 1000 ? 8 : 12), ui.palette.text);
    command_tooltip(ui, command, tip);
}

}  // namespace triscope
