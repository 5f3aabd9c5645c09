#pragma once

#include "ui/interface.h"

struct GLFWcursor;
struct GLFWwindow;

namespace triscope {

/// Passes a window's mouse, keys, clipboard and dropped files to the interface while it lives.
class WindowInput {
public:
    WindowInput(GLFWwindow* window, Interface& interface, Viewer& viewer);
    ~WindowInput();
    WindowInput(const WindowInput&) = delete;
    WindowInput& operator=(const WindowInput&) = delete;

    /// Gives the pointer the shape that the last frame asked for.
    void show_cursor();

    /// Whether the window's contents have been lost since the last call.
    bool take_damage() { return std::exchange(damaged_, false); }

private:
    static WindowInput& of(GLFWwindow* window);
    void moved(double x, double y);

    GLFWwindow* window_;
    Interface& interface_;
    Viewer& viewer_;
    std::map<ImGuiMouseCursor, GLFWcursor*> cursors_;
    ImGuiMouseCursor cursor_ = ImGuiMouseCursor_Arrow;
    bool damaged_ = true;
};

}  // namespace triscope
