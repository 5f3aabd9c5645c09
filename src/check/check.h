#pragma once

#include "base/progress.h"
#include "check/report.h"
#include "scene/scene.h"

namespace triscope {

struct World;

struct CheckOptions {
    Weld weld;
    size_t max_findings = 1000;  ///< Listed for each kind. Counts are always whole.
    bool keep_marks = false;
    /// The scene's trees, if they are built already. They spare building most of them again.
    const World* world = nullptr;
};

/// Finds the defects of each mesh, once however often it is placed. The report does not depend on
/// the number of threads. Throws Cancelled.
Report check_scene(const Scene& scene, const CheckOptions& options = {},
                   Progress& progress = Progress::unwatched());

/// Reads "exact", "index" or a distance. Throws Error.
Weld parse_weld(std::string_view text);

/// What `parse_weld` reads back.
std::string weld_text(const Weld& weld);

}  // namespace triscope
