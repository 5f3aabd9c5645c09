#pragma once

#include "check/tally.h"
#include "check/weld.h"

namespace triscope {

/// Finds the pairs of faces that meet beyond the places and edges they share. Duplicate faces and
/// triangles of zero area take no part.
void check_intersections(const WeldedMesh& welded, const Tally& tally, Progress& progress);

}  // namespace triscope
