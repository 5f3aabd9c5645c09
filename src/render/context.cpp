#include "render/context.h"

#include <glad/egl.h>
#include <glad/gl.h>

#include <array>
#include <vector>

#include "base/error.h"
#include "base/os/memory_limit.h"

namespace triscope {
namespace {

/// The displays that need no window system: Mesa's, then each device, which NVIDIA's driver needs.
std::vector<EGLDisplay> windowless_displays() {
    std::vector<EGLDisplay> displays;
    if (!GLAD_EGL_EXT_platform_base) return displays;
    if (GLAD_EGL_MESA_platform_surfaceless) {
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, {}, nullptr));
    }
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint count = 0;
    if (GLAD_EGL_EXT_platform_device && GLAD_EGL_EXT_device_enumeration) {
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    }
    for (EGLint i = 0; i < count; ++i) {
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    return displays;
}

/// A current context on an initialised display, or null.
EGLContext current_core_context(EGLDisplay display) {
    if (!eglBindAPI(EGL_OPENGL_API)) return nullptr;
    constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                           EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglChooseConfig(display, wanted.data(), &config, 1, &count) || count == 0) return nullptr;
    constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
    EGLContext context = eglCreateContext(display, config, nullptr, version.data());
    return context && eglMakeCurrent(display, nullptr, nullptr, context) ? context : nullptr;
}

}  // namespace

void load_opengl(GlFunction (*find)(const char* name)) {
    gladLoadGL(find);
    if (!GLAD_GL_VERSION_3_3) fail("the graphics driver does not offer OpenGL 3.3");
}

HeadlessContext::HeadlessContext() {
    // Before there is a display, glad finds only EGL 1.0 and the extensions that make displays.
    if (gladLoaderLoadEGL(nullptr) != 0) {
        for (EGLDisplay display : windowless_displays()) {
            if (!eglInitialize(display, nullptr, nullptr)) continue;
            gladLoaderLoadEGL(display);
            context_ = GLAD_EGL_VERSION_1_4 ? current_core_context(display) : nullptr;
            if (!context_) continue;
            display_ = display;
            load_opengl(eglGetProcAddress);
            return;
        }
    }
    fail(
        "cannot draw: no EGL driver offers OpenGL 3.3 (on Debian, install libegl1 and "
        "libgl1-mesa-dri); info, pick, cast, explain and check work without one{}",
        memory_limit_note());
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, nullptr, nullptr, nullptr);
    eglDestroyContext(display_, context_);
}

}  // namespace triscope
