#include "ui/font_atlas.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/error.h"
#include "base/os/input_file.h"
#include "ui/compat.h"

namespace triscope {
namespace {

/// Loaded from the start. Any other character is added when it is first shown.
constexpr const char* usual_symbols = "·×÷−–—±°²³½⅓¼…‘’“”•≤≥≠≈∞→←↑↓✓✗₀₁₂εΔθπ";

constexpr float body_line = 16;

/// Whether a byte of UTF-8 starts a character from U+3000 to U+9FFF: kana and Han.
bool starts_cjk(unsigned char byte) { return byte >= 0xe3 && byte <= 0xe9; }

/// It is too large to embed for the few who need it.
Buffer<char> installed_cjk_font() {
    try {
        return InputFile("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf").read_all();
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

FontAtlas::FontAtlas() {
    for (ImWchar c = ' '; c <= '~'; ++c) glyphs_.AddChar(c);
    glyphs_.AddChar(0xfffd);
    glyphs_.AddText(usual_symbols);
}

bool FontAtlas::want_glyphs(const std::string& text) {
    if (!cjk_font_ && std::ranges::any_of(text, starts_cjk)) {
        cjk_font_ = installed_cjk_font();
        glyphs_missing_ = true;
    }
    if (!imgui_manages_fonts && !text.empty()) {
        const ImVector<ImU32> before = glyphs_.UsedChars;
        glyphs_.AddText(text.c_str());
        glyphs_missing_ |= !std::equal(before.begin(), before.end(), glyphs_.UsedChars.begin());
    }
    return glyphs_missing_;
}

bool FontAtlas::update(float scale, bool with_large_fonts) {
    set_body_size(std::round(body_line * scale));
    if (scale == scale_ && with_large_fonts == with_large_fonts_ && !glyphs_missing_) return false;
    scale_ = scale;
    with_large_fonts_ = with_large_fonts;
    glyphs_missing_ = false;

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.ClearFonts();
    atlas.Clear();
    ranges_.clear();
    glyphs_.BuildRanges(&ranges_);
    fonts_ = add_fonts(scale);
    large_fonts_ = with_large_fonts ? add_fonts(scale * most_enlargement) : Fonts{};
    finish_fonts();
    return true;
}

Fonts FontAtlas::add_fonts(float scale) {
    const auto add = [&](std::string_view bytes, float line, float drop, bool merge) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.MergeMode = merge;
        config.OversampleH = scale < 1.5F ? 3 : scale < 3 ? 2 : 1;
        config.GlyphOffset.y = std::round(drop * scale);
        return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
            const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
            std::round(line * scale), &config, ranges_.Data);
    };
    // Each font falls back on the other family for what it lacks.
    const auto font = [&](std::string_view name, float line, float drop = 0) {
        ImFont* added = add(embedded(name), line, drop, false);
        add(embedded(name == "fonts/mono" ? "fonts/body" : "fonts/mono"), line, drop, true);
        if (cjk_font_ && !cjk_font_->empty()) add(as_text(*cjk_font_), line, drop, true);
        return added;
    };
    return {font("fonts/body", body_line), font("fonts/bold", body_line), font("fonts/bold", 22),
            font("fonts/body", label_size * line_per_em), font("fonts/mono", 14, 1)};
}

}  // namespace triscope
