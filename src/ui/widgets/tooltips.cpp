#include "ui/widgets/parts.h"

namespace triscope {

bool wants_tooltip(const Ui& ui) {
    return ui.mouse_rests && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
}

void tooltip(Ui& ui, std::string_view content) {
    if (content.empty() || !wants_tooltip(ui)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(9), ui.px(6)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(5));
    ImGui::BeginTooltip();
    {
        const WithFont font(ui, Font::small);
        ImGui::PushTextWrapPos(ui.px(380));
        put_text(ui, wrapped(ui, content, ui.px(360)), {});
        ImGui::PopTextWrapPos();
    }
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

std::string key_for(const Ui& ui, std::string_view command) {
    const Binding* binding =
        ui.viewer.binding_of([&](const Binding& b) { return b.command == command; });
    return binding ? binding->key : "";
}

void command_tooltip(Ui& ui, std::string_view command, std::string_view tip) {
    if (!wants_tooltip(ui)) return;
    const Command* known = ui.viewer.commands().find(command);
    std::string content(tip.empty() && known ? known->help : tip);
    if (const std::string key = key_for(ui, command); !key.empty()) content += "  (" + key + ")";
    tooltip(ui, content);
}

}  // namespace triscope
