#pragma once

#include "ui/ui.h"

namespace triscope {

/// The menus, the mode tabs and the go-to box.
class HeaderBar {
public:
    void show(Ui& ui);

private:
    void go_to_box(Ui& ui);

    std::string destination_;
};

}  // namespace triscope
