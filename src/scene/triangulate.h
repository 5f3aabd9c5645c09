#pragma once

#include "scene/mesh.h"

namespace triscope {

/// Fills `mesh.triangulation`. A face of n corners gets n − 2 triangles, whatever is wrong with it.
/// They run the way the face does, and cover it exactly if its outline does not cross itself. A
/// convex face becomes a fan about its first corner.
void triangulate(Mesh& mesh);

}  // namespace triscope
