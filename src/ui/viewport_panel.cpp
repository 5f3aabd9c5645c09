#include "ui/viewport_panel.h"

#include "ui/painter.h"
#include "ui/widgets.h"

namespace triscope {
namespace {

/// Text on a plate, centred across the viewport with its top at `y`, or else with its bottom at
/// −`y` and clear of the axes. Returns the plate's corners.
std::array<dvec2, 2> banner(Ui& ui, const std::string& content, double y,
                            std::optional<Rgba> mark) {
    const std::string shown = ui.shown(content.substr(0, 1000));
    const dvec2 padding = glm::round(dvec2(ui.px(14), ui.px(8)));
    const double indent = mark ? std::round(ui.px(14)) : 0;
    const dvec2 room = from_im(ImGui::GetWindowSize());
    const double margin = y < 0 ? std::min<double>(ui.px(96), room.x / 3) : ui.px(12);
    const auto wrap = static_cast<float>(std::clamp<double>(
        room.x - margin - ui.px(12) - 2 * padding.x - indent, ui.px(60), ui.px(560)));
    const dvec2 size = from_im(ImGui::CalcTextSize(shown.c_str(), nullptr, false, wrap)) +
                       2.0 * padding + dvec2(indent, 0);
    const dvec2 corner(std::max((room.x - size.x) / 2, margin), y < 0 ? room.y + y - size.y : y);
    const dvec2 min = glm::round(from_im(ImGui::GetWindowPos()) + corner);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im_vec(min - 1.0), im_vec(min + size + 1.0), im_color(ui.palette.border),
                       ui.px(8));
    list.AddRectFilled(im_vec(min), im_vec(min + size), im_color(ui.palette.panel), ui.px(7));
    if (mark)
        list.AddCircleFilled(im_vec(min + padding + dvec2(ui.px(2), ImGui::GetFontSize() / 2)),
                             ui.px(4), im_color(*mark));
    list.AddText(nullptr, 0, im_vec(min + padding + dvec2(indent, 0)), im_color(ui.palette.text),
                 shown.c_str(), nullptr, wrap);
    return {min, min + size};
}

/// Returns whether the mouse is over a message that a click dismisses.
bool show_messages(Ui& ui) {
    const std::array colors = {ui.palette.good, ui.palette.warning, ui.palette.error};
    double y = ui.px(14);
    bool hovered = false;
    for (const Message& message : ui.viewer.messages()) {
        if (ui.viewer.now() >= expiry_of(message)) continue;
        const auto [min, max] =
            banner(ui, message.text, y, colors[static_cast<size_t>(message.level)]);
        y += max.y - min.y + ui.px(8);
        hovered |= message.level != Message::Level::note &&
                   ImGui::IsMouseHoveringRect(im_vec(min), im_vec(max));
    }
    return hovered;
}

std::string viewport_hint(const Viewer& viewer) {
    const Scene& scene = *viewer.stage().scene;
    if (!viewer.shows_model() || scene.triangle_count() > 0)
        return viewer.presenting ? "" : viewer.mode().hint();
    if (!scene.bounds.empty())
        return "This file has only points or lines: there are no triangles to pick";
    if (viewer.busy()) return "";
    return scene.path.empty() ? "Drop a model here, or press Ctrl+O"
                              : "This file has nothing to draw";
}

}  // namespace

void ViewportPanel::show(Ui& ui) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const Overlay overlay = ui.viewer.overlay();
    paint(ui, *ImGui::GetWindowDrawList(), overlay.drawing(), origin,
          static_cast<float>(ui.viewer.mark_scale()));
    if (const std::string hint = viewport_hint(ui.viewer); !hint.empty())
        banner(ui, hint, -ui.px(16), {});
    const bool over_message = show_messages(ui) && !gesture_;

    const bool released = ImGui::InvisibleButton(
        over_message ? "message" : "view", ImGui::GetWindowSize(),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
            ImGuiButtonFlags_MouseButtonMiddle);
    if (over_message) {
        tooltip(ui, "Click to dismiss  (Escape)");
        if (released) ui.emit("dismiss");
        return;
    }
    // The centre of the pixel that the cursor is on.
    const dvec2 mouse = glm::floor(from_im(ImGui::GetMousePos()) - from_im(origin)) + 0.5;
    if (gesture_) follow_gesture(ui, ImGui::IsMousePosValid() ? mouse : gesture_->last);
    follow_mouse(ui, overlay, mouse);
}

void ViewportPanel::follow_mouse(Ui& ui, const Overlay& overlay, const dvec2& mouse) {
    const bool hovered = ImGui::IsItemHovered();
    const Overlay::Handle* handle = hovered && !gesture_ ? overlay.handle_at(mouse) : nullptr;
    if (handle || (gesture_ && !gesture_->handle.empty()))
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (handle) tooltip(ui, handle->tooltip);

    const bool points = hovered && !handle && !(gesture_ && gesture_->moved);
    const std::optional<dvec2> cursor = points ? std::optional(mouse) : std::nullopt;
    if (std::exchange(cursor_, cursor) != cursor)
        ui.emit(cursor ? command("hover", mouse) : "hover");
    if (!hovered) return;

    if (const float steps = ImGui::GetIO().MouseWheel; steps != 0)
        ui.emit(command("zoom", std::pow(1.18, std::clamp(steps, -20.0F, 20.0F)), mouse));
    for (int button = 0; button < 3 && !gesture_; ++button) {
        if (!ImGui::IsMouseClicked(button)) continue;
        gesture_ = {.button = button,
                    .start = mouse,
                    .last = mouse,
                    .second_click = ImGui::IsMouseDoubleClicked(button)};
        if (!handle || button != 0) continue;
        gesture_->handle = handle->name;
        gesture_->handle_offset = handle->pixel - mouse;
    }
}

void ViewportPanel::follow_gesture(Ui& ui, const dvec2& mouse) {
    Gesture& gesture = *gesture_;
    gesture.moved |= glm::distance(mouse, gesture.start) > ui.px(gesture.handle.empty() ? 4 : 1);
    if (gesture.moved && mouse != gesture.last) {
        const dvec2 step = mouse - std::exchange(gesture.last, mouse);
        if (!gesture.handle.empty())
            ui.emit(command("drag", gesture.handle, mouse + gesture.handle_offset));
        else if (gesture.button != 0 || ImGui::GetIO().KeyShift)
            ui.emit(command("pan", step));
        else
            ui.emit(command("orbit", step * (0.4 / ui.scale)));
    }
    if (ImGui::IsMouseDown(gesture.button)) return;
    if (!gesture.handle.empty())
        ui.emit("drop");
    else if (!gesture.moved && gesture.button == 0)
        ui.emit(command(gesture.second_click ? "pivot" : "click", gesture.start));
    gesture_.reset();
}

}  // namespace triscope
