#include "app/camera_options.h"
#include "app/console.h"
#include "app/load_model.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "base/error.h"
#include "pick/pick_once.h"
#include "pick/pick_text.h"
#include "pick/picker.h"

namespace triscope {
namespace {

struct PickArguments {
    std::string file;
    LoadOptions load{.all_images = false};
    Ray ray;
    bool has_ray = false;
    std::optional<dvec2> pixel;
    CameraRequest camera;
    bool all = false;
    bool json = false;
};

int run_pick(const PickArguments& arguments) {
    if (!arguments.has_ray && !arguments.pixel) fail("pick needs --ray or --pixel (see --help)");
    if (arguments.pixel && !is_finite(dvec3(*arguments.pixel, 0))) fail("--pixel is not finite");
    require_valid(arguments.ray);
    const auto scene = std::make_shared<const Scene>(load_model(arguments.file, arguments.load));

    Ray ray = arguments.ray;
    if (arguments.pixel) {
        const Camera camera = requested_camera(arguments.camera, scene->bounds, scene->up);
        const Ray through = pixel_ray(camera, *arguments.pixel, scene->bounds);
        ray.origin = through.origin;
        ray.direction = through.direction;
        if (ray.tmin == 0) ray.tmin = std::min(through.tmin, ray.tmax);
    }
    PickResult result = pick_once(scene, ray, arguments.all);
    result.pixel = arguments.pixel;
    print_line(arguments.json ? pick_json(result) : pick_text(result));
    return status_done;
}

}  // namespace

Action add_pick(CLI::App& app) {
    app.description("Say which triangle a ray hits, and where");
    const auto arguments = std::make_shared<PickArguments>();
    app.add_option("FILE", arguments->file, "The model")->required();
    CLI::Option* ray = add_ray_option(app, arguments->ray);
    const auto store_pixel = [=](const auto& n) { arguments->pixel = dvec2(n[0], n[1]); };
    add_numbers(app, "--pixel", 2, store_pixel,
                "The ray through this point of the camera's picture")
        ->type_name("X,Y")
        ->excludes(ray);
    app.add_flag("--all", arguments->all, "List every hit, by rising t");
    add_ray_limits(app, arguments->ray);
    add_camera_options(app, arguments->camera);
    add_json_flag(app, arguments->json);
    add_load_options(app, arguments->load);
    return [=] {
        arguments->has_ray = ray->count() > 0;
        return run_pick(*arguments);
    };
}

}  // namespace triscope
