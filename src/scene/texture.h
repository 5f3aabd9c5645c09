#pragma once

#include "scene/scene.h"

namespace triscope {

/// The pixel of the material's image under stored texture coordinates.
glm::ivec2 texel_at(const Material& material, const Image& image, const dvec2& uv);

/// Whether alpha cut-out removes the point of a triangle with these barycentric weights. Alpha is
/// base colour × the texture, read bilinearly at full size × the mesh's colours.
bool is_cut_out(const Scene& scene, const Mesh& mesh, uint32_t triangle, const dvec3& weights);

}  // namespace triscope
