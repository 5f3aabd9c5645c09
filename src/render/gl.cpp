#include "render/gl.h"

#include <chrono>
#include <sstream>

#include "base/embedded.h"
#include "base/error.h"
#include "base/os/memory_limit.h"

namespace triscope::render {
namespace {

void attach_shader(GLuint program, GLenum stage, const std::string& file,
                   const std::string& switches) {
    std::string source = "#version 330 core\n";
    std::istringstream names(switches);
    for (std::string name; names >> name;) source += "#define " + name + "\n";
    source += embedded("shaders/common.glsl");
    source += "#line 1\n";
    source += embedded("shaders/" + file);

    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (!compiled) fail("the graphics driver rejects {}: {}", file, log.data());
}

}  // namespace

GlObject::GlObject(Kind kind) : kind_(kind) {
    const std::array make{glGenBuffers, glGenTextures, glGenRenderbuffers, glGenFramebuffers,
                          glGenVertexArrays};
    if (kind == program)
        name_ = glCreateProgram();
    else
        make[kind](1, &name_);
}

GlObject::~GlObject() {
    if (name_ == 0) return;
    const std::array remove{glDeleteBuffers, glDeleteTextures, glDeleteRenderbuffers,
                            glDeleteFramebuffers, glDeleteVertexArrays};
    if (kind_ == program)
        glDeleteProgram(name_);
    else
        remove[kind_](1, &name_);
}

bool opengl_is_software() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.starts_with("llvmpipe");
}

void fill_texture(GLenum unit, GLuint texture, glm::ivec2 size, const void* pixels, GLint filter) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Image read_pixels(GLuint framebuffer, glm::ivec2 size) {
    Image image{.width = size.x, .height = size.y};
    image.pixels.resize(size_t(size.x) * size.y);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    const auto row = [&](int y) { return image.pixels.begin() + ptrdiff_t(y) * size.x; };
    for (int y = 0; y < size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
    return image;
}

void Programs::use(const std::string& name, const std::string& switches) {
    GlObject& program = programs_[{name, switches}];
    if (program == 0) {
        GlObject fresh(GlObject::program);
        attach_shader(fresh, GL_VERTEX_SHADER, name + ".vert", switches);
        attach_shader(fresh, GL_FRAGMENT_SHADER, name + ".frag", switches);
        glLinkProgram(fresh);
        GLint linked = 0;
        glGetProgramiv(fresh, GL_LINK_STATUS, &linked);
        if (!linked) fail("the graphics driver cannot link the {} shaders ({})", name, switches);
        program = std::move(fresh);
    }
    current_ = program;
    glUseProgram(current_);
}

void Programs::set(const char* name, int value) const { glUniform1i(location(name), value); }
void Programs::set(const char* name, float value) const { glUniform1f(location(name), value); }
void Programs::set(const char* name, const glm::vec3& value) const {
    glUniform3fv(location(name), 1, &value.x);
}
void Programs::set(const char* name, const glm::vec4& value) const {
    glUniform4fv(location(name), 1, &value.x);
}
void Programs::set(const char* name, const glm::mat3& value) const {
    glUniformMatrix3fv(location(name), 1, GL_FALSE, &value[0].x);
}
void Programs::set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x);
}

void Target::bind(glm::ivec2 size) {
    if (size != size_) {
        *this = {};
        framebuffer_ = GlObject(GlObject::framebuffer);
        color_ = GlObject(GlObject::texture);
        depth_ = GlObject(GlObject::renderbuffer);
        fill_texture(0, color_, size, nullptr, GL_NEAREST);
        glBindRenderbuffer(GL_RENDERBUFFER, depth_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, size.x, size.y);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_, 0);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            fail("the graphics driver cannot make a picture of {}x{}{}", size.x, size.y,
                 memory_limit_note());
        }
        size_ = size;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size.x, size.y);
}

void Target::copy(const Target& source, glm::ivec2 size, GLbitfield mask) {
    bind(size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.framebuffer_);
    glBlitFramebuffer(0, 0, source.size_.x, source.size_.y, 0, 0, size.x, size.y, mask, GL_NEAREST);
}

double clock_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

void work_until(double deadline, const std::function<bool()>& more,
                const std::function<void()>& step) {
    GLsync behind = nullptr;
    while (more() && clock_seconds() < deadline) {
        step();
        GLsync fence = std::exchange(behind, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
        if (fence) glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 10'000'000'000);
        glDeleteSync(fence);
    }
    glDeleteSync(behind);
    glFinish();
}

}  // namespace triscope::render
