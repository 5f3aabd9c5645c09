#pragma once

#include <imgui.h>

#include "viewer/viewer.h"

namespace triscope {

enum class Font : uint8_t { body, bold, title, small, mono };

using Fonts = std::array<ImFont*, 5>;

/// ImGui sizes a font by its line, which for Inter is this many ems.
constexpr float line_per_em = 1.21F;

/// How far `Enlarged` can go.
constexpr float most_enlargement = 1.625F;

/// What every panel and widget is handed for one frame.
struct Ui {
    const Viewer& viewer;
    const Palette& palette;
    Fonts fonts{};
    Fonts large_fonts{};       ///< For `Enlarged`; loaded only while presenting.
    float font_factor = 1;     ///< The size of `fonts` as shown, over their size as loaded.
    float scale = 1;           ///< Pixels to a point.
    bool mouse_rests = false;  ///< Whether it has been still for long enough to show tooltips.
    std::vector<std::string> emitted;
    std::string unusual_text;  ///< The characters beyond ASCII shown so far, for the font atlas.

    bool wants_another_pass = false;  ///< Set by a panel that is still finding its layout.
    bool takes_digits = false;        ///< Set by a panel that wants typed digits, not their keys.

    /// What has been typed into the number field that is being edited. It outlives the frame.
    std::pair<ImGuiID, std::string>* draft = nullptr;

    std::shared_ptr<const Image> picture;  ///< The one that a panel shows in this frame, if any.
    uint32_t picture_texture = 0;          ///< Where the window will put it.

    /// `text` with control characters escaped, and its glyphs asked for.
    std::string shown(std::string_view text);

    /// Queues a command, to run once the frame has been laid out.
    void emit(std::string line) { emitted.push_back(std::move(line)); }

    /// Points in pixels. Every fixed size goes through here.
    float px(double points) const { return static_cast<float>(points * scale); }
    ImFont* font(Font which) const { return fonts[static_cast<size_t>(which)]; }
};

inline ImU32 im_color(Rgba c) { return IM_COL32(c.r, c.g, c.b, c.a); }
inline ImVec2 im_vec(const dvec2& v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline dvec2 from_im(const ImVec2& v) { return {v.x, v.y}; }

/// Sets the font until the end of the scope.
class WithFont {
public:
    WithFont(const Ui& ui, Font font);
    ~WithFont();
    WithFont(const WithFont&) = delete;
    WithFont& operator=(const WithFont&) = delete;
};

/// While presenting, multiplies type and spacing by `factor` until the end of the scope. Not to be
/// nested.
class Enlarged {
public:
    Enlarged(Ui& ui, float factor);
    ~Enlarged();
    Enlarged(const Enlarged&) = delete;
    Enlarged& operator=(const Enlarged&) = delete;

private:
    Ui& ui_;
    float scale_before_;
};

}  // namespace triscope
