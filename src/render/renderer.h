#pragma once

#include <memory>
#include <optional>

#include "viewer/frame.h"

namespace triscope {

/// Draws frames with OpenGL 3.3. Its context must be current on the calling thread for all its
/// life. It leaves framebuffer 0 bound, and sets all other state it needs itself.
class Renderer {
public:
    /// Needs `load_opengl` or a `HeadlessContext` first.
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Does a slice of work, short enough for the UI thread, towards showing `frame` in `texture`.
    /// A new scene is prepared on other threads. A huge one is sketched first, and goes no further
    /// while `sketch_will_do`, which leaves the processor to more urgent work. A frame too slow to
    /// draw at once shows as a simplified stand-in while it keeps changing, and for real once it
    /// rests. Returns the seconds after which to call again, or nothing if the picture is final. An
    /// unchanged frame is free.
    std::optional<double> update(const Frame& frame, bool sketch_will_do = false);

    /// The picture so far: `camera.size` pixels, opaque, bottom row first. Ask after each `update`.
    uint32_t texture() const;

    /// Grows whenever the picture in `texture` changes.
    uint64_t version() const;

    /// Whether `texture` shows the last frame's scene yet, if only as a stand-in.
    bool shows_scene() const;
    /// Whether a sketch is all there is of that scene so far.
    bool shows_sketch() const;

    /// The final picture of `frame` at any size, however long it takes. Leaves `texture` alone.
    Image picture(const Frame& frame);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace triscope
