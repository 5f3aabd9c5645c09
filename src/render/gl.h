#pragma once

#include <glad/gl.h>

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "scene/material.h"

// Owners of OpenGL objects.

namespace triscope::render {

class GlObject {
public:
    enum Kind : uint8_t { buffer, texture, renderbuffer, framebuffer, vertex_array, program };

    GlObject() = default;
    explicit GlObject(Kind kind);
    ~GlObject();
    GlObject(GlObject&& other) noexcept { *this = std::move(other); }
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }

    /// OpenGL's name for it; 0 if there is none.
    operator GLuint() const { return name_; }

private:
    Kind kind_ = buffer;
    GLuint name_ = 0;
};

/// Whether the current context's driver is llvmpipe.
bool opengl_is_software();

/// A byte offset into the bound buffer, as OpenGL wants it.
inline const void* buffer_offset(size_t bytes) { return reinterpret_cast<const void*>(bytes); }

/// Turns a capability on or off.
inline void set_enabled(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

/// Binds `texture` to `unit` and fills it with RGBA pixels, which may be null.
void fill_texture(GLenum unit, GLuint texture, glm::ivec2 size, const void* pixels, GLint filter);

/// The colours in a framebuffer of this size; 0 is the window's, not yet swapped.
Image read_pixels(GLuint framebuffer, glm::ivec2 size);

/// shaders/NAME.vert and NAME.frag, compiled once for each set of switches that is used. Software
/// OpenGL runs both sides of a branch, so the shaders choose with the preprocessor.
class Programs {
public:
    /// Makes a variant current. `switches` are the names to define, each followed by a space.
    void use(const std::string& name, const std::string& switches);

    /// These set a uniform of the current program, if it has it.
    void set(const char* name, int value) const;
    void set(const char* name, float value) const;
    void set(const char* name, const glm::vec3& value) const;
    void set(const char* name, const glm::vec4& value) const;
    void set(const char* name, const glm::mat3& value) const;
    void set(const char* name, const glm::mat4& value) const;

private:
    GLint location(const char* name) const { return glGetUniformLocation(current_, name); }

    std::map<std::pair<std::string, std::string>, GlObject> programs_;
    GLuint current_ = 0;
};

/// Colour and depth to draw into.
class Target {
public:
    /// Binds it for drawing, first remaking it if it differs. Throws Error if it is too large.
    void bind(glm::ivec2 size);
    void bind() { bind(size_); }

    /// Binds it, and scales the buffers in `mask` from `source` to fill it.
    void copy(const Target& source, glm::ivec2 size, GLbitfield mask);

    glm::ivec2 size() const { return size_; }
    GLuint texture() const { return color_; }
    Image read() const { return read_pixels(framebuffer_, size_); }

private:
    glm::ivec2 size_{0};
    GlObject framebuffer_, color_, depth_;
};

double clock_seconds();

/// Calls `step` until `more` says stop or the clock passes `deadline`. OpenGL runs a step behind,
/// no further, so the clock tells the truth while both sides keep busy.
void work_until(double deadline, const std::function<bool()>& more,
                const std::function<void()>& step);

}  // namespace triscope::render
