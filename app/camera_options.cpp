#include "app/camera_options.h"

#include "app/options.h"

namespace triscope {

void add_camera_options(CLI::App& app, CameraRequest& request) {
    const std::string group = "Camera (what is left out frames the model)";
    const auto add_vector = [&](const char* name, std::optional<dvec3>& value, const char* help) {
        const auto store = [&value](const auto& n) { value = dvec3(n[0], n[1], n[2]); };
        add_numbers(app, name, 3, store, help)->type_name("X,Y,Z")->group(group);
    };
    const auto add_number = [&](const char* name, std::optional<double>& value, const char* help) {
        const auto store = [&value](const auto& n) { value = n[0]; };
        return add_numbers(app, name, 1, store, help)->group(group);
    };
    add_vector("--eye", request.eye, "Where the camera stands");
    add_vector("--target", request.target, "The point in the middle of the picture");
    add_vector("--up", request.up, "The direction that points up the picture");
    CLI::Option* fov = add_number("--fov", request.fov, "Vertical field of view (35)");
    fov->type_name("DEGREES");
    add_number("--ortho", request.ortho_height, "An orthographic view of this height")
        ->type_name("HEIGHT")
        ->excludes(fov);
    app.add_option_function<std::string>(
           "--size", [&request](const std::string& text) { request.size = parse_size(text); },
           "Size in pixels (1280x800)")
        ->type_name("WxH")
        ->group(group);
}

}  // namespace triscope
