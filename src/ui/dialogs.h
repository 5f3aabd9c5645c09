#pragma once

#include "ui/file_dialog.h"

namespace triscope {

/// Shows the viewer's `dialog` over the window.
class Dialogs {
public:
    void show(Ui& ui);

private:
    void command_finder(Ui& ui);
    void export_size(Ui& ui);

    Dialog shown_ = Dialog::none;
    std::string typed_;
    bool wants_focus_ = false;
    std::optional<FileDialog> file_;
    std::filesystem::path last_folder_;
};

}  // namespace triscope
