#pragma once

#include "scene/scene.h"

namespace triscope {

/// Fills `mesh.bounds` and `mesh.nonfinite_vertices`.
void measure_mesh(Mesh& mesh);

/// The tight box around every instance's finite vertices, given measured meshes. It looks only at
/// the vertices that could widen the box, so it is quick for many instances of a large mesh.
Box world_bounds(const Scene& scene);

}  // namespace triscope
