#include "ui/key_list.h"

#include <algorithm>

#include "ui/widgets.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

struct KeyGroup {
    struct Line {
        std::string keys, help;
    };
    std::string title;
    std::vector<Line> lines;
};

/// Keys in a row with the same help share a line.
void add_key(std::vector<KeyGroup>& groups, const Binding& binding) {
    const std::string title = group_title(binding.group);
    if (groups.empty() || groups.back().title != title) groups.push_back({title});
    std::vector<KeyGroup::Line>& lines = groups.back().lines;
    if (!lines.empty() && lines.back().help == binding.help)
        lines.back().keys += ", " + binding.key;
    else
        lines.push_back({binding.key, binding.help});
}

/// In two columns of about the same height.
void key_columns(Ui& ui, const char* id, const std::vector<KeyGroup>& groups) {
    if (!ImGui::BeginTable(id, 2)) return;
    size_t total = 0, done = 0;
    for (const KeyGroup& group : groups) total += group.lines.size() + 2;
    ImGui::TableNextColumn();
    for (const auto& [title, lines] : groups) {
        if (ImGui::TableGetColumnIndex() == 0 && done > 0 && 2 * done + lines.size() + 2 > total)
            ImGui::TableNextColumn();
        else if (done > 0)
            gap(ui, 8);
        done += lines.size() + 2;
        text(ui, title, {Font::bold});
        for (const auto& [keys, help] : lines) {
            text(ui, keys, {.color = ui.palette.accent});
            ImGui::SameLine(0, std::max(ui.px(140) - ImGui::GetItemRectSize().x, ui.px(8)));
            paragraph(ui, help);
        }
    }
    ImGui::EndTable();
}

}  // namespace

void key_list(Ui& ui) {
    const Viewer& viewer = ui.viewer;
    std::vector<KeyGroup> here = {
        {"Mouse",
         {{"Click", viewer.shows_model() ? "Pick the triangle under the cursor" : "Put P there"},
          {"Drag", "Orbit, or move a ringed dot"},
          {"Right-drag", "Pan; so do middle-drag and Shift-drag"},
          {"Wheel", "Zoom to the cursor"},
          {"Double-click", "Set the pivot"}}}};
    std::vector<KeyGroup> elsewhere;
    for (const Binding& binding : viewer.commands().bindings()) {
        const auto owns = [&](const auto& mode) { return mode->name() == binding.group; };
        if (viewer.binding_of_key(binding.key) == &binding)
            add_key(here, binding);
        else if (std::ranges::any_of(viewer.modes(), owns))
            add_key(elsewhere, binding);
    }
    // What is particular to this mode comes straight after the mouse.
    if (here.back().title == group_title(viewer.mode().name()))
        std::rotate(here.begin() + 1, here.end() - 1, here.end());
    key_columns(ui, "here", here);
    if (section(ui, "In the other modes", "Keys that work only there", false))
        key_columns(ui, "elsewhere", elsewhere);
}

}  // namespace triscope
