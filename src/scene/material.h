#pragma once

#include <string>

#include "base/buffer.h"
#include "geometry/triangle.h"

namespace triscope {

/// sRGB pixels with straight alpha, top row first.
struct Image {
    std::string name;
    int width = 0;
    int height = 0;
    Buffer<glm::u8vec4> pixels;
};

enum class Wrap : uint8_t { repeat, clamp, mirror };

enum class AlphaMode : uint8_t {
    opaque,
    cutout,  ///< Neither drawn nor picked where alpha is below the cutoff.
    blend,
};

/// The surface's colour is base colour × texture × the mesh's colours; alpha likewise.
struct Material {
    std::string name;
    glm::vec4 base_color{1};  ///< sRGB and straight alpha.
    uint32_t image = no_id;   ///< Into `Scene::images`.
    /// Takes (u, v, 1), as stored, to the image: x runs right and y down, from 0 to 1.
    dmat3 uv_to_image{1};
    Wrap wrap_x = Wrap::repeat;
    Wrap wrap_y = Wrap::repeat;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5;
};

}  // namespace triscope
