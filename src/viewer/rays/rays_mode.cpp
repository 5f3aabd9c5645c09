#include "viewer/rays/rays_mode.h"

#include "base/error.h"
#include "explain/leak.h"
#include "pick/camera_motion.h"
#include "viewer/rays/step_marks.h"

namespace triscope {
namespace {

bool can_be_tested(const Scene& scene, TriangleId id) {
    return id.instance < scene.instances.size() &&
           id.triangle < scene.mesh_of(id.instance).triangle_count() &&
           scene.world_triangle(id.instance, id.triangle);
}

/// Where to hold a ray: at its hit, or else where it passes the middle of the model.
double natural_reach(const Stage& model, const Ray& ray) {
    const auto hit = model.picker ? model.picker->nearest(ray, model.visibility) : std::nullopt;
    if (hit && std::isnormal(hit->t) && hit->t > 0) return hit->t;
    const Box& bounds = model.scene->bounds;
    const double along = glm::dot(bounds.center() - ray.origin, unit(ray.direction));
    const double reach = std::max(along, magnitude(bounds.size()) / 4) / magnitude(ray.direction);
    return std::isnormal(reach) ? reach : 1;
}

}  // namespace

std::optional<TestCase> RaysMode::test() const {
    if (!findings_ || !findings_->report) return std::nullopt;
    return findings_->report->derivation.test;
}

size_t RaysMode::step() const {
    if (!findings_ || !findings_->report) return 0;
    return state_.step.value_or(findings_->report->derivation.deciding_step());
}

size_t RaysMode::traversal_step() const {
    const size_t count = findings_ ? findings_->traversal.steps.size() : 0;
    return count == 0 ? 0 : std::min(state_.traversal_step.value_or(count), count - 1);
}

Box RaysMode::extent() const {
    Box box;
    if (!state_.held) return box;
    box.extend(state_.held->ray.origin);
    box.extend(state_.held->end());
    return is_finite(box.size()) ? box : Box();
}

void RaysMode::scene_changed(bool reloaded) {
    // These may be the last owners of the old model, which is slow to free.
    if (findings_) viewer_.jobs().discard(findings_->question.picker);
    if (surveys_.coloring()) viewer_.jobs().discard(surveys_.coloring()->paint);
    findings_.reset();
    surveys_ = {};
    leak_job_ = {};
    leak_result_.clear();
    leak_seed_ = 0;
    if (!reloaded) {
        state_.held.reset();
        state_.aiming = true;
    }
    if (!reloaded || (state_.chosen && !can_be_tested(*viewer_.model().scene, *state_.chosen)))
        state_.chosen.reset();
}

void RaysMode::picked() {
    const Stage& model = viewer_.model();
    if (&viewer_.stage() != &model || !model.pick) return;
    if (&viewer_.mode() == this && !state_.aiming) return;
    hold(model.pick->ray);
    state_.chosen.reset();
}

void RaysMode::selection_changed() {
    const Stage& model = viewer_.model();
    if (&viewer_.stage() != &model) return;
    state_.chosen.reset();
    if (!model.selection) return;
    const TriangleId id{model.selection->instance, model.selection->triangle};
    if (can_be_tested(*model.scene, id)) state_.chosen = id;
}

void RaysMode::refresh() {
    const Stage& model = viewer_.model();
    if (!model.picker || !state_.held) return findings_.reset();
    RayFindings::Question question{model.picker,  model.visibility,   state_.held->ray,
                                   state_.chosen, state_.kernel_kind, state_.epsilons};
    if (!findings_ || findings_->question != question) findings_.emplace(std::move(question));
}

void RaysMode::update() {
    refresh();
    if (viewer_.model().picker) surveys_.update(viewer_, state_, findings());
}

const RayFindings& RaysMode::current_findings() {
    refresh();
    if (!state_.held) fail("there is no ray yet: click in the viewport, or paste one");
    if (!findings_) fail("the model is still being prepared");
    return *findings_;
}

const TriangleReport& RaysMode::current_report() {
    const RayFindings& found = current_findings();
    if (!found.report) fail("the model has no triangle to test");
    return *found.report;
}

void RaysMode::hold(const Ray& ray) {
    require_valid(ray);
    state_.held = {ray, natural_reach(viewer_.model(), ray)};
    state_.aiming = false;
    state_.step.reset();
    state_.traversal_step.reset();
    leak_result_.clear();
}

void RaysMode::edit_ray(const std::function<void(Ray&)>& change) {
    const std::optional<HeldRay> before = state_.held;
    const Camera& camera = viewer_.model().camera;
    Ray ray = before ? before->ray : Ray{camera.eye, -camera.axes().back};
    change(ray);
    hold(ray);
    if (before && before->ray.origin == ray.origin && before->ray.direction == ray.direction)
        state_.held = {ray, before->reach};
}

void RaysMode::dragged(const Drag& drag) {
    if (!state_.held) return;
    state_.held = dragged_ray(*state_.held, drag.handle, drag.point);
    leak_result_.clear();
    // Over the mesh, the end slides along the surface that is under the cursor.
    const Stage& model = viewer_.model();
    if (drag.handle != ray_end_handle || !model.picker) return;
    if (const auto hit = model.picker->nearest(drag.ray, model.visibility))
        state_.held = dragged_ray(*state_.held, drag.handle, drag.ray.at(hit->t));
}

void RaysMode::choose(std::optional<TriangleId> id) {
    const Scene& scene = *viewer_.model().scene;
    if (id) test_of(scene, *id, {});  // Throws if there is no such triangle.
    viewer_.model().selection =
        id ? std::optional(triangle_selection(scene, id->instance, id->triangle)) : std::nullopt;
    state_.chosen = id;
}

void RaysMode::show_step(size_t step) {
    bring_near(current_report().derivation.test);
    state_.step = step;
    if (state_.view > RaysView::triangle) state_.view = RaysView::mesh;
}

void RaysMode::bring_near(const TestCase& test) {
    const Camera& camera = viewer_.camera_goal();
    const Box box = bounds(test.triangle);
    const auto pixel = project(camera, box.center());
    const bool in_sight = pixel && glm::clamp(*pixel, dvec2(0), dvec2(camera.size)) == *pixel;
    if (!in_sight || magnitude(box.size()) < camera.height_at(camera.depth_of(box.center())) / 7)
        look("triangle");
}

void RaysMode::advance(int by) {
    const auto moved = [&](size_t from, size_t count) {
        return std::clamp<int64_t>(static_cast<int64_t>(from) + by, 0,
                                   std::max<size_t>(count, 1) - 1);
    };
    if (state_.view == RaysView::tree) {
        const TreeStatistics* statistics = surveys_.statistics();
        state_.depth = moved(state_.depth, (statistics ? statistics->depth : state_.depth) + 1);
    } else if (state_.view == RaysView::traversal) {
        const size_t count = current_findings().traversal.steps.size();
        state_.traversal_step = moved(traversal_step(), count);
    } else {
        const size_t count = current_report().derivation.steps.size();
        show_step(moved(step(), count));
    }
}

void RaysMode::look(std::string_view at) {
    const RayFindings& found = current_findings();
    if (&viewer_.stage() != &viewer_.model()) viewer_.set_mode(name());
    Camera camera = viewer_.camera_goal();
    if (at == "triangle")
        return viewer_.fly_to(step_view(camera, current_report().derivation.test));
    if (at == "box") {
        if (found.traversal.steps.empty()) fail("the ray meets no box");
        const TraversalStep& step = found.traversal.steps[traversal_step()];
        const Box box = transformed(box_to_world(found.question.picker->world(), step), step.box);
        return viewer_.fly_to(Box{box.min - 0.3 * box.size(), box.max + 0.3 * box.size()});
    }

    const HeldRay held = state_.held.value_or(HeldRay{});
    const dvec3 along = unit(held.ray.direction);
    const dvec3 up = up_vector(viewer_.up());
    const bool upright = std::abs(glm::dot(along, up)) >= 0.99;
    const dvec3 level = unit(glm::cross(along, upright ? dvec3(1, 0, 0) : up));
    camera.up = upright && at == "along" ? level : up;
    camera.target = held.end();
    camera.eye = held.ray.origin;
    if (at == "side") {
        // From the origin's end, so that the side of the mesh that the ray meets is in sight.
        const dvec3 back = level - 0.7 * along + 0.3 * (upright ? dvec3(1, 0, 0) : up);
        camera.eye = camera.target + camera.distance() * unit(back);
        Box box = extent();
        box.extend(viewer_.model().scene->bounds);
        if (!camera_fault(camera) && is_finite(box.size())) camera = framing(camera, box);
    }
    viewer_.fly_to(camera);
}

void RaysMode::seek_leak() {
    const Stage& model = viewer_.model();
    if (!model.picker) fail("the model is still being prepared");
    if (state_.kernel().is_exact()) state_.kernel_kind = KernelKind::textbook_float;
    const auto work = [this, picker = model.picker, kernel = state_.kernel(),
                       options = LeakOptions{.seed = leak_seed_++, .visibility = model.visibility}](
                          Progress& progress) -> Jobs::Delivery {
        return [this, kernel, search = find_leak(*picker, kernel, options, progress)] {
            if (search.leak) {
                hold(search.leak->ray);
                choose({});
                state_.view = RaysView::mesh;
                if (&viewer_.mode() == this) look("triangle");
            }
            leak_result_ = leak_sentence(*viewer_.model().scene, kernel, search);
        };
    };
    leak_job_ = viewer_.jobs().start("Looking for a leak", work);
}

std::string RaysMode::hint() const {
    if (viewer_.model().scene->triangle_count() == 0) return {};
    if (state_.view == RaysView::cost) return "Each pixel shows its ray's cost";
    if (state_.view == RaysView::tree) return "← → change the depth";
    if (state_.aiming) return "Click anywhere, on the mesh or off it, to freeze that ray";
    if (state_.view == RaysView::traversal) return "← → step through the traversal";
    if (state_.view == RaysView::triangle) return "Each pixel shows its ray's verdict";
    if (!leak_result_.empty()) return "← → step · L for another leak";
    if (state_.chosen || state_.step) return "← → step · N for a new ray";
    return "Orbit · click a triangle to ask why · N for a new ray";
}

}  // namespace triscope
