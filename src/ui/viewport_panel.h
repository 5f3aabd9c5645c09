#pragma once

#include "ui/ui.h"

namespace triscope {

/// When a message leaves the screen, by `Viewer::now`. Errors and warnings stay until dismissed.
inline double expiry_of(const Message& message) {
    return message.level == Message::Level::note ? message.time + 3 : infinity;
}

/// What lies over the picture, and what the mouse does there.
class ViewportPanel {
public:
    void show(Ui& ui);

private:
    void follow_mouse(Ui& ui, const Overlay& overlay, const dvec2& mouse);
    void follow_gesture(Ui& ui, const dvec2& mouse);

    /// From a button's press to its release.
    struct Gesture {
        int button = 0;
        dvec2 start{0}, last{0};
        std::string handle;
        dvec2 handle_offset{0};
        bool second_click = false;
        bool moved = false;
    };
    std::optional<Gesture> gesture_;
    std::optional<dvec2> cursor_;
};

}  // namespace triscope
