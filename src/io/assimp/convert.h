#pragma once

#include "io/import.h"

namespace triscope {

inline bool is_gltf_format(std::string_view format) {
    return format == "gltf" || format == "glb" || format == "vrm";
}

/// An image as the child process can describe it: by the bytes of its file, or else by name.
struct ForeignPicture {
    std::string name;
    Buffer<char> bytes;
};

struct ForeignImage {
    ForeignPicture color, opacity;
    Image decoded;  ///< In place of `color`, for formats that hold raw pixels.
};

/// Runs Assimp in this process, and fills `import.scene`. Returns the images its materials use.
std::vector<ForeignImage> convert_with_assimp(Import& import);

}  // namespace triscope
