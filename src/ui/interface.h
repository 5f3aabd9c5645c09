#pragma once

#include <deque>
#include <map>

#include "ui/dialogs.h"
#include "ui/font_atlas.h"
#include "ui/header_bar.h"
#include "ui/input.h"
#include "ui/panels.h"
#include "ui/viewport_panel.h"

namespace triscope {

/// The whole window as ImGui frames. It owns the ImGui context, and needs neither GLFW nor OpenGL.
class Interface {
public:
    /// `picture_texture` is where the window keeps `picture`.
    explicit Interface(Viewer& viewer, uint32_t picture_texture = 0);
    ~Interface();
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;

    /// Queues an event. No frame takes more than one press or release, so none is lost or moved
    /// however slow frames are.
    void send(InputEvent event);

    /// Updates the viewer, lays out a window of `size` pixels and runs the commands that come of
    /// it, as often as the queued events need. `ImGui::GetDrawData` then holds all but the picture,
    /// which goes beneath it at `viewport_origin`.
    void frame(glm::ivec2 size);

    /// The seconds after which another frame is needed if nothing happens; nothing if never.
    std::optional<double> next_frame_in() const;

    glm::ivec2 viewport_origin() const { return viewport_origin_; }

    /// The image that a panel shows, if any.
    const std::shared_ptr<const Image>& picture() const { return picture_; }

    /// Whether the font atlas has changed since the last call.
    bool take_new_fonts() { return std::exchange(new_fonts_, false); }

    double tooltip_delay = 0.45;  ///< The seconds for which the mouse must rest.

private:
    bool pass(glm::ivec2 size);
    void feed_events();
    void press(const std::string& shortcut);
    void lay_out(Ui& ui);
    Panels& panels();

    Viewer& viewer_;
    ImGuiContext* context_;
    uint32_t picture_texture_;
    std::shared_ptr<const Image> picture_;
    FontAtlas atlas_;
    std::map<std::string, std::unique_ptr<Panels>> panels_;
    HeaderBar header_;
    ViewportPanel viewport_;
    Dialogs dialogs_;
    std::pair<ImGuiID, std::string> draft_;
    std::deque<InputEvent> events_;
    glm::ivec2 viewport_origin_{0};
    double last_pass_ = 0;
    double last_motion_ = -infinity;
    int passes_owed_ = 2;
    int windows_shown_ = 0;
    bool mouse_inside_ = false;
    bool panel_takes_digits_ = false;
    bool new_fonts_ = false;
};

}  // namespace triscope
