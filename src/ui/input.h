#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "geometry/vector.h"

namespace triscope {

/// One thing done with the mouse or the keyboard. Positions are in the window's pixels.
struct InputEvent {
    enum class Kind : uint8_t { move, leave, button, wheel, key, text };

    Kind kind = Kind::move;
    dvec2 amount{0};  ///< The position of a move, or the steps of a wheel.
    int code = 0;     ///< A button, as ImGui numbers them, or a character.
    bool down = false;
    bool ctrl = false, shift = false;
    std::optional<ImGuiKey> key;  ///< If text fields use it.
    std::string shortcut;         ///< Of a key going down: "Ctrl+O".
};

}  // namespace triscope
