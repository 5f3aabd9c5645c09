#pragma once

#include "io/gltf/document.h"

namespace triscope {

/// Fills `Scene::materials` and the import's images, which keep the document alive.
void read_gltf_materials(const std::shared_ptr<GltfDocument>& document);

/// Which TEXCOORD_n the colour texture of a material uses.
uint64_t uv_set_of(const Field& material);

}  // namespace triscope
