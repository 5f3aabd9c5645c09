#pragma once

#include <deque>
#include <functional>

#include "render/mesh_painter.h"
#include "render/scene_cache.h"
#include "render/strokes.h"

namespace triscope::render {

/// What every canvas of a context draws with.
struct Tools {
    /// Whether draws go through a Sieve, which pays where OpenGL runs on the processor.
    bool sifting = opengl_is_software();
    Programs programs;
    MeshPainter mesh_painter{programs};
    Strokes strokes{programs};
};

/// One picture, drawn in steps between which other work can go on. The mesh is kept apart from the
/// marks over it, layers and wash, so that those can change without redrawing it.
class Canvas {
public:
    explicit Canvas(Tools& tools) : tools_(tools) {}

    /// Draws the frame at once, with no antialiasing, within a budget as `Plan` counts it.
    /// `scene` is null for an empty stage. Returns what it cost.
    double draft(const Frame& frame, const std::shared_ptr<LoadedScene>& scene, double budget);

    /// Queues an antialiased picture within `limits`, in steps of about `budget`; the last one
    /// shows it. Tolerance counts half pixels here. Returns what it will cost.
    double begin_final(const Frame& frame, const std::shared_ptr<LoadedScene>& scene, double budget,
                       Limits limits);

    /// Queues the marks of a frame that differs in nothing else.
    void begin_marks(const Frame& frame, double budget);

    bool marks_pending() const { return !mark_steps_.empty(); }
    bool pending() const { return marks_pending() || !mesh_steps_.empty(); }
    void step();

    /// Finds the memory for a frame's final picture, ahead of drawing it.
    void reserve(const Frame& frame);

    /// Draws the final picture in one go, and reads it.
    Image finished(const Frame& frame, const std::shared_ptr<LoadedScene>& scene);

    /// The picture so far.
    const Target& shown() const { return marked_shown_ ? marked_ : solid_; }
    /// Grows whenever that changes.
    uint64_t version() const { return version_; }

private:
    using Steps = std::deque<std::function<void()>>;

    double queue_mesh(const Frame& frame, const std::shared_ptr<LoadedScene>& scene, Target& target,
                      Limits limits, double step_budget);

    Tools& tools_;
    Target working_;        ///< Where the final picture of the mesh grows, at twice the size.
    Target solid_;          ///< The mesh, drafted or final.
    Target marked_;         ///< `solid_` with the marks.
    double tolerance_ = 0;  ///< Of the last plan.
    bool drafted_ = false;
    bool depth_in_working_ = false;  ///< Whether `solid_` still lacks the final depth.
    bool marked_shown_ = false;
    uint64_t version_ = 0;
    Steps mesh_steps_, mark_steps_;
    Frame frame_;
    std::shared_ptr<Isolation> isolation_;
    std::weak_ptr<LoadedScene> isolated_in_;
};

}  // namespace triscope::render
