#include "base/error.h"
#include "pick/camera_motion.h"
#include "viewer/viewer.h"

// The members of Viewer that move the camera.

namespace triscope {
namespace {

constexpr double flight_seconds = 0.3;

Camera usable_camera(Camera camera, const Stage& stage, const glm::ivec2& viewport) {
    camera.size = viewport;
    if (const char* fault = camera_fault(camera)) fail("{}", fault);
    return clear_of(camera, stage.scene->bounds);
}

}  // namespace

void Viewer::set_camera(const Camera& camera) {
    stage().camera = usable_camera(camera, stage(), viewport);
    flight_.reset();
}

void Viewer::fly_to(const Camera& camera) {
    if (!host_.wake) return set_camera(camera);
    flight_ = {stage().camera, usable_camera(camera, stage(), viewport), now()};
}

void Viewer::advance_flight() {
    if (!flight_) return;
    const double fraction = (now() - flight_->start) / flight_seconds;
    Camera& camera = stage().camera;
    camera = fraction < 1 ? between(flight_->from, flight_->to, glm::smoothstep(0.0, 1.0, fraction))
                          : flight_->to;
    camera.size = viewport;
    if (fraction >= 1) flight_.reset();
}

void Viewer::fly_to(const Box& box, const std::optional<dvec3>& facing) {
    if (box.empty() || !is_finite(box.size())) return;
    Camera camera = camera_goal();
    const dvec3 side = unit(facing.value_or(dvec3(0)));
    if (side != dvec3(0) && glm::dot(side, camera.axes().back) < 0.5) {
        // A little off the normal, so that marks along it can be seen.
        camera.up = up_vector(up());
        if (std::abs(glm::dot(side, camera.up)) > 0.9) camera.up = camera_goal().axes().right;
        const dvec3 back = unit(side + 0.25 * glm::cross(camera.up, side));
        camera.eye = camera.target + camera.distance() * back;
        if (std::abs(glm::dot(back, up_vector(up()))) < 0.99) camera.up = up_vector(up());
        if (camera_fault(camera)) camera = camera_goal();
    }
    const Box& bounds = stage().scene->bounds;
    const double reach =
        box.size() == dvec3(0) && !bounds.empty() ? magnitude(bounds.size()) / 40 : 0;
    fly_to(framing(camera, {box.min - reach, box.max + reach}));
}

void Viewer::fly_to_selection() {
    const Stage& shown = stage();
    if (!shown.selection) return;
    const Selection& selection = *shown.selection;
    Box box;
    for (const dvec3& point : selection_points(*shown.scene, selection)) box.extend(point);
    if (box.empty()) return;

    std::optional<dvec3> facing;
    if (selection.triangle != no_id && !selection.hit) {
        if (const auto t = shown.scene->world_triangle(selection.instance, selection.triangle)) {
            const bool mirrored = is_mirror(shown.scene->instances[selection.instance].to_world);
            facing = glm::cross(unit((*t)[1] - (*t)[0]), unit((*t)[2] - (*t)[0])) *
                     (mirrored ? -1.0 : 1.0);
        }
    }
    // Room for the neighbours, but no more than the whole scene needs.
    const double size = magnitude(box.size());
    const double whole = magnitude(shown.scene->bounds.size());
    const double margin = std::max(std::min(0.6 * size, (whole - size) / 4), 0.0);
    fly_to(Box{box.min - margin, box.max + margin}, facing);
}

void Viewer::fit_cameras_to_viewport() {
    if (!shows_model()) stage().camera.size = viewport;
    Camera& camera = model_.camera;
    if (camera.size == viewport) return;
    // A view that nobody has moved stays framed as the viewport changes shape.
    const bool at_home = camera == home_view(camera, model_.scene->bounds, display.up);
    camera.size = viewport;
    if (at_home) camera = home_view(camera, model_.scene->bounds, display.up);
}

}  // namespace triscope
