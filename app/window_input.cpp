#include "app/window_input.h"

#include <GLFW/glfw3.h>

#include <cctype>

#include "ui/compat.h"

namespace triscope {
namespace {

struct NamedKey {
    int code = 0;
    const char* name = "";
    ImGuiKey for_text = ImGuiKey_Tab;
};

constexpr std::array<NamedKey, 16> named_keys = {{
    {GLFW_KEY_TAB, "Tab", ImGuiKey_Tab},
    {GLFW_KEY_LEFT, "Left", ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, "Right", ImGuiKey_RightArrow},
    {GLFW_KEY_UP, "Up", ImGuiKey_UpArrow},
    {GLFW_KEY_DOWN, "Down", ImGuiKey_DownArrow},
    {GLFW_KEY_PAGE_UP, "PageUp", ImGuiKey_PageUp},
    {GLFW_KEY_PAGE_DOWN, "PageDown", ImGuiKey_PageDown},
    {GLFW_KEY_HOME, "Home", ImGuiKey_Home},
    {GLFW_KEY_END, "End", ImGuiKey_End},
    {GLFW_KEY_INSERT, "Insert", ImGuiKey_Insert},
    {GLFW_KEY_DELETE, "Delete", ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, "Backspace", ImGuiKey_Backspace},
    {GLFW_KEY_SPACE, "Space", ImGuiKey_Space},
    {GLFW_KEY_ENTER, "Enter", ImGuiKey_Enter},
    {GLFW_KEY_KP_ENTER, "Enter", ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, "Escape", ImGuiKey_Escape},
}};

/// The name of a key that is not one of `named_keys`, by the user's layout if it is Latin.
std::string plain_key_name(int code, int scancode) {
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12)
        return "F" + std::to_string(code - GLFW_KEY_F1 + 1);
    if (code >= GLFW_KEY_KP_0 && code <= GLFW_KEY_KP_9) return std::to_string(code - GLFW_KEY_KP_0);
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) return std::to_string(code - GLFW_KEY_0);
    const char* name = glfwGetKeyName(code, scancode);
    if (name && name[0] != 0 && name[1] == 0)
        code = std::toupper(static_cast<unsigned char>(name[0]));
    return code > ' ' && code <= '~' ? std::string(1, static_cast<char>(code)) : "";
}

InputEvent key_event(int code, int scancode, int action, int mods) {
    const bool down = action != GLFW_RELEASE;
    const bool is_ctrl = code == GLFW_KEY_LEFT_CONTROL || code == GLFW_KEY_RIGHT_CONTROL;
    const bool is_shift = code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT;
    InputEvent event{.kind = InputEvent::Kind::key,
                     .down = down,
                     .ctrl = is_ctrl ? down : (mods & GLFW_MOD_CONTROL) != 0,
                     .shift = is_shift ? down : (mods & GLFW_MOD_SHIFT) != 0};
    std::string name = plain_key_name(code, scancode);
    const std::array letters = {ImGuiKey_A, ImGuiKey_C, ImGuiKey_V,
                                ImGuiKey_X, ImGuiKey_Y, ImGuiKey_Z};
    if (const size_t i = std::string_view("ACVXYZ").find(name);
        name.size() == 1 && i < letters.size())
        event.key = letters[i];
    for (const NamedKey& key : named_keys) {
        if (key.code != code) continue;
        name = key.name;
        event.key = key.for_text;
    }
    if (down && !name.empty() && !(mods & (GLFW_MOD_ALT | GLFW_MOD_SUPER)))
        event.shortcut =
            std::string(event.ctrl ? "Ctrl+" : "") + (event.shift ? "Shift+" : "") + name;
    return event;
}

const char* read_clipboard() { return glfwGetClipboardString(nullptr); }
void write_clipboard(const char* text) { glfwSetClipboardString(nullptr, text); }

}  // namespace

WindowInput::WindowInput(GLFWwindow* window, Interface& interface, Viewer& viewer)
    : window_(window), interface_(interface), viewer_(viewer) {
    using Kind = InputEvent::Kind;
    use_clipboard<read_clipboard, write_clipboard>();
    glfwSetWindowUserPointer(window, this);
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) { of(w).moved(x, y); });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
        if (!entered) of(w).interface_.send({.kind = Kind::leave});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int mods) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        of(w).interface_.send({.kind = Kind::button,
                               .code = button,
                               .down = action == GLFW_PRESS,
                               .ctrl = (mods & GLFW_MOD_CONTROL) != 0,
                               .shift = (mods & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        of(w).interface_.send({.kind = Kind::wheel, .amount = {x, y}});
    });
    glfwSetKeyCallback(window, [](GLFWwindow* w, int code, int scancode, int action, int mods) {
        of(w).interface_.send(key_event(code, scancode, action, mods));
    });
    glfwSetCharCallback(window, [](GLFWwindow* w, unsigned int character) {
        of(w).interface_.send({.kind = Kind::text, .code = static_cast<int>(character)});
    });
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        if (count > 0) of(w).viewer_.run_or_report(command("open", paths[0]));
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { of(w).damaged_ = true; });
}

WindowInput::~WindowInput() {
    for (const auto& [shape, cursor] : cursors_) glfwDestroyCursor(cursor);
}

WindowInput& WindowInput::of(GLFWwindow* window) {
    return *static_cast<WindowInput*>(glfwGetWindowUserPointer(window));
}

void WindowInput::moved(double x, double y) {
    // Some systems count the cursor in points, not pixels.
    int points = 0, pixels = 0;
    glfwGetWindowSize(window_, &points, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    interface_.send({.amount = dvec2(x, y) * (points > 0 ? 1.0 * pixels / points : 1)});
}

void WindowInput::show_cursor() {
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    if (std::exchange(cursor_, wanted) == wanted) return;
    GLFWcursor*& cursor = cursors_[wanted];
    if (!cursor)
        cursor =
            glfwCreateStandardCursor(wanted == ImGuiMouseCursor_TextInput  ? GLFW_IBEAM_CURSOR
                                     : wanted == ImGuiMouseCursor_Hand     ? GLFW_HAND_CURSOR
                                     : wanted == ImGuiMouseCursor_ResizeEW ? GLFW_HRESIZE_CURSOR
                                     : wanted == ImGuiMouseCursor_ResizeNS ? GLFW_VRESIZE_CURSOR
                                                                           : GLFW_ARROW_CURSOR);
    glfwSetCursor(window_, cursor);
}

}  // namespace triscope
