#include "ui/check/check_panels.h"

#include "ui/compat.h"
#include "ui/widgets.h"
#include "viewer/check/check_mode.h"

namespace triscope {

void CheckPanels::left(Ui& ui) {
    report_panel(ui, ui.viewer.mode<CheckMode>());
    gap(ui);
    scene_panel(ui, node_tree_);
    display_panel(ui);
}

void CheckPanels::right(Ui& ui) {
    const auto& mode = ui.viewer.mode<CheckMode>();
    const std::array<Choice, 4> tools{
        {{"Selection", "selection", "What is selected, and its neighbours"},
         {"Colour", "color", "Colour by any column; normal glyphs and id labels"},
         {"UV", "uv", "The mesh in its texture"},
         {"Pins", "pins", "Distances and angles between picked points"}}};
    segmented(ui, tools, static_cast<size_t>(mode.tool), "check-tool");
    gap(ui, 2);
    switch (mode.tool) {
        case CheckMode::Tool::selection: return selection_panel(ui, mode, neighbours_);
        case CheckMode::Tool::color: return color_panel(ui, mode);
        case CheckMode::Tool::uv: return uv_panel(ui, mode);
        case CheckMode::Tool::pins: return pins_panel(ui);
    }
}

void CheckPanels::bottom(Ui& ui) {
    const auto& mode = ui.viewer.mode<CheckMode>();
    const std::array<Choice, 3> lists{
        {{"Findings", "findings", "The findings of one kind"},
         {"Faces", "faces", "Every face, with all that the file gives it"},
         {"Vertices", "vertices", "Every vertex, with all that the file gives it"}}};
    begin_child("lists", {ui.px(208), ImGui::GetFrameHeight()});
    segmented(ui, lists, static_cast<size_t>(mode.list), "check-list");
    end_child();
    RowList& list = lists_[static_cast<size_t>(mode.list)];
    if (mode.list == CheckMode::List::findings)
        findings_panel(ui, mode, list);
    else
        table_panel(ui, mode, list);
}

}  // namespace triscope
