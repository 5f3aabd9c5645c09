#pragma once

#include "ui/ui.h"

namespace triscope {

/// What the mouse and each key do in this mode, and under a fold the keys of the other modes.
void key_list(Ui& ui);

}  // namespace triscope
