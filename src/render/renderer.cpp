#include "render/renderer.h"

#include "render/canvas.h"

namespace triscope {
namespace {

using render::clock_seconds;
using render::work_until;

// In seconds.
constexpr double draft_time = 0.014;  // Leaves the rest of a 30 Hz frame to the interface.
constexpr double slice_time = 0.02;
constexpr double rest_time = 0.08;  // A frame unchanged for this long is at rest.

constexpr double least_budget = 20'000;
/// A scene that costs less is drawn whole however long it takes: some seconds, in software.
constexpr double always_exact = 40e6;

bool same_mesh(Frame a, const Frame& b) {
    a.layers = b.layers;
    a.wash = b.wash;
    return a == b;
}

}  // namespace

class Renderer::State {
public:
    std::optional<double> update(const Frame& frame, bool sketch_will_do) {
        const std::optional<double> loading =
            scenes_.advance(frame.scene, slice_time, sketch_will_do);
        auto scene = scenes_.drawable(frame.scene);
        if (frame.scene && !scene) {
            // The last picture stays up while the next scene gets ready, if it still fits.
            if (canvas_.shown().size() != frame.camera.size) draft(frame, nullptr);
            drawn_.reset();
            return loading;
        }
        if (std::exchange(scene_, scene) != scene) {
            // If it follows its own sketch, that has served as the preview.
            final_due_ = 0;
            previewed_ = true;
        }
        const std::optional<double> drawing = draw(frame);
        return loading && drawing ? std::min(loading, drawing) : std::max(loading, drawing);
    }

    Image picture(const Frame& frame) {
        std::shared_ptr<render::LoadedScene> scene = scenes_.drawable(frame.scene);
        if (frame.scene && (!scene || scene->is_sketch())) {
            scene = std::make_shared<render::LoadedScene>(
                render::prepare_scene(*frame.scene, render::Detail::still, Progress::unwatched()));
        }
        return render::Canvas(tools_).finished(frame, scene);
    }

    GLuint texture() const { return canvas_.shown().texture(); }
    bool shows_scene() const { return drawn_.has_value(); }
    bool shows_sketch() const { return scene_ && scene_->is_sketch(); }
    uint64_t version() const { return canvas_.version(); }

private:
    /// `update`, once the frame's scene is in `scene_`.
    std::optional<double> draw(const Frame& frame) {
        if (!drawn_ || !same_mesh(*drawn_, frame)) {
            start_over(frame);
        } else if (*drawn_ != frame) {
            drawn_ = frame;
            canvas_.begin_marks(frame, budget_);
            advance(2 * slice_time, &render::Canvas::marks_pending);
        } else {
            if (!canvas_.pending() && final_due_ && *final_due_ <= clock_seconds()) begin_final();
            if (canvas_.pending()) advance(slice_time, &render::Canvas::pending);
        }
        if (canvas_.pending()) return 0;
        if (final_due_) return std::max(0.0, *final_due_ - clock_seconds());
        return std::nullopt;
    }

    void start_over(const Frame& frame) {
        drawn_ = frame;
        previewed_ = false;
        // Where the final picture is quick, as on a graphics card, it is the only one.
        if (final_seconds_ < slice_time) {
            begin_final();
            advance(2 * slice_time, &render::Canvas::pending);
            if (!canvas_.pending() || canvas_.marks_pending()) return;
        }
        draft(frame, scene_);
    }

    void draft(const Frame& frame, const std::shared_ptr<render::LoadedScene>& scene) {
        const double start = clock_seconds();
        const double cost = canvas_.draft(frame, scene, budget_);
        glFinish();
        const double end = clock_seconds();
        final_due_ = end + rest_time;
        final_seconds_ = infinity;
        final_cost_ = -1;
        // One slow draft, as when a shader is compiled, moves the budget only a little.
        if (cost < budget_ / 4) return;
        const double affordable = cost * draft_time / (end - start);
        budget_ = std::max(least_budget, std::clamp(affordable, 0.85 * budget_, 1.5 * budget_));
    }

    void begin_final() {
        final_due_.reset();
        final_seconds_ = 0;
        const auto begin = [&](render::Limits limits) {
            final_cost_ = canvas_.begin_final(*drawn_, scene_, budget_ / 2, limits);
        };
        begin({.cost = std::max(always_exact, 200 * budget_), .tolerance = 1});
        // Before one that will take seconds comes a fine stand-in.
        if (final_cost_ < 150 * budget_ || std::exchange(previewed_, true)) return;
        begin({.cost = 30 * budget_});
        final_due_ = 0;
    }

    void advance(double seconds, bool (render::Canvas::*more)() const) {
        const double start = clock_seconds();
        work_until(
            start + seconds, [&] { return (canvas_.*more)(); }, [&] { canvas_.step(); });
        if (more != &render::Canvas::pending || final_cost_ < 0) return;
        final_seconds_ += clock_seconds() - start;
        if (canvas_.pending()) return;
        const double rate = std::exchange(final_cost_, -1) / final_seconds_;
        // A sieve lets through a far smaller share of the real mesh than of a draft.
        if (!tools_.sifting) budget_ = std::max(budget_, rate * draft_time);
    }

    render::Tools tools_;
    render::Canvas canvas_{tools_};
    render::SceneCache scenes_;
    std::shared_ptr<render::LoadedScene> scene_;  ///< That of `drawn_`.
    std::optional<Frame> drawn_;                  ///< What the canvas shows, or is on its way to.
    std::optional<double> final_due_;             ///< When to replace the draft.
    double budget_ = 2 * least_budget;  ///< What can be drawn in `draft_time`, as last measured.
    double final_seconds_ = infinity;   ///< Spent on the latest final picture.
    bool previewed_ = false;
    double final_cost_ = -1;  ///< Of the final picture under way.
};

Renderer::Renderer() : state_(std::make_unique<State>()) {}
Renderer::~Renderer() = default;
std::optional<double> Renderer::update(const Frame& frame, bool sketch_will_do) {
    return state_->update(frame, sketch_will_do);
}
uint32_t Renderer::texture() const { return state_->texture(); }
uint64_t Renderer::version() const { return state_->version(); }
bool Renderer::shows_scene() const { return state_->shows_scene(); }
bool Renderer::shows_sketch() const { return state_->shows_sketch(); }
Image Renderer::picture(const Frame& frame) { return state_->picture(frame); }

}  // namespace triscope
