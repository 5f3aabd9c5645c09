#include "ui/header_bar.h"

#include <fmt/format.h>

#include "ui/widgets.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

/// Its tooltip is `tip`, or else the command's help.
void menu_item(Ui& ui, const char* label, const std::string& line, bool checked = false,
               std::string_view tip = {}) {
    if (ImGui::MenuItem(label, key_for(ui, line).c_str(), checked)) ui.emit(line);
    tooltip(ui, tip.empty() ? ui.viewer.commands().find(line)->help : tip);
}

void file_menu(Ui& ui) {
    menu_item(ui, "Open…", "open");
    const std::vector<std::string>& recent = ui.viewer.settings.recent_files;
    ImGui::SetNextWindowSizeConstraints({ui.px(260), 0}, {FLT_MAX, FLT_MAX});
    if (ImGui::BeginMenu("Open recent", !recent.empty())) {
        for (const std::string& path : recent)
            list_item(ui, std::filesystem::path(path).filename().string(), false,
                      command("open", path), path);
        ImGui::EndMenu();
    }
    if (recent.empty()) tooltip(ui, "No model has been opened yet");
    menu_item(ui, "Open the sample", "sample");
    menu_item(ui, "Reload", "reload");
    ImGui::Separator();
    menu_item(ui, "Open bookmark…", "open-bookmark");
    menu_item(ui, "Save bookmark…", "save-bookmark");
    ImGui::Separator();
    menu_item(ui, "Save picture…", "export view", false,
              "Save the view with its marks, as a PNG of its own size");
    menu_item(ui, "Save picture at another size…", "dialog export", false,
              "Save the view with its marks, as a PNG of any size");
    ImGui::Separator();
    menu_item(ui, "Quit", "quit");
}

void view_menu(Ui& ui) {
    const Viewer& viewer = ui.viewer;
    menu_item(ui, "Frame the selection", "frame");
    menu_item(ui, "Frame everything", "frame-all");
    if (ImGui::BeginMenu("Look from")) {
        for (const char* side : {"Front", "Back", "Right", "Left", "Top", "Bottom"})
            menu_item(ui, side, "view " + lowercase(side));
        ImGui::EndMenu();
    }
    menu_item(ui, "Orthographic", "ortho", viewer.stage().camera.ortho_height.has_value());
    menu_item(ui, "Copy the camera's options", "copy-camera");
    ImGui::Separator();
    menu_item(ui, "Edges", "edges", viewer.display.edges);
    menu_item(ui, "Grid and axes", "grid", viewer.display.grid);
    menu_item(ui, "Show everything", "show-all");
    menu_item(ui, "Clear pins", "clear-pins");
    ImGui::Separator();
    menu_item(ui, "Dark theme", "theme dark", viewer.display.dark);
    menu_item(ui, "Light theme", "theme light", !viewer.display.dark);
    if (ImGui::BeginMenu("Interface size")) {
        menu_item(ui, "As the monitor", "scale", viewer.settings.scale == 0,
                  "Follow the monitor's scale");
        for (const double scale : {1.0, 1.25, 1.5, 2.0})
            menu_item(ui, fmt::format("{:.0f}%", 100 * scale).c_str(), command("scale", scale),
                      viewer.settings.scale == scale,
                      "This size, or as near as the window has room for");
        ImGui::EndMenu();
    }
    menu_item(ui, "Presentation", "present", viewer.presenting);
}

void help_menu(Ui& ui) {
    menu_item(ui, "Mouse and keys", "dialog keys", false, "What the mouse and each key do");
    menu_item(ui, "Find a command…", "dialog commands", false,
              "Search all the commands, and run one");
    menu_item(ui, "About Triscope", "dialog about", false, "The version and the licences");
}

void menus(Ui& ui) {
    struct Menu {
        const char *name, *tip;
        void (*fill)(Ui&);
    };
    const std::array all = {Menu{"File", "Open and save", file_menu},
                            Menu{"View", "Camera, colours and size", view_menu},
                            Menu{"Help", "Keys and commands", help_menu}};
    const bool any_open = std::any_of(all.begin(), all.end(),
                                      [](const Menu& m) { return ImGui::IsPopupOpen(m.name); });
    for (const Menu& menu : all) {
        const bool open = ImGui::IsPopupOpen(menu.name);
        ImGui::PushStyleColor(ImGuiCol_Button, open ? im_color(ui.palette.field) : 0);
        const bool pressed = button(ui, menu.name, "", {menu.tip});
        ImGui::PopStyleColor();
        const bool slid_to =
            any_open && !open && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
        if (pressed || slid_to) ImGui::OpenPopup(menu.name);
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + ui.px(4)});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(14), ui.px(8)});
        if (ImGui::BeginPopup(menu.name, ImGuiWindowFlags_NoMove)) {
            menu.fill(ui);
            ImGui::EndPopup();
        }
        ImGui::PopStyleVar();
        ImGui::SameLine(0, ui.px(2));
    }
}

void mode_tabs(Ui& ui) {
    const WithFont font(ui, Font::bold);
    const ImVec2 size(std::round(std::min(ui.px(80), ImGui::GetWindowWidth() / 9)),
                      ImGui::GetWindowHeight());
    const float total = size.x * static_cast<float>(ui.viewer.modes().size());
    float x = std::round(std::max((ImGui::GetWindowWidth() - total) / 2, ImGui::GetCursorPosX()));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& mode : ui.viewer.modes()) {
        const std::string title = group_title(mode->name());
        const std::string line = command("mode", mode->name());
        ImGui::SetCursorPos({x, 0});
        if (ImGui::InvisibleButton(title.c_str(), {std::max(size.x, 1.0F), size.y})) ui.emit(line);
        const bool current = mode.get() == &ui.viewer.mode();
        const dvec2 min = from_im(ImGui::GetItemRectMin());
        const dvec2 corner =
            min + (from_im(size) - from_im(ImGui::CalcTextSize(title.c_str()))) / 2.0;
        list.AddText(
            im_vec(glm::round(corner)),
            im_color(current || ImGui::IsItemHovered() ? ui.palette.text : ui.palette.muted),
            title.c_str());
        if (current)
            list.AddRectFilled(im_vec(min + dvec2(ui.px(8), size.y - std::round(ui.px(2)))),
                               im_vec(min + dvec2(size.x - ui.px(8), size.y)),
                               im_color(ui.palette.accent));
        command_tooltip(ui, line, mode->help());
        x += size.x;
    }
}

}  // namespace

void HeaderBar::show(Ui& ui) {
    const float top = std::round((ImGui::GetWindowHeight() - ImGui::GetFrameHeight()) / 2);
    ImGui::SetCursorPos({ui.px(4), top});
    menus(ui);
    mode_tabs(ui);
    const float left =
        std::max(ImGui::GetItemRectMax().x + ui.px(12), ImGui::GetWindowWidth() - ui.px(262));
    ImGui::SetCursorPos({std::round(left), top});
    go_to_box(ui);
}

void HeaderBar::go_to_box(Ui& ui) {
    if (ui.viewer.dialog == Dialog::go_to) {
        ImGui::SetKeyboardFocusHere();
        ui.emit("dialog none");
    }
    ImGui::SetNextItemWidth(-ui.px(12));
    if (text_input(ui, "##goto", destination_, "Go to a face, vertex or line",
                   ImGuiInputTextFlags_AutoSelectAll) &&
        !destination_.empty())
        ui.emit(command("goto", destination_));
    command_tooltip(ui, "dialog goto",
                    "Type face 1207, triangle 5, vertex 88, line 7391 or x, y, z");
}

}  // namespace triscope
