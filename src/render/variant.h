#pragma once

#include "render/plan.h"

namespace triscope::render {

/// Which parts of shaders/mesh.* a draw needs.
struct Variant {
    std::string switches;
    bool by_triangle = false;  ///< Whether corners are fetched one by one instead of shared.
    bool textured = false;
};

Variant variant_for(const Frame& frame, const Draw& draw, bool has_texture);

}  // namespace triscope::render
