#pragma once

#include "check/tally.h"
#include "check/topology.h"

namespace triscope {

/// Reports boundary and non-manifold edges, winding conflicts, non-manifold vertices and holes.
void check_edges(const Topology& topology, const Tally& tally);

/// Reports cracks. Returns a weld distance that leaves the mesh no boundary, if one no wider than a
/// crack does.
std::optional<double> check_cracks(const Topology& topology, const Tally& tally,
                                   const Progress& progress);

}  // namespace triscope
