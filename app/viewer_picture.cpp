#include "app/viewer_picture.h"

#include "app/options.h"
#include "base/text.h"
#include "pick/picker.h"
#include "render/headless.h"
#include "ui/painter.h"
#include "viewer/script.h"

namespace triscope {
namespace {

void start_on(Viewer& viewer, const Frame& plain) {
    viewer.viewport = plain.camera.size;
    viewer.show(plain.scene);
    viewer.settle();
    viewer.display = plain.display;
    viewer.model().visibility = plain.visibility;
    viewer.set_camera(plain.camera);
}

void carry_out(Viewer& viewer, const ViewerRequest& request, const CameraRequest& camera) {
    const auto run = [&](const std::string& line) {
        viewer.run(line);
        viewer.settle();
    };
    if (!request.lesson.empty()) {
        run(command("lesson", request.lesson));
        run(command("lesson-step", request.step));
        if (request.answered) run("answer-show");
    }
    if (request.has_ray) {
        const Ray& ray = request.ray;
        run("mode rays");
        run(fmt::format("ray {},{}", exact_text(ray.origin, ","), exact_text(ray.direction, ",")));
        run(fmt::format("ray-tmin {}", ray.tmin));
        run(fmt::format("ray-tmax {}", ray.tmax));
        if (viewer.display.cull_back) run("ray-cull on");
        run(command("ray-view", request.view));
        run("ray-legend on");
    }
    if (camera != CameraRequest{.size = camera.size}) {
        viewer.set_camera(requested_camera(camera, viewer.stage().scene->bounds, viewer.up()));
    }
    for (const std::string& line : request.commands) run(line);
    if (!request.script.empty()) Script(request.script, viewer.commands()).run(viewer);
    viewer.settle();
}

}  // namespace

void add_viewer_options(CLI::App& app, ViewerRequest& request) {
    const std::string usual_group = app.option_defaults()->get_group();
    app.option_defaults()->group("Views of the window, with their marks and labels");
    CLI::Option* lesson =
        app.add_option("--lesson", request.lesson, "Draw a lesson, by its name or file")
            ->type_name("NAME")
            ->excludes("FILE");
    app.add_option("--step", request.step, "Which step of the lesson (1)")
        ->transform(as_decimal)
        ->type_name("N")
        ->needs(lesson);
    app.add_flag("--answered", request.answered, "Draw the step as it is after its answer")
        ->needs(lesson);

    CLI::Option* ray = add_ray_option(app, request.ray)
                           ->description("Draw Rays mode for this ray")
                           ->each([&request](const std::string&) { request.has_ray = true; })
                           ->excludes(lesson);
    add_numbers(
        app, "--tmin", 1, [&request](const auto& n) { request.ray.tmin = n[0]; }, "Its least t (0)")
        ->needs(ray);
    add_numbers(
        app, "--tmax", 1, [&request](const auto& n) { request.ray.tmax = n[0]; },
        "Its greatest t (inf)")
        ->needs(ray);
    app.add_option("--view", request.view, "mesh, triangle, traversal, tree or cost (mesh)")
        ->type_name("NAME")
        ->needs(ray);

    app.add_option("--command", request.commands, "Run one of `triscope commands`; may be repeated")
        ->allow_extra_args(false);
    app.add_option("--script", request.script, "Then run the commands in this file")
        ->type_name("FILE");
    app.option_defaults()->group(usual_group);
}

Image viewer_picture(const ViewerRequest& request, const CameraRequest& camera,
                     const std::function<Frame()>& plain_frame) {
    if (request.has_ray) require_valid(request.ray);
    Drawing marks;
    Display display;
    Image image = headless_picture([&] {
        Viewer viewer;
        start_on(viewer, plain_frame());
        carry_out(viewer, request, camera);

        // Type and lines keep their share of the picture at any size.
        const double scale = std::max(std::min(viewer.viewport.x, viewer.viewport.y) / 560.0, 0.5);
        marks = viewer.overlay(viewer.stage().camera, scale).drawing();
        display = viewer.display;
        return viewer.frame(viewer.stage().camera, scale);
    });
    if (display.shading != Shading::triangle_id)
        paint_on_image(image, marks, palette_for(display.dark));
    return image;
}

}  // namespace triscope
