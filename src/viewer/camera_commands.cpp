#include "pick/camera_motion.h"
#include "pick/camera_request.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

std::optional<dvec3> surface_at(const Viewer& viewer, const dvec2& pixel) {
    const Stage& stage = viewer.stage();
    if (!stage.picker) return std::nullopt;
    const Ray ray = viewer.ray_at(pixel);
    const auto hit = stage.picker->nearest(ray, stage.visibility);
    return hit ? std::optional(ray.at(hit->t)) : std::nullopt;
}

Box everything(const Viewer& viewer) {
    Box box = viewer.stage().scene->bounds;
    box.extend(viewer.mode().extent());
    return box;
}

void add_motion_commands(Commands& commands, Viewer& viewer) {
    commands.add("orbit", {Param::numbers("right,down", 2)}, "Turn the model, in degrees",
                 [&](const Args& args) {
                     viewer.set_camera(
                         orbited(viewer.stage().camera, glm::radians(args.pair(0)), viewer.up()));
                 });
    commands.add(
        "pan", {Param::numbers("right,down", 2)}, "Slide the model, in pixels",
        [&](const Args& args) { viewer.set_camera(panned(viewer.stage().camera, args.pair(0))); });
    commands.add("zoom", {Param::number("factor", 1e-6, 1e6), Param::numbers("x,y", 2).optional()},
                 "Magnify about a pixel, or else about the pivot", [&](const Args& args) {
                     const Camera& camera = viewer.stage().camera;
                     dvec3 anchor = camera.target;
                     if (args.has(1))
                         anchor = surface_at(viewer, args.pair(1))
                                      .value_or(unproject(camera, args.pair(1), camera.distance()));
                     const Camera moved = zoomed(camera, args.number(0), anchor);
                     // Zooming out stops once everything is less than a pixel.
                     const Box all = everything(viewer);
                     const double size = all.empty() ? 0 : magnitude(all.size());
                     if (args.number(0) < 1 && size > 0 && moved.pixel_length(moved.target) > size)
                         return;
                     viewer.set_camera(moved);
                 });
    commands.add("pivot", {Param::numbers("x,y", 2)}, "Orbit around the surface under a pixel",
                 [&](const Args& args) {
                     if (const auto point = surface_at(viewer, args.pair(0)))
                         viewer.fly_to(with_pivot(viewer.stage().camera, *point));
                 });
    commands.add(
        "look-at", {Param::vector("eye"), Param::vector("target"), Param::vector("up").optional()},
        "Place the camera", [&](const Args& args) {
            Camera camera = viewer.stage().camera;
            const CameraRequest request{
                .eye = args.vector(0),
                .target = args.vector(1),
                .up = args.has(2) ? std::optional(args.vector(2)) : std::nullopt,
                .fov = camera.fov};
            const Camera placed = requested_camera(request, everything(viewer), viewer.up());
            viewer.set_camera(with_orthographic(placed, camera.ortho_height.has_value()));
        });
}

}  // namespace

void add_camera_commands(Commands& commands, Viewer& viewer) {
    commands.begin_group("Camera");
    add_motion_commands(commands, viewer);
    commands.add("frame-all", {}, "Fit everything in the view", [&](const Args&) {
        viewer.fly_to(framing(viewer.camera_goal(), everything(viewer)));
    });
    commands.add("frame", {}, "Fly to the selection", [&](const Args&) {
        if (!viewer.stage().selection) return viewer.run("frame-all");
        viewer.fly_to_selection();
    });
    commands.add(
        "view", {Param::choice({"home", "front", "back", "right", "left", "top", "bottom"})},
        "Look from one side", [&](const Args& args) {
            const Camera& camera = viewer.camera_goal();
            const auto side = args.choice<Side>(0);
            viewer.fly_to(side == Side::home ? home_view(camera, everything(viewer), viewer.up())
                                             : viewed_from(camera, side, viewer.up()));
        });
    commands.add(
        "ortho", {Param::toggle()}, "Orthographic, not perspective", [&](const Args& args) {
            const Camera& camera = viewer.camera_goal();
            viewer.set_camera(
                with_orthographic(camera, args.toggle(0, camera.ortho_height.has_value())));
        });
    commands.add("fov", {Param::number("degrees", 1, 150)}, "The vertical field of view",
                 [&](const Args& args) {
                     Camera camera = viewer.camera_goal();
                     camera.fov = args.number(0);
                     viewer.set_camera(camera);
                 });
    commands.add("up", {Param::choice({"y", "z"})}, "Which axis points up", [&](const Args& args) {
        viewer.display.up = args.choice<UpAxis>(0);
        viewer.run("view home");
    });
    commands.add("copy-camera", {}, "Copy the options that give this camera", [&](const Args&) {
        viewer.copy(camera_arguments(viewer.stage().camera), "the camera options");
    });

    commands.bind("F", "frame");
    commands.bind("Home", "frame-all");
    for (const auto& [key, side] : {std::pair{"1", "front"}, {"3", "right"}, {"7", "top"}})
        commands.bind(key, command("view", side), "Look from the front, right, top");
    for (const auto& [key, side] :
         {std::pair{"Ctrl+1", "back"}, {"Ctrl+3", "left"}, {"Ctrl+7", "bottom"}})
        commands.bind(key, command("view", side), "Look from the back, left, bottom");
    commands.bind("5", "ortho");
}

}  // namespace triscope
