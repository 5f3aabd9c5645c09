#pragma once

#include <functional>

#include "ui/ui.h"

namespace triscope {

/// A list of any length that fills the rest of its panel. It scrolls by row number, because ImGui
/// keeps scroll offsets in floats, which run out of pixels at about a million rows.
class RowList {
public:
    struct Content {
        size_t count = 0;
        std::optional<size_t> selected;  ///< Scrolled to whenever it changes.
        const void* version = nullptr;   ///< When it changes, the list starts at the top again.
        float width = 0;                 ///< In pixels. Wider than the panel, it scrolls sideways.
        std::function<void()> header;    ///< If set, it adds items one row high.
        /// Draws a row's text from `corner`. The row's own button is the last item.
        std::function<void(size_t row, ImVec2 corner)> draw;
    };

    /// Returns the row that was clicked, if any.
    std::optional<size_t> show(Ui& ui, const Content& content);

    static float row_height(const Ui& ui) { return std::round(ImGui::GetFontSize() + ui.px(6)); }

private:
    void scroll_bar(Ui& ui, const ImVec2& size, double visible, double count);

    double top_ = 0;   ///< The row at the top; it need not be whole.
    double grip_ = 0;  ///< Where on the bar's thumb it was grabbed, in pixels.
    std::optional<size_t> revealed_;
    const void* version_ = nullptr;
};

}  // namespace triscope
