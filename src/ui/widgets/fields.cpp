#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "ui/widgets/parts.h"
#include "viewer/number_text.h"

namespace triscope {
namespace {

/// Returns what was typed, once the user has left the field.
std::optional<std::string> typed_number(Ui& ui, double value, float width) {
    const WithFont font(ui, Font::mono);
    const int room = static_cast<int>((width - ui.px(10)) / ImGui::CalcTextSize("0").x);
    const ImGuiID id = ImGui::GetID("##number");
    const std::string before = fitted_number(value, room + (value < 0 ? 0 : 1));
    std::string typed = ui.draft->first == id ? ui.draft->second : before;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(5), std::round(ui.px(5))});
    ImGui::SetNextItemWidth(width);
    ImGui::InputText("##number", &typed, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (ImGui::IsItemEdited()) *ui.draft = {id, typed};
    if (ImGui::IsItemActive() || ui.draft->first != id) return std::nullopt;
    typed = std::exchange(*ui.draft, {}).second;
    std::erase(typed, ' ');
    if (typed.empty() || typed == before) return std::nullopt;
    if (std::count(typed.begin(), typed.end(), ',') == 1 && typed.find('.') == std::string::npos)
        typed[typed.find(',')] = '.';
    return typed;
}

}  // namespace

void focus_next_field(bool& wanted) {
    // A window that is still being measured cannot take the focus.
    if (!ImGui::IsWindowAppearing() && std::exchange(wanted, false)) ImGui::SetKeyboardFocusHere();
}

bool text_input(Ui& ui, const char* id, std::string& value, std::string_view hint,
                ImGuiInputTextFlags flags) {
    // A field that is given the focus selects all of itself, which typing would then replace.
    const auto caret_to_end = [](ImGuiInputTextCallbackData* data) {
        if (*static_cast<bool*>(data->UserData))
            data->CursorPos = data->SelectionStart = data->SelectionEnd = data->BufTextLen;
        return 0;
    };
    bool was_idle = ImGui::GetActiveID() != ImGui::GetID(id) && !ImGui::IsMouseDown(0);
    const bool entered = ImGui::InputTextWithHint(id, ui.shown(hint).c_str(), &value,
                                                  flags | ImGuiInputTextFlags_EnterReturnsTrue,
                                                  caret_to_end, &was_idle);
    ui.shown(value);
    return entered;
}

void number_field(Ui& ui, std::string_view label, double value, std::string_view command,
                  std::string_view tip) {
    const ControlId id(label, command);
    field_label(ui, label);
    if (const auto typed = typed_number(ui, value, ImGui::GetContentRegionAvail().x))
        ui.emit(with_value(command, argument(*typed)));
    command_tooltip(ui, command, tip);
}

void vector_field(Ui& ui, std::string_view label, const dvec3& value, std::string_view command,
                  std::string_view tip) {
    const ControlId id(label, command);
    field_label(ui, label);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2 * ui.px(3)) / 3);
    for (int k = 0; k < 3; ++k) {
        if (k > 0) ImGui::SameLine(0, ui.px(3));
        ImGui::PushID(k);
        if (const auto typed = typed_number(ui, value[k], width)) {
            std::array parts = {argument(value.x), argument(value.y), argument(value.z)};
            parts[k] = *typed;
            // All three may be pasted into any one of the fields.
            const bool whole = std::count(typed->begin(), typed->end(), ',') == 2;
            ui.emit(with_value(
                command, argument(whole ? *typed : parts[0] + "," + parts[1] + "," + parts[2])));
        }
        ImGui::PopID();
        command_tooltip(ui, command, tip);
    }
}

void text_field(Ui& ui, std::string_view label, std::string_view value, std::string_view hint,
                std::string_view command, std::string_view tip) {
    const ControlId id(label, command);
    field_label(ui, label);
    std::string typed(value);
    if (text_input(ui, "##text", typed, hint)) ui.emit(with_value(command, argument(typed)));
    command_tooltip(ui, command, tip);
}

}  // namespace triscope
