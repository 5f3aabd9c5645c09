#include "app/camera_options.h"
#include "app/load_model.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "app/viewer_picture.h"
#include "base/error.h"
#include "base/os/heap.h"
#include "base/text.h"
#include "render/headless.h"
#include "render/png.h"
#include "scene/sample.h"

namespace triscope {
namespace {

struct RenderOptions {
    std::string file, output;
    LoadOptions load;
    CameraRequest camera;
    ViewerRequest viewer;
    Display display{.grid = false};
    std::optional<dvec4> section;
};

void add_display_options(CLI::App& app, RenderOptions& options) {
    Display& display = options.display;
    const std::map<std::string, Shading> modes{
        {"shaded", Shading::smooth},           {"flat", Shading::flat},
        {"normals", Shading::normals},         {"uv-checker", Shading::uv_checker},
        {"barycentric", Shading::barycentric}, {"triangle-id", Shading::triangle_id}};
    app.add_option_function<std::string>(
           "--mode",
           [modes, &display](const std::string& name) { display.shading = modes.at(name); },
           "How surfaces are coloured (shaded)")
        ->check(CLI::IsMember(modes));
    app.add_flag("--edges", display.edges, "Draw the edges of faces");
    app.add_flag("--grid", display.grid, "Draw the ground grid");
    app.add_flag("--cull-back", display.cull_back, "Leave out back faces");
    app.add_flag("!--no-tint", display.tint_back_faces, "Colour back faces as front faces are");
    app.add_flag("!--no-textures", display.textures, "Leave out textures");
    app.add_flag("!--light", display.dark, "Use a light background");
    const auto store_section = [&options](const std::vector<double>& n) {
        options.section = {n[0], n[1], n[2], n[3]};
        if (unit(*options.section) == dvec3(0) || !std::isfinite(n[3])) {
            fail("--section needs finite numbers, and A, B or C other than zero");
        }
    };
    add_numbers(app, "--section", 4, store_section, "Cut away where Ax + By + Cz + D > 0")
        ->type_name("A,B,C,D");
}

std::shared_ptr<const Scene> scene_to_render(const RenderOptions& options) {
    auto scene = std::make_shared<const Scene>(
        options.file.empty() ? sample_scene() : load_model(options.file, options.load));
    if (options.display.shading == Shading::triangle_id && scene->triangle_count() >= 1 << 24) {
        fail("24-bit pixels cannot number {}", counted(scene->triangle_count(), "triangle"));
    }
    return scene;
}

Frame plain_frame(const RenderOptions& options) {
    Frame frame{.scene = scene_to_render(options), .display = options.display};
    frame.display.up = frame.scene->up;
    frame.camera = requested_camera(options.camera, frame.scene->bounds, frame.scene->up);
    frame.visibility.section = options.section;
    return frame;
}

int run_render(const RenderOptions& options) {
    warm_heap();
    const auto plain = [&] { return plain_frame(options); };
    write_png(options.output, options.viewer.empty()
                                  ? headless_picture(plain)
                                  : viewer_picture(options.viewer, options.camera, plain));
    return status_done;
}

}  // namespace

Action add_render(CLI::App& app) {
    app.description("Draw a model to a PNG file; needs no display");
    const auto options = std::make_shared<RenderOptions>();
    app.add_option("FILE", options->file, "The model (the built-in sample)");
    app.add_option("-o,--output", options->output, "The picture to write")
        ->type_name("PNG")
        ->required()
        ->check([](const std::string& path) {
            // So that a slip of the arguments cannot overwrite a model.
            const std::string extension =
                lowercase(std::filesystem::path(path).extension().string());
            return extension.empty() || extension == ".png" ? "" : "the name must end in .png";
        });
    add_display_options(app, *options);
    add_camera_options(app, options->camera);
    add_load_options(app, options->load);
    add_viewer_options(app, options->viewer);
    return [options] { return run_render(*options); };
}

}  // namespace triscope
