#include "render/canvas.h"

#include "base/error.h"

namespace triscope::render {
namespace {

constexpr double cost_of_stroke = 6;

/// Sets the state that drawing relies on, and puts back what others would not expect.
class DrawingState {
public:
    DrawingState() {
        if (GLAD_GL_ARB_clip_control) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        for (const GLenum off : {GL_SCISSOR_TEST, GL_CULL_FACE, GL_DITHER}) glDisable(off);
        glBlendEquation(GL_FUNC_ADD);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    }
    ~DrawingState() {
        if (GLAD_GL_ARB_clip_control) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glActiveTexture(GL_TEXTURE0);
        glDisable(GL_DEPTH_TEST);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }
    DrawingState(const DrawingState&) = delete;
    DrawingState& operator=(const DrawingState&) = delete;
};

/// The frame to draw so that halving its picture antialiases it. In software this is much quicker
/// than multisampling, and it also smooths cut-outs and needs no further shader variants.
Frame supersampled(Frame frame) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    const glm::ivec2 size = 2 * frame.camera.size;
    const bool fits = std::max(size.x, size.y) <= largest && int64_t(size.x) * size.y <= 1 << 26;
    if (!fits || frame.display.shading == Shading::triangle_id) return frame;
    frame.camera.size = size;
    frame.display.line_scale *= 2;
    return frame;
}

}  // namespace

double Canvas::queue_mesh(const Frame& frame, const std::shared_ptr<LoadedScene>& scene,
                          Target& target, Limits limits, double step_budget) {
    const auto& isolated = frame.visibility.isolated;
    if (isolated != frame_.visibility.isolated || isolated_in_.lock() != scene) {
        isolation_ =
            isolated && scene ? std::make_shared<Isolation>(*frame.scene, isolated) : nullptr;
        isolated_in_ = scene;
    }
    mesh_steps_.clear();
    mark_steps_.clear();

    const auto pass = std::make_shared<MeshPass>(MeshPass{frame, View(frame), scene, isolation_});
    if (scene)
        pass->plan = plan_frame(scene->prepared, frame, pass->view, isolation_.get(), limits);
    if (tools_.sifting) pass->sieve.emplace(frame, pass->view);
    mesh_steps_.emplace_back([this, pass, &target] {
        const Display& display = pass->frame.display;
        const bool ids = display.shading == Shading::triangle_id;
        const glm::vec3 color = ids ? glm::vec3(0) : background(display);
        target.bind(pass->view.size);
        glClearColor(color.r, color.g, color.b, 1);
        glClearDepth(0);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        if (display.grid && !ids) tools_.strokes.draw_grid(pass->frame, pass->view);
        if (pass->plan.dots.empty()) return;
        tools_.strokes.draw_dots(pass->scene->prepared, pass->frame, pass->view, pass->plan.dots);
    });
    // With few triangles the time goes on pixels, so a step takes only a band of them.
    const bool banded = step_budget < infinity && pass->plan.cost < 40'000;
    const int bands = banded ? 1 + (int64_t(pass->view.size.x) * pass->view.size.y >> 20) : 1;
    for (std::span<const Draw> left = pass->plan.draws; !left.empty();) {
        size_t count = 0;
        for (double cost = 0; count < left.size() && cost < step_budget; ++count) {
            cost += left[count].cost();
        }
        for (int band = 0; band < bands; ++band) {
            mesh_steps_.emplace_back([this, pass, &target, draws = left.first(count), band, bands] {
                const glm::ivec2 size = target.size();
                const int rows = (size.y + bands - 1) / bands;
                target.bind();
                glEnable(GL_SCISSOR_TEST);
                glScissor(0, band * rows, size.x, rows);
                tools_.mesh_painter.draw(*pass, draws);
                glDisable(GL_SCISSOR_TEST);
            });
        }
        left = left.subspan(count);
    }
    tolerance_ = pass->plan.tolerance;
    return pass->plan.cost;
}

double Canvas::draft(const Frame& frame, const std::shared_ptr<LoadedScene>& scene, double budget) {
    const double cost = queue_mesh(frame, scene, solid_,
                                   {.cost = budget, .guess = drafted_ ? tolerance_ : 0}, infinity);
    drafted_ = true;
    depth_in_working_ = false;
    while (pending()) step();
    begin_marks(frame, budget);
    while (pending()) step();
    return cost;
}

double Canvas::begin_final(const Frame& frame, const std::shared_ptr<LoadedScene>& scene,
                           double budget, Limits limits) {
    const double cost = queue_mesh(supersampled(frame), scene, working_, limits, budget);
    frame_ = frame;
    mesh_steps_.emplace_back([this, budget] {
        solid_.bind(frame_.camera.size);
        tools_.strokes.draw_picture(working_);
        drafted_ = false;
        depth_in_working_ = true;
        begin_marks(frame_, budget);
    });
    return cost;
}

void Canvas::begin_marks(const Frame& frame, double budget) {
    frame_ = frame;
    ++version_;
    mark_steps_.clear();
    size_t total = 0;
    for (const auto& layer : frame.layers) total += layer ? primitive_count(*layer) : 0;
    if ((total == 0 && !frame.wash) || frame.display.shading == Shading::triangle_id) {
        marked_shown_ = false;
        return;
    }
    mark_steps_.emplace_back([this, total] {
        if (depth_in_working_ && total > 0) {
            solid_.copy(working_, frame_.camera.size, GL_DEPTH_BUFFER_BIT);
            depth_in_working_ = false;
        }
        marked_.copy(solid_, solid_.size(),
                     GL_COLOR_BUFFER_BIT | (total > 0 ? GL_DEPTH_BUFFER_BIT : 0));
        marked_shown_ = true;
    });
    const size_t per_step = std::clamp(budget / cost_of_stroke, 4096.0, 32768.0);
    for (const auto& layer : frame.layers) {
        const size_t count = layer ? primitive_count(*layer) : 0;
        // Over a draft, a large layer is thinned out to one step.
        const size_t stride = drafted_ ? count / per_step + 1 : 1;
        for (size_t begin = 0; begin < count; begin += per_step * stride) {
            const size_t end = std::min(count, begin + per_step * stride);
            mark_steps_.emplace_back([this, layer, begin, end, stride] {
                marked_.bind();
                tools_.strokes.draw_layer(*layer, frame_, View(frame_), begin, end, stride);
            });
        }
    }
    if (!frame.wash) return;
    mark_steps_.emplace_back([this] {
        marked_.bind();
        tools_.strokes.draw_wash(*frame_.wash);
    });
}

void Canvas::reserve(const Frame& frame) {
    working_.bind(supersampled(frame).camera.size);
    solid_.bind(frame.camera.size);
}

Image Canvas::finished(const Frame& frame, const std::shared_ptr<LoadedScene>& scene) {
    while (scene && !scene->textures.complete()) scene->textures.upload_some();
    begin_final(frame, scene, 50'000, {});
    work_until(
        infinity, [&] { return pending(); }, [&] { step(); });
    Image image = shown().read();
    if (glGetError() == GL_OUT_OF_MEMORY) fail("the graphics driver ran out of memory");
    return image;
}

void Canvas::step() {
    if (marks_pending()) ++version_;
    Steps& steps = marks_pending() ? mark_steps_ : mesh_steps_;
    const auto next = std::move(steps.front());
    steps.pop_front();
    const DrawingState state;
    next();
    glFlush();
}

}  // namespace triscope::render
