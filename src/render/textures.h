#pragma once

#include "render/prepared.h"

namespace triscope::render {

/// A scene's images on their way to OpenGL, a strip at a time.
class Textures {
public:
    explicit Textures(PreparedScene& prepared) : prepared_(prepared) {}

    bool complete() const { return image_ == prepared_.mipmaps.size(); }
    void upload_some();

    /// The texture of a material, or 0.
    GLuint of(const Material* material) const {
        return material && material->image < textures_.size() ? GLuint(textures_[material->image])
                                                              : 0;
    }
    /// Binds that texture to the active unit, with the material's wrapping.
    void bind(const Material& material) const;

private:
    PreparedScene& prepared_;
    std::vector<GlObject> textures_;
    size_t image_ = 0, level_ = 0;  ///< Where the upload has got to.
    int row_ = 0;
};

}  // namespace triscope::render
