#include "render/textures.h"

namespace triscope::render {

void Textures::upload_some() {
    std::vector<const Image*> levels{&prepared_.scene->images[image_]};
    for (const Image& mipmap : prepared_.mipmaps[image_]) levels.push_back(&mipmap);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    std::erase_if(levels, [&](const Image* level) {
        return level->pixels.empty() || std::max(level->width, level->height) > largest;
    });

    textures_.resize(image_ + 1);
    if (level_ == levels.size()) {
        prepared_.mipmaps[image_++].clear();
        level_ = 0;
        return;
    }
    const Image& level = *levels[level_];
    GlObject& texture = textures_[image_];
    if (texture == 0) {
        texture = GlObject(GlObject::texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        for (size_t i = 0; i < levels.size(); ++i) {
            glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA8, levels[i]->width, levels[i]->height, 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        }
    }
    const int rows = std::min(level.height - row_, 1 + (1 << 20) / level.width);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexSubImage2D(GL_TEXTURE_2D, level_, 0, row_, level.width, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                    &level.pixels[size_t(row_) * level.width]);
    row_ = (row_ + rows) % level.height;
    if (row_ == 0) ++level_;
}

void Textures::bind(const Material& material) const {
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glBindTexture(GL_TEXTURE_2D, of(&material));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[int(material.wrap_x)]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[int(material.wrap_y)]);
}

}  // namespace triscope::render
