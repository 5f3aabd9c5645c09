#pragma once

#include "check/report.h"
#include "viewer/frame.h"
#include "viewer/overlay.h"
#include "viewer/stage.h"

// How findings show in the viewport.

namespace triscope {

/// The marks of one kind on every instance, less what `visibility` leaves out. Each uses up one of
/// `room`, and it stops when there is none.
Layer kind_layer(const Scene& scene, Defect kind, std::span<const DefectMark> marks,
                 const Visibility& visibility, size_t& room, const Progress& progress);

/// Marks one finding over everything, with a ring that keeps its size however small the finding is.
void mark_finding(Overlay& overlay, const Scene& scene, uint32_t instance, Defect kind,
                  const Finding& finding, Rgba color);

/// The face, edge or vertex that best stands for a finding.
std::optional<Selection> finding_selection(const Scene& scene, uint32_t instance, Defect kind,
                                           const Finding& finding);

/// What the camera should show of a finding, and from which side.
struct Vantage {
    Box box;
    dvec3 facing{0};
};
Vantage finding_vantage(const Scene& scene, uint32_t instance, Defect kind, const Finding& finding);

}  // namespace triscope
