#include "app/window_surface.h"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include "base/error.h"
#include "base/os/memory_limit.h"
#include "render/context.h"

namespace triscope {
namespace {

std::string glfw_cause() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return cause ? cause : "no cause was given";
}

[[noreturn]] void give_up(std::string_view lack, const std::string& cause,
                          std::string_view others) {
    fail("the window needs {} ({}). These work without it: triscope {}{}", lack, cause, others,
         memory_limit_note());
}

}  // namespace

Glfw::Glfw() {
    if (!glfwInit())
        give_up("a display", glfw_cause(), "info, pick, cast, explain, check, render and lessons");
}

Glfw::~Glfw() { glfwTerminate(); }

WindowSurface::WindowSurface(glm::ivec2 points) {
    glm::ivec2 size = points;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        float scale = 1;
        glm::ivec2 room(0);
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        if (room.x > 0 && room.y > 0) size = glm::min(size, glm::ivec2(glm::vec2(room) / scale));
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    for (const int unused : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS}) glfwWindowHint(unused, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "triscope");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "triscope");
    window_ = glfwCreateWindow(size.x, size.y, "Triscope", nullptr, nullptr);
    if (!window_)
        give_up("OpenGL 3.3", glfw_cause(), "info, pick, cast, explain, check and lessons");
    glfwSetWindowSizeLimits(window_, 480, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    load_opengl(glfwGetProcAddress);
    glGenFramebuffers(1, &framebuffer_);
    glGenTextures(1, &panel_texture_);
}

glm::ivec2 WindowSurface::size() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

double WindowSurface::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    // X11 derives it from a font setting, which may be a hair off a round figure.
    return std::clamp(std::round(scale * 4) / 4.0, 1.0, 4.0);
}

void WindowSurface::resize(glm::ivec2 pixels) {
    int width = 1;
    glfwGetWindowSize(window_, &width, nullptr);
    const glm::ivec2 wanted = glm::dvec2(pixels) * (1.0 * width / size().x);
    glfwSetWindowSize(window_, wanted.x, wanted.y);
    // Mesa takes up the new size only at a swap.
    glfwSwapBuffers(window_);
}

void WindowSurface::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

GLFWwindow* WindowSurface::spare_context() {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    if (!spare_) spare_ = glfwCreateWindow(1, 1, "", nullptr, nullptr);
    if (!spare_) fail("cannot make a context to draw the picture in: {}", glfw_cause());
    return spare_;
}

bool WindowSurface::set_panel_image(const std::shared_ptr<const Image>& image) {
    if (std::exchange(panel_image_, image) == image || !image) return false;
    glBindTexture(GL_TEXTURE_2D, panel_texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels.data());
    return true;
}

void WindowSurface::draw_background(Rgba color, uint32_t texture, glm::ivec2 origin,
                                    glm::ivec2 texture_size) {
    const glm::vec4 clear = glm::vec4(color) / 255.0F;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(clear.r, clear.g, clear.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (texture == 0) return;
    // In software OpenGL a blit costs a fraction of a textured rectangle.
    const glm::ivec2 low(origin.x, size().y - origin.y - texture_size.y);
    const glm::ivec2 high = low + texture_size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBlitFramebuffer(0, 0, texture_size.x, texture_size.y, low.x, low.y, high.x, high.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

}  // namespace triscope
