#pragma once

#include "io/binary.h"
#include "io/gltf/document.h"

namespace triscope {

/// The buffer view that an EXT_meshopt_compression object describes. Throws Error.
Buffer<char> decode_meshopt(GltfDocument& document, const Field& extension,
                            const Buffer<char>& bytes);

/// One attribute of a Draco mesh, packed tightly.
struct DracoAttribute {
    Buffer<char> bytes;
    Scalar type = Scalar::f32;
    size_t components = 0;
};

struct DracoMesh {
    size_t vertex_count = 0;
    Buffer<uint32_t> corner_vertices;
    std::map<std::string_view, DracoAttribute> attributes;  ///< By their glTF names.
};

/// The mesh or point cloud that a KHR_draco_mesh_compression object describes. Throws Error.
DracoMesh decode_draco(GltfDocument& document, const Field& extension);

}  // namespace triscope
