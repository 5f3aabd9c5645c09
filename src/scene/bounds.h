#pragma once

#include "scene/scene.h"

namespace triscope {

/// The tight box around every instance's finite vertices, given the meshes' own. It looks only at
/// the vertices that could widen the box, so it is quick for many instances of a large mesh.
Box world_bounds(const Scene& scene);

}  // namespace triscope
