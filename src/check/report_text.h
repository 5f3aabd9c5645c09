#pragma once

#include "check/report.h"
#include "scene/scene.h"

namespace triscope {

/// The object `check --json` prints, on one line.
std::string report_json(const Scene& scene, const Report& report);

/// The same for people, with at most `most_listed` findings of each kind.
std::string report_text(const Scene& scene, const Report& report, size_t most_listed);

/// Where a finding is: "faces 12, 40 · lines 85, 113". Long lists are cut short.
std::string finding_text(const Scene& scene, Defect kind, const Finding& finding);

/// "2 errors, 1 warning", or "no defects".
std::string verdict_text(const Report& report);

/// The transform of the instance where a mesh's findings are shown.
dmat4 shown_placement(const Scene& scene, const Report& report, uint32_t mesh);

}  // namespace triscope
