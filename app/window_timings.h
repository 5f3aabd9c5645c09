#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

namespace triscope {

/// What `--print-timings` reports. Times are in seconds, from when the viewer was made.
struct WindowTimings {
    double first_picture = 0;   ///< When the model was first on screen.
    double first_pick = 0;      ///< When it could first be picked.
    double longest_stall = 0;   ///< The longest turn of the event loop, apart from the first.
    double longest_input = 0;   ///< The longest that events, commands and layout took in one.
    std::vector<double> draws;  ///< Each turn that drew the window.

    std::string text() {
        std::sort(draws.begin(), draws.end());
        return fmt::format(
            "first picture {:.0f} ms, ready to pick {:.0f} ms, longest stall {:.1f} ms (input and "
            "layout {:.1f} ms), {} frames drawn, median {:.1f} ms",
            1e3 * first_picture, 1e3 * first_pick, 1e3 * longest_stall, 1e3 * longest_input,
            draws.size(), draws.empty() ? 0 : 1e3 * draws[draws.size() / 2]);
    }
};

}  // namespace triscope
