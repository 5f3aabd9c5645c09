#pragma once

#include "ui/widgets.h"

// What the widgets are made of. Panels have no need of it.

namespace triscope {

/// In the current font.
float text_width(std::string_view text);
/// `content` made safe, with its lines broken. ImGui would also break a number at its point.
std::string wrapped(Ui& ui, std::string_view content, float pixels);
/// Shows text that is already safe.
void put_text(const Ui& ui, const std::string& text, const std::optional<Rgba>& color);
/// Whether the mouse rests on the last item.
bool wants_tooltip(const Ui& ui);

/// Tells a control from its neighbours until the end of the scope.
class ControlId {
public:
    ControlId(std::string_view label, std::string_view command) {
        ImGui::PushID(
            static_cast<int>(std::hash<std::string>()(std::string(label).append(command))));
    }
    ~ControlId() { ImGui::PopID(); }
    ControlId(const ControlId&) = delete;
    ControlId& operator=(const ControlId&) = delete;
};

inline std::string with_value(std::string_view command, const std::string& value) {
    return std::string(command) + (command.empty() ? "" : " ") + value;
}

}  // namespace triscope
