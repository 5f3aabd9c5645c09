#include "ui/interface.h"

#include <imgui_internal.h>

#include <cctype>

#include "base/text.h"
#include "ui/compat.h"
#include "ui/status_bar.h"
#include "ui/theme.h"
#include "ui/widgets.h"

namespace triscope {
namespace {

/// Whether a key types, moves the caret or edits in a one-line text field.
bool edits_text(std::string_view key) {
    const bool ctrl = key.starts_with("Ctrl+");
    for (const std::string_view modifier : {"Ctrl+", "Shift+"})
        if (key.starts_with(modifier)) key.remove_prefix(modifier.size());
    if (key.size() == 1) return !ctrl || std::string_view("ACVXYZ").find(key) != key.npos;
    return !key.starts_with("Page") && !key.starts_with('F');
}

struct Region {
    dvec2 min{0}, size{0};
};

/// The sizes in pixels of the left, right and bottom panels, shrunk if need be to leave the
/// viewport some room.
std::array<double, 3> panel_sizes(const Ui& ui, const Panels::Layout& layout, const dvec2& room) {
    const auto& stored = ui.viewer.settings.panels;
    const auto chosen = [&](const char* side, double size) -> double {
        const auto found = stored.find(ui.viewer.panel_key(side));
        return ui.px(size > 0 && found != stored.end() ? found->second : size);
    };
    const double left = chosen("left", layout.left), right = chosen("right", layout.right);
    const double sides = room.x - std::min<double>(ui.px(470), layout.viewport_share * room.x);
    const double shrink = std::min(sides / std::max(left + right, 1.0), 1.0);
    const double tallest = std::max(0.4 * room.y, room.y - ui.px(440));
    return {std::floor(left * shrink), std::floor(right * shrink),
            std::floor(std::min(chosen("bottom", layout.bottom), tallest))};
}

void in_region(const char* id, const Region& region, bool padded,
               const std::function<void()>& fill) {
    if (region.size.x < 1 || region.size.y < 1) return;
    ImGui::SetCursorScreenPos(im_vec(region.min));
    const ImGuiWindowFlags fixed =
        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    if (begin_child(id, im_vec(region.size), padded, padded ? 0 : fixed)) fill();
    end_child();
}

/// The strip between a panel and the viewport, which resizes the panel. `towards` points from the
/// panel to the viewport.
void splitter(Ui& ui, const char* side, const Region& strip, const dvec2& towards,
              double panel_size) {
    if (panel_size < 1) return;
    ImGui::SetCursorScreenPos(im_vec(strip.min));
    ImGui::InvisibleButton(side, im_vec(glm::max(strip.size, 1.0)));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    if (lit)
        ImGui::SetMouseCursor(towards.x != 0 ? ImGuiMouseCursor_ResizeEW
                                             : ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) {
        ui.emit(command("panel", side));
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2) && ImGui::IsMousePosValid()) {
        const dvec2 offset = from_im(ImGui::GetMousePos()) - strip.min - strip.size / 2.0;
        const double size = std::round((panel_size + glm::dot(offset, towards)) / ui.scale);
        if (from_im(ImGui::GetIO().MouseDelta) != dvec2(0))
            ui.emit(command("panel", side, std::clamp(size, 120.0, 4000.0)));
    }
    tooltip(ui, "Drag to resize; double-click to reset");

    const dvec2 trimmed = glm::abs(towards) * (strip.size - (lit ? 2.0 : 1.0));
    const dvec2 min = strip.min + glm::max(towards, 0.0) * trimmed;
    ImGui::GetWindowDrawList()->AddRectFilled(
        im_vec(min), im_vec(min + strip.size - trimmed),
        im_color(lit ? ui.palette.accent : ui.palette.border));
}

}  // namespace

Interface::Interface(Viewer& viewer, uint32_t picture_texture)
    : viewer_(viewer), context_(ImGui::CreateContext()), picture_texture_(picture_texture) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window awake.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    prepare_for_feeding();
}

Interface::~Interface() { ImGui::DestroyContext(context_); }

void Interface::send(InputEvent event) { events_.push_back(std::move(event)); }

void Interface::feed_events() {
    using Kind = InputEvent::Kind;
    for (bool first = true; !events_.empty(); first = false) {
        const InputEvent event = events_.front();
        const bool alone = event.kind == Kind::button || event.kind == Kind::key;
        if (alone && !first) return;
        events_.pop_front();
        passes_owed_ = std::max(passes_owed_, alone ? 3 : 1);
        // After a click or a key, tooltips stay away until the mouse moves again.
        last_motion_ = alone || event.kind == Kind::text ? infinity : viewer_.now();
        if (event.kind == Kind::move || event.kind == Kind::leave) {
            mouse_inside_ = event.kind == Kind::move;
            if (mouse_inside_ || !ImGui::IsAnyMouseDown())
                feed_mouse_position(mouse_inside_ ? im_vec(event.amount)
                                                  : ImVec2(-FLT_MAX, -FLT_MAX));
        }
        if (event.kind == Kind::wheel) feed_wheel(im_vec(event.amount));
        if (event.kind == Kind::text) ImGui::GetIO().AddInputCharacter(event.code);
        if (!alone) continue;

        feed_modifiers(event.ctrl, event.shift);
        if (event.kind == Kind::button) feed_mouse_button(event.code, event.down);
        if (event.key) feed_key(*event.key, event.down);
        if (!event.shortcut.empty()) press(event.shortcut);
        return;
    }
}

void Interface::press(const std::string& shortcut) {
    const bool typing =
        context_->ActiveId != 0 && context_->ActiveId == context_->InputTextState.ID;
    const bool in_dialog = viewer_.dialog != Dialog::none;
    const bool closes =
        in_dialog &&
        (shortcut == "Escape" || (shortcut == "H" && !typing && viewer_.dialog == Dialog::keys));
    if (!closes && (typing || in_dialog) && edits_text(shortcut)) return;
    if (panel_takes_digits_ && shortcut.size() == 1 && std::isdigit(shortcut[0]) != 0) return;
    if (in_dialog && shortcut.starts_with("Page")) return;
    if (shortcut == "Escape" && !in_dialog && !context_->OpenPopupStack.empty())
        return ImGui::ClosePopupToLevel(0, true);

    const Binding* binding = viewer_.binding_of_key(shortcut);
    if (!binding) return;
    if (typing && !in_dialog) {
        // The field gets one pass to hand in what was typed, and then the key acts.
        ImGui::ClearActiveID();
        return events_.push_front({.kind = InputEvent::Kind::key,
                                   .ctrl = shortcut.starts_with("Ctrl+"),
                                   .shift = ImGui::GetIO().KeyShift,
                                   .shortcut = shortcut});
    }
    const char* pasted = shortcut == "Ctrl+V" ? ImGui::GetClipboardText() : nullptr;
    viewer_.run_or_report(pasted ? command(binding->command, pasted) : binding->command);
}

Panels& Interface::panels() {
    std::unique_ptr<Panels>& panels = panels_[viewer_.mode().name()];
    if (!panels) panels = make_panels(viewer_.mode().name());
    return *panels;
}

void Interface::lay_out(Ui& ui) {
    const dvec2 window = from_im(ImGui::GetIO().DisplaySize);
    Panels& shown = panels();
    const Panels::Layout layout = shown.layout(ui);
    const double top = std::round(ui.px(38));
    const double bottom = window.y - std::round(ui.px(layout.status_bar ? 26 : 0));
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(im_vec(window));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("window", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    for (const double y : {top - 1, bottom})
        ImGui::GetWindowDrawList()->AddRectFilled(im_vec({0, y}), im_vec({window.x, y + 1}),
                                                  im_color(ui.palette.border));
    in_region("header", {{0, 0}, {window.x, top - 1}}, false, [&] { header_.show(ui); });
    in_region("status", {{0, bottom + 1}, {window.x, window.y - bottom - 1}}, false,
              [&] { status_bar(ui); });

    const double height = bottom - top;
    const double grip = std::round(ui.px(4));
    const auto [left, right, low] = panel_sizes(ui, layout, {window.x, height});
    const Region view{{left, top}, glm::max(dvec2(window.x - left - right, height - low), 1.0)};
    const dvec2 end = view.min + view.size;
    ImGui::PushID(viewer_.mode().name().c_str());
    in_region("left", {{0, top}, {left - grip, height}}, true, [&] { shown.left(ui); });
    in_region("right", {{end.x + grip, top}, {right - grip, height}}, true,
              [&] { shown.right(ui); });
    in_region("bottom", {{left, end.y + grip}, {view.size.x, low - grip}}, true,
              [&] { shown.bottom(ui); });
    splitter(ui, "left", {{left - grip, top}, {grip, height}}, {1, 0}, left);
    splitter(ui, "right", {{end.x, top}, {grip, height}}, {-1, 0}, right);
    splitter(ui, "bottom", {{left, end.y}, {view.size.x, grip}}, {0, -1}, low);
    ImGui::PopID();
    in_region("viewport", view, false, [&] { viewport_.show(ui); });
    dialogs_.show(ui);
    ImGui::End();

    viewport_origin_ = view.min;
    if (std::exchange(viewer_.viewport, view.size) != glm::ivec2(view.size)) passes_owed_ = 2;
}

bool Interface::pass(glm::ivec2 size) {
    viewer_.window_size = size;
    feed_events();
    viewer_.update();
    const auto scale = static_cast<float>(viewer_.interface_scale());
    apply_theme(viewer_.palette(), scale);
    if (atlas_.update(scale, viewer_.presenting)) new_fonts_ = true;

    const double now = viewer_.now();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = im_vec(size);
    io.DeltaTime = static_cast<float>(std::max(now - std::exchange(last_pass_, now), 1e-5));
    ImGui::NewFrame();
    Ui ui{.viewer = viewer_,
          .palette = viewer_.palette(),
          .fonts = atlas_.fonts(),
          .large_fonts = atlas_.large_fonts(),
          .scale = scale,
          .mouse_rests = mouse_inside_ && now - last_motion_ >= tooltip_delay,
          .draft = &draft_,
          .picture_texture = picture_texture_};
    lay_out(ui);
    context_->DimBgRatio =
        viewer_.dialog == Dialog::none ? 0 : 1;  // No fade: it would cost frames.
    ImGui::Render();
    picture_ = ui.picture;
    panel_takes_digits_ = ui.takes_digits;

    // ImGui needs a frame to measure what has just appeared.
    const int windows = context_->WindowsActiveCount;
    if (std::exchange(windows_shown_, windows) != windows || ui.wants_another_pass)
        passes_owed_ = std::max(passes_owed_, 2);
    const bool new_glyphs = atlas_.want_glyphs(ui.unusual_text);
    for (const std::string& line : ui.emitted) viewer_.run_or_report(line);
    return new_glyphs || !ui.emitted.empty();
}

void Interface::frame(glm::ivec2 size) {
    // The limit is for a control that emits in every pass for as long as it is held.
    for (int spare = 4; spare > 0; spare -= events_.empty() ? 1 : 0) {
        const bool changed = pass(size);
        if (!changed && events_.empty() && passes_owed_ == 0) break;
        passes_owed_ = std::max(passes_owed_ - 1, 0);
    }
}

std::optional<double> Interface::next_frame_in() const {
    if (viewer_.flying() || passes_owed_ > 0) return 0;
    double when = viewer_.jobs().shown().empty() ? infinity : last_pass_ + 0.1;
    if (mouse_inside_ && last_pass_ < last_motion_ + tooltip_delay)
        when = std::min(when, last_motion_ + tooltip_delay);
    for (const Message& message : viewer_.messages())
        if (last_pass_ < expiry_of(message)) when = std::min(when, expiry_of(message));
    return when < infinity ? std::optional(std::max(when - viewer_.now(), 0.0)) : std::nullopt;
}

}  // namespace triscope
