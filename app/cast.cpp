#include "app/console.h"
#include "app/load_model.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "base/error.h"
#include "base/text.h"
#include "pick/cast_file.h"
#include "pick/json.h"

namespace triscope {
namespace {

struct CastArguments {
    std::string file, rays, output;
    LoadOptions load{.all_images = false};
    Ray limits;
    bool json = false;
};

int run_cast(const CastArguments& arguments) {
    // What is cheap to refuse is refused before the model is read.
    require_valid(arguments.limits);
    hit_format_of(arguments.output);
    if (std::error_code missing;
        std::filesystem::equivalent(arguments.rays, arguments.output, missing))
        fail("the output would replace the rays: {}", arguments.output);
    const RayFile rays = open_rays(arguments.rays);

    const Picker picker(std::make_shared<const Scene>(load_model(arguments.file, arguments.load)));
    const size_t hits = cast_to_file(picker, rays, arguments.limits, arguments.output);
    if (arguments.json)
        print_line(json_line({{"rays", rays.count}, {"hits", hits}, {"output", arguments.output}}));
    else
        print_line(fmt::format("{} of {} hit; wrote {}", with_commas(hits),
                               counted(rays.count, "ray"), printable(arguments.output)));
    return status_done;
}

}  // namespace

Action add_cast(CLI::App& app) {
    app.description("Cast a file of rays, and write a row for each");
    const auto arguments = std::make_shared<CastArguments>();
    app.add_option("FILE", arguments->file, "The model")->required();
    app.add_option("--rays", arguments->rays, "CSV or .npy, with an origin and a direction a row")
        ->type_name("IN")
        ->required();
    app.add_option("--output", arguments->output, "A .csv or .npy file")
        ->type_name("OUT")
        ->required();
    add_ray_limits(app, arguments->limits);
    add_json_flag(app, arguments->json);
    add_load_options(app, arguments->load);
    return [=] { return run_cast(*arguments); };
}

}  // namespace triscope
