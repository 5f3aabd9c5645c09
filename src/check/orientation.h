#pragma once

#include "check/parts.h"
#include "check/tally.h"

namespace triscope {

/// Finds flipped faces and inside-out parts. Returns the signed volume of the faces as they are
/// wound, or nothing if they do not enclose one: some edge is run more often one way than the
/// other.
std::optional<double> check_orientation(const Topology& topology, Parts& parts, const Tally& tally,
                                        Progress& progress);

}  // namespace triscope
