#pragma once

#include "scene/scene.h"

namespace triscope {

/// What the window opens on without a file: a closed trefoil knot with normals, UVs and colours.
Scene sample_scene();

}  // namespace triscope
