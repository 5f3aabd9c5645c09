#pragma once

#include <memory>
#include <string>

#include "scene/material.h"
#include "viewer/palette.h"

struct GLFWwindow;

namespace triscope {

/// GLFW, started. Its windows end with it. Throws an Error that says what works with no display.
class Glfw {
public:
    Glfw();
    ~Glfw();
    Glfw(const Glfw&) = delete;
    Glfw& operator=(const Glfw&) = delete;
};

/// The one visible window, with an OpenGL 3.3 context current on this thread.
class WindowSurface {
public:
    /// `points` is scaled for the monitor, and cut to fit it. Throws an Error that says what still
    /// works if there is no OpenGL 3.3.
    explicit WindowSurface(glm::ivec2 points);

    GLFWwindow* handle() const { return window_; }
    glm::ivec2 size() const;  ///< In pixels.
    double scale() const;     ///< Pixels to a point.
    void resize(glm::ivec2 pixels);
    void set_title(const std::string& title);

    /// A context of its own, for another thread.
    GLFWwindow* spare_context();

    /// The texture for an image in a panel. Setting it returns whether it has changed.
    uint32_t panel_texture() const { return panel_texture_; }
    bool set_panel_image(const std::shared_ptr<const Image>& image);

    /// Starts a frame with the panels' colour, and `texture` with its top left at `origin`.
    void draw_background(Rgba color, uint32_t texture, glm::ivec2 origin, glm::ivec2 texture_size);

private:
    GLFWwindow* window_ = nullptr;
    GLFWwindow* spare_ = nullptr;
    uint32_t framebuffer_ = 0;
    uint32_t panel_texture_ = 0;
    std::shared_ptr<const Image> panel_image_;
    std::string title_;
};

}  // namespace triscope
