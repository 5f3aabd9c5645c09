#pragma once

#include "base/buffer.h"
#include "ui/ui.h"

namespace triscope {

/// The current ImGui context's fonts, with the glyphs that have been shown so far.
class FontAtlas {
public:
    FontAtlas();

    /// Call between frames, after `apply_theme`. Returns whether the atlas was rebuilt and has to
    /// be uploaded.
    bool update(float scale, bool with_large_fonts);

    /// Asks for the glyphs of `text`. Returns whether the next `update` has new ones to load.
    bool want_glyphs(const std::string& text);

    const Fonts& fonts() const { return fonts_; }
    const Fonts& large_fonts() const { return large_fonts_; }

private:
    Fonts add_fonts(float scale);

    Fonts fonts_{}, large_fonts_{};
    ImFontGlyphRangesBuilder glyphs_;
    ImVector<ImWchar> ranges_;
    std::optional<Buffer<char>> cjk_font_;  ///< Read when first needed; empty if not installed.
    float scale_ = 0;
    bool with_large_fonts_ = false;
    bool glyphs_missing_ = false;
};

}  // namespace triscope
