#pragma once

#include "pick/camera_request.h"
#include "viewer/viewer.h"

namespace triscope {

struct WindowOptions {
    std::string file, script, lesson;
    bool print_picks = false, print_timings = false;
    CameraRequest camera;  ///< Its size is the viewport's.
    LoadOptions load;
};

/// Runs the window until it is closed. Throws Error if it cannot open, or if the script fails.
void run_window(const WindowOptions& options);

}  // namespace triscope
