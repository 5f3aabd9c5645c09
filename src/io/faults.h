#pragma once

#include "io/import.h"

namespace triscope {

/// Warns of what a finished scene holds that cannot be drawn or picked: faces with a bad index, a
/// non-finite corner or too few corners, and a lack of any faces.
void report_faults(Import& import);

}  // namespace triscope
