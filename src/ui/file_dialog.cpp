#include "ui/file_dialog.h"

#include <algorithm>

#include "base/os/folders.h"
#include "ui/compat.h"
#include "ui/widgets.h"

namespace triscope {

FileDialog::FileDialog(const Viewer& viewer, const std::filesystem::path& folder)
    : line_(viewer.file_command) {
    const Param& file = viewer.commands().find(line_)->params.back();
    saving_ = file.kind == Param::Kind::output;
    extensions_ = file.choices;
    if (saving_) {
        name_ = file.choices.at(0);
        extensions_ = {std::filesystem::path(name_).extension().string()};
    }

    std::error_code ignored;
    const std::filesystem::path& model = viewer.model().scene->path;
    enter(!folder.empty()  ? folder
          : !model.empty() ? model.parent_path()
                           : std::filesystem::current_path(ignored));
}

std::string FileDialog::title(const Viewer& viewer) {
    const Command* command = viewer.commands().find(viewer.file_command);
    return command && command->params.back().kind == Param::Kind::output ? "Save as" : "Open";
}

void FileDialog::enter(const std::filesystem::path& folder) {
    std::error_code failure;
    std::filesystem::directory_iterator next(folder, failure);
    trouble_ = failure ? "Cannot list " + folder.string() + ": " + failure.message() : "";
    if (failure) return;
    folder_ = std::filesystem::weakly_canonical(folder, failure);
    entries_.clear();
    for (; next != std::filesystem::directory_iterator(); next.increment(failure)) {
        const Entry entry{next->path().filename(), next->is_directory(failure)};
        const std::string extension = lowercase(next->path().extension().string());
        const bool known =
            std::find(extensions_.begin(), extensions_.end(), extension) != extensions_.end();
        if (all_files_ || (!entry.name.starts_with('.') && (entry.is_folder || known)))
            entries_.push_back(entry);
    }
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return a.is_folder != b.is_folder ? a.is_folder : lowercase(a.name) < lowercase(b.name);
    });
}

void FileDialog::entry_list(Ui& ui) {
    std::optional<Entry> chosen;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, im_color(faded(ui.palette.field, 0.55)));
    const float height =
        std::clamp(ImGui::GetIO().DisplaySize.y - ui.px(290), ui.px(60), ui.px(300));
    if (begin_child(std::to_string(std::filesystem::hash_value(folder_)).c_str(), {0, height},
                    true)) {
        if (entries_.empty()) note(ui, "No files of this kind here.");
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(entries_.size()));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                const Entry& entry = entries_[i];
                ImGui::PushStyleColor(
                    ImGuiCol_Text, im_color(entry.is_folder ? ui.palette.accent : ui.palette.text));
                if (list_item(
                        ui, entry.name + (entry.is_folder ? "/" : ""), entry.name == name_, "",
                        entry.is_folder ? "Go into " + entry.name
                                        : entry.name + "\nClick to choose it, and again to accept"))
                    chosen = entry;
                ImGui::PopStyleColor();
            }
        }
    }
    end_child();
    ImGui::PopStyleColor();
    if (!chosen) return;
    if (chosen->is_folder) return enter(folder_ / chosen->name);
    if (std::exchange(name_, chosen->name) == chosen->name) accept(ui);
}

void FileDialog::accept(Ui& ui) {
    wants_focus_ = true;
    if (name_.empty()) return;
    std::filesystem::path path =
        name_.starts_with("~/") ? home_folder() / name_.substr(2) : folder_ / name_;
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        name_.clear();
        return enter(path);
    }
    if (saving_ && !path.has_extension()) path += extensions_.front();
    const bool exists = std::filesystem::exists(path, ignored);
    if (!saving_ && !exists)
        trouble_ = "There is no file " + path.string();
    else if (saving_ && exists)
        overwriting_ = path;
    else
        finish(ui, path);
}

void FileDialog::finish(Ui& ui, const std::filesystem::path& path) {
    ui.emit("dialog none");
    ui.emit(line_ + " " + argument(path.string()));
}

void FileDialog::show(Ui& ui) {
    if (!overwriting_.empty()) {
        callout(ui, overwriting_.string() + " already exists. Replace it?", ui.palette.warning);
        gap(ui, 4);
        if (button(ui, "Replace", "", {"Overwrite the file"})) finish(ui, overwriting_);
        ImGui::SameLine();
        if (button(ui, "Keep it", "", {.tip = "Choose another name", .primary = true}))
            overwriting_.clear();
        return;
    }
    if (button(ui, "↑ Up", "", {"The folder above"})) enter(folder_.parent_path());
    ImGui::SameLine();
    if (button(ui, "Home", "", {"Your home folder"})) enter(home_folder());
    ImGui::SameLine(0, ui.px(12));
    text(ui, folder_.string(), {.color = ui.palette.muted});
    entry_list(ui);
    gap(ui, 2);

    focus_next_field(wants_focus_);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_input(ui, "##name", name_, "A name or a whole path",
                   ImGuiInputTextFlags_AutoSelectAll))
        accept(ui);
    tooltip(ui, "A file in this folder, or any path. Enter accepts it.");
    if (!trouble_.empty()) callout(ui, trouble_, ui.palette.error);
    gap(ui, 4);

    if (button(ui, all_files_ ? "Show known kinds" : "Show all files", "",
               {"Which files are listed"})) {
        all_files_ = !all_files_;
        enter(std::filesystem::path(folder_));
    }
    ImGui::SameLine(ImGui::GetWindowWidth() - ui.px(20 + 2 * 84 + 6));
    button(ui, "Cancel", "dialog none", {.tip = "Close  (Escape)", .width = 84});
    ImGui::SameLine();
    const ButtonStyle style{saving_ ? "Write the file" : "Read the file", !name_.empty(), true, 84};
    if (button(ui, saving_ ? "Save" : "Open", "", style)) accept(ui);
}

}  // namespace triscope
