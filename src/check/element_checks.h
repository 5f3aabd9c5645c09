#pragma once

#include "check/tally.h"
#include "check/weld.h"

// The kinds that one face, vertex or normal shows by itself.

namespace triscope {

/// Finds bad indices, degenerate, duplicate, thin and bent faces, and bad normals and UVs. Returns
/// the mesh's area. `uv_origin_top` is the scene's.
double check_faces(const WeldedMesh& welded, bool uv_origin_top, const Tally& tally);

/// Finds non-finite and unused vertices.
void check_vertices(const WeldedMesh& welded, const Tally& tally);

}  // namespace triscope
