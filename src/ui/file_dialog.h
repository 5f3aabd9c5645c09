#pragma once

#include <filesystem>

#include "ui/ui.h"

namespace triscope {

/// Asks for the path that completes the viewer's `file_command`, and before overwriting a file.
class FileDialog {
public:
    /// It starts in `folder`, or if that is empty beside the model.
    FileDialog(const Viewer& viewer, const std::filesystem::path& folder);

    static std::string title(const Viewer& viewer);
    const std::string& line() const { return line_; }
    const std::filesystem::path& folder() const { return folder_; }

    void show(Ui& ui);

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
    };

    void enter(const std::filesystem::path& folder);
    void entry_list(Ui& ui);
    void accept(Ui& ui);
    void finish(Ui& ui, const std::filesystem::path& path);

    std::string line_;
    bool saving_ = false;
    std::vector<std::string> extensions_;  ///< With their dots.
    bool all_files_ = false;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_, trouble_;
    std::filesystem::path overwriting_;
    bool wants_focus_ = true;
};

}  // namespace triscope
