#pragma once

#include "check/tally.h"
#include "check/topology.h"

namespace triscope {

/// The triangles of usable faces, with places for vertex ids. Those of duplicate faces have
/// `no_id`.
Buffer<uint32_t> distinct_triangles(const WeldedMesh& welded);

/// Finds the pairs of faces that meet beyond the places and edges they share. Duplicate faces and
/// triangles of zero area take no part.
void check_intersections(const WeldedMesh& welded, const Tally& tally, Progress& progress);

}  // namespace triscope
