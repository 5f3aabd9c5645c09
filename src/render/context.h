#pragma once

namespace triscope {

using GlFunction = void (*)();

/// Finds the functions of the current context; pass `glfwGetProcAddress`. Throws Error if it is
/// older than OpenGL 3.3.
void load_opengl(GlFunction (*find)(const char* name));

/// An OpenGL 3.3 core context that needs no display, loaded and current while it lives. libEGL is
/// opened here rather than linked, so the other subcommands start without it. Throws Error.
class HeadlessContext {
public:
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace triscope
