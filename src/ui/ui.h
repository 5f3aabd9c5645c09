#pragma once

#include <imgui.h>

#include "viewer/viewer.h"

namespace triscope {

enum class Font : uint8_t { body, bold, title, small, mono };

using Fonts = std::array<ImFont*, 5>;

/// What every panel and widget is handed for one frame.
struct Ui {
    const Viewer& viewer;
    const Palette& palette;
    Fonts fonts{};
    float scale = 1;           ///< Pixels to a point.
    bool mouse_rests = false;  ///< Whether it has been still for long enough to show tooltips.
    std::vector<std::string> emitted;
    std::string unusual_text;  ///< The characters beyond ASCII shown so far, for the font atlas.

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

}  // namespace triscope
