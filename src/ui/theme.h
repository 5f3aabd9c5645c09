#pragma once

#include "ui/ui.h"

namespace triscope {

/// The current ImGui context's colours, spacing and fonts.
class Theme {
public:
    Theme();

    /// Call between frames. Returns whether the font atlas was rebuilt and has to be uploaded.
    bool apply(const Palette& palette, float scale);

    /// Asks for the glyphs of `text`. Returns whether the next `apply` has new ones to load.
    bool want_glyphs(const std::string& text);

    const Fonts& fonts() const { return fonts_; }

private:
    void load_fonts();

    Fonts fonts_{};
    ImFontGlyphRangesBuilder glyphs_;
    ImVector<ImWchar> ranges_;
    float scale_ = 0;
    bool glyphs_missing_ = false;
};

}  // namespace triscope
