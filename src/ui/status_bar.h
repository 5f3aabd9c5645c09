#pragma once

#include "ui/ui.h"

namespace triscope {

/// The model, what is under the cursor, and background work with a button to cancel it.
void status_bar(Ui& ui);

}  // namespace triscope
