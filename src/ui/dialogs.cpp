#include "ui/dialogs.h"

#include <fmt/format.h>

#include "base/error.h"
#include "pick/camera_request.h"
#include "ui/compat.h"
#include "ui/key_list.h"
#include "ui/widgets.h"

namespace triscope {
namespace {

/// Best first: the one that `typed` runs, those with it in their name, those with it in their help.
std::vector<const Command*> matching_commands(const Commands& commands, const std::string& typed) {
    const Command* named = commands.find(typed);
    const std::string sought = lowercase(typed);
    std::vector<const Command*> matches, by_help;
    if (named) matches.push_back(named);
    for (const Command& command : commands.all()) {
        if (&command == named) continue;
        if (command.name.find(sought) != std::string::npos)
            matches.push_back(&command);
        else if (lowercase(command.help).find(sought) != std::string::npos)
            by_help.push_back(&command);
    }
    matches.insert(matches.end(), by_help.begin(), by_help.end());
    return matches;
}

void about_text(Ui& ui) {
    paragraph(ui,
              "A mesh viewer whose picks are exact, whose numbers are the file's, and whose every "
              "answer can be explained.");
    note(ui, "Version " TRISCOPE_VERSION
             ", under the MIT licence. The type is Inter (SIL Open Font "
             "Licence) and DejaVu Sans Mono (Bitstream Vera licence).");
}

std::pair<std::string, double> title_and_width(const Viewer& viewer) {
    switch (viewer.dialog) {
        case Dialog::keys: return {"Mouse and keys", 900};
        case Dialog::commands: return {"Find a command", 860};
        case Dialog::export_view: return {"Save a picture", 420};
        case Dialog::about: return {"Triscope", 420};
        default: return {FileDialog::title(viewer), 620};
    }
}

}  // namespace

void Dialogs::show(Ui& ui) {
    const Dialog wanted = ui.viewer.dialog == Dialog::go_to ? Dialog::none : ui.viewer.dialog;
    if (std::exchange(shown_, wanted) != wanted) {
        const glm::ivec2 twice = 2 * ui.viewer.viewport;
        typed_ = wanted == Dialog::export_view ? fmt::format("{}x{}", twice.x, twice.y) : "";
        wants_focus_ = true;
        file_.reset();
    }
    if (wanted != Dialog::none && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
    if (!ImGui::IsPopupOpen("dialog")) return;

    const auto [title, points] = title_and_width(ui.viewer);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float width = std::round(std::min(ui.px(points), 0.95F * window.x));
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::round(0.97F * window.y)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(20), ui.px(16)});
    const bool open = ImGui::BeginPopupModal(
        "dialog", nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return;
    if (wanted == Dialog::none) {
        ImGui::CloseCurrentPopup();
        return ImGui::EndPopup();
    }

    text(ui, title, {Font::title});
    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ui.px(26));
    button(ui, "×", "dialog none", {.tip = "Close  (Escape)", .width = 26});
    gap(ui, 4);
    if (wanted == Dialog::keys) key_list(ui);
    if (wanted == Dialog::about) about_text(ui);
    if (wanted == Dialog::commands) command_finder(ui);
    if (wanted == Dialog::export_view) export_size(ui);
    if (wanted == Dialog::file) {
        if (!file_ || file_->line() != ui.viewer.file_command)
            file_.emplace(ui.viewer, last_folder_);
        file_->show(ui);
        last_folder_ = file_->folder();
    }
    ImGui::EndPopup();
}

void Dialogs::command_finder(Ui& ui) {
    focus_next_field(wants_focus_);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool entered =
        text_input(ui, "##command", typed_, "Search, or type a command and press Enter",
                   ImGuiInputTextFlags_CallbackAlways);
    tooltip(ui, "These are the commands that scripts use");
    const Command* named = ui.viewer.commands().find(typed_);
    const auto choose = [&](const Command& command) {
        if (command.params.empty() || !command.params[0].required) {
            ui.emit("dialog none");
            ui.emit(command.name);
        }
        typed_ = command.name + " ";
        wants_focus_ = true;
    };

    const std::vector<const Command*> matches = matching_commands(ui.viewer.commands(), typed_);
    if (entered && named) {
        ui.emit("dialog none");
        ui.emit(typed_);
    } else if (entered && !matches.empty()) {
        choose(*matches.front());
    }

    if (begin_child("matches",
                    {0, std::min(ui.px(340), ImGui::GetIO().DisplaySize.y - ui.px(150))})) {
        const float column = 0.38F * ImGui::GetContentRegionAvail().x;
        for (const Command* command : matches) {
            const std::string usage = fitted(command->usage(), column - ui.px(8));
            if (list_item(ui, usage, command == matches.front(), "",
                          command->usage() + "\n" + command->help))
                choose(*command);
            ImGui::SameLine(column);
            text(ui, command->help, {.color = ui.palette.muted});
        }
    }
    end_child();
}

void Dialogs::export_size(Ui& ui) {
    note(ui, "The view with its marks and labels, as a PNG of up to 16384 pixels a side.");
    gap(ui, 2);
    field_label(ui, "Size in pixels");
    const bool entered = text_input(ui, "##size", typed_, "WxH", ImGuiInputTextFlags_CharsNoBlank);
    tooltip(ui, "Width x height, in pixels");
    field_label(ui, "Or use");
    for (const char* size : {"1280x720", "1920x1080", "3840x2160"}) {
        if (button(ui, size, "", {"Use this size"})) typed_ = size;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    bool valid = true;
    try {
        parse_size(typed_);
    } catch (const Error& error) {
        valid = false;
        callout(ui, error.what(), ui.palette.error);
    }
    gap(ui, 4);
    const ButtonStyle style{
        .tip = "Choose where to save it", .enabled = valid, .primary = true, .width = -1};
    if (button(ui, "Choose a file…", "", style) || (entered && valid))
        ui.emit(command("export", typed_));
}

}  // namespace triscope
