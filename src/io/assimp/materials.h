#pragma once

#include <assimp/scene.h>

#include "io/assimp/convert.h"

namespace triscope {

/// Fills `scene.materials`, and returns the images they point to.
std::vector<ForeignImage> convert_materials(const aiScene& source, Scene& scene);

/// Which set of texture coordinates the colour texture of a material uses.
unsigned uv_set_of(const aiMaterial& material);

}  // namespace triscope
