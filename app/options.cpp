#include "app/options.h"

#include "base/parallel.h"
#include "base/text.h"

namespace triscope {

void add_load_options(CLI::App& app, LoadOptions& options) {
    app.add_option_function<std::string>(
           "--importer", [&](const std::string& name) { options.force_assimp = name == "assimp"; },
           "\"assimp\" sends any file through Assimp")
        ->check(CLI::IsMember({"auto", "assimp"}));
    app.add_option_function<std::vector<std::string>>(
           "--search-path",
           [&](const auto& dirs) { options.search_paths.assign(dirs.begin(), dirs.end()); },
           "Another folder that the model may read buffers, materials and images from")
        ->type_name("DIR")
        ->allow_extra_args(false);
    app.add_option_function<int>("--threads", limit_threads, "Use at most this many threads")
        ->transform(as_decimal)
        ->check(CLI::Range(1, 4096));
}

std::string as_decimal(std::string number) {
    while (number.size() > 1 && number[0] == '0') number.erase(0, 1);
    return number;
}

void add_json_flag(CLI::App& app, bool& json) {
    app.add_flag("--json", json, "Print one JSON object a line");
}

CLI::Option* add_ray_option(CLI::App& app, Ray& ray) {
    const auto store = [&ray](const std::vector<double>& n) {
        ray.origin = {n[0], n[1], n[2]};
        ray.direction = {n[3], n[4], n[5]};
    };
    return add_numbers(app, "--ray", 6, store, "Origin and direction, which is not normalised")
        ->type_name("OX,OY,OZ,DX,DY,DZ");
}

void add_ray_limits(CLI::App& app, Ray& ray) {
    add_numbers(
        app, "--tmin", 1, [&ray](const auto& n) { ray.tmin = n[0]; }, "Least t, inclusive (0)");
    add_numbers(
        app, "--tmax", 1, [&ray](const auto& n) { ray.tmax = n[0]; },
        "Greatest t, inclusive (inf)");
    app.add_flag("--cull-back", ray.cull_back, "Pass through triangles met from behind");
}

CLI::Option* add_numbers(CLI::App& app, const std::string& name, size_t count,
                         const std::function<void(const std::vector<double>&)>& store,
                         const std::string& description) {
    const auto parse = [=](const std::string& text) { store(parse_list(text, count, name)); };
    return app.add_option_function<std::string>(name, parse, description)->type_name("NUMBER");
}

}  // namespace triscope
