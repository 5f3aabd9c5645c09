#include "app/console.h"
#include "app/load_model.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "base/error.h"
#include "explain/case_export.h"
#include "explain/leak.h"
#include "explain/ray_text.h"
#include "explain/report.h"
#include "pick/json.h"

namespace triscope {
namespace {

struct ExplainOptions {
    std::string file;
    LoadOptions load{.all_images = false};
    std::optional<Triangle> corners;
    bool mirrored = false;
    std::optional<uint32_t> triangle;
    uint32_t instance = 0;
    Ray ray;
    bool has_ray = false;
    Kernel kernel;
    bool find_leak = false;
    bool json = false;
    bool cpp = false;
};

void print_triangle_report(const ExplainOptions& options, const TriangleReport& report) {
    if (options.cpp) return print_line(case_cpp_test(report.derivation.test));
    print_line(options.json ? report_json(report) : report_text(report));
}

void explain_file(const ExplainOptions& options) {
    const auto scene = std::make_shared<const Scene>(load_model(options.file, options.load));
    const Picker picker(scene);

    if (options.triangle) {
        const TriangleId id{options.instance, *options.triangle};
        TriangleReport report = report_triangle(test_of(*scene, id, options.ray, options.kernel),
                                                same_epsilons(options.kernel.epsilon));
        report.source = source_of(picker, record_traversal(picker, options.ray), id);
        return print_triangle_report(options, report);
    }

    Ray ray = options.ray;
    std::string leak;
    if (options.find_leak) {
        const LeakSearch search = find_leak(picker, options.kernel);
        leak = leak_sentence(*scene, options.kernel, search);
        if (!search.leak)
            return print_line(options.json ? json_line({{"ray", nullptr}, {"leak", leak}}) : leak);
        ray = search.leak->ray;
    }
    SceneReport report = report_scene(picker, ray, options.kernel);
    report.leak = leak;
    if (!options.cpp) return print_line(options.json ? report_json(report) : report_text(report));
    if (!report.telling) fail("the model has no triangle to test");
    print_triangle_report(options, *report.telling);
}

int run_explain(ExplainOptions& options) {
    if (options.file.empty() && !options.corners) fail("explain needs a FILE or --corners");
    if (!options.has_ray && !options.find_leak) fail("explain needs --ray");
    require_valid(options.ray);
    if (options.kernel.epsilon > 0 && !options.kernel.has_epsilon()) {
        print_warning(fmt::format("the {} kernel has no epsilon; use --kernel float or double",
                                  name(options.kernel.kind)));
        options.kernel.epsilon = 0;
    }

    if (options.corners) {
        if (!is_finite(*options.corners)) fail("--corners: every coordinate must be finite");
        const TestCase test{options.ray, *options.corners, options.mirrored, options.kernel};
        print_triangle_report(options, report_triangle(test, same_epsilons(test.kernel.epsilon)));
    } else {
        explain_file(options);
    }
    return status_done;
}

}  // namespace

Action add_explain(CLI::App& app) {
    app.description("Show why a ray hits or misses a triangle, or every triangle of a file");
    const auto shared = std::make_shared<ExplainOptions>();
    ExplainOptions& o = *shared;

    CLI::Option* file = app.add_option("FILE", o.file, "The model");
    CLI::Option* triangle =
        app.add_option("--triangle", o.triangle, "Explain this triangle, counted from 0")
            ->transform(as_decimal)
            ->needs(file);
    app.add_option("--instance", o.instance, "The instance that --triangle is of (0)")
        ->transform(as_decimal)
        ->needs(triangle);
    const auto store_corners = [&o](const std::vector<double>& n) {
        o.corners = {dvec3(n[0], n[1], n[2]), dvec3(n[3], n[4], n[5]), dvec3(n[6], n[7], n[8])};
    };
    CLI::Option* corners =
        add_numbers(app, "--corners", 9, store_corners, "A triangle, in place of FILE")
            ->type_name("X0,Y0,Z0,...,Z2")
            ->excludes(file);
    app.add_flag("--mirrored", o.mirrored, "The corners run clockwise as seen from the front")
        ->needs(corners);

    CLI::Option* ray = add_ray_option(app, o.ray);
    CLI::Option* pasted =
        app.add_option_function<std::string>(
               "--ray-text", [&o](const std::string& text) { o.ray = parse_ray(text); },
               "The ray as another program printed it")
            ->excludes(ray);
    add_ray_limits(app, o.ray);
    app.add_option_function<std::string>(
           "--kernel", [&o](const std::string& text) { o.kernel.kind = kernel_named(text); },
           "The test to run (exact)")
        ->type_name("exact|float|double|woop");
    add_numbers(
        app, "--epsilon", 1, [&o](const auto& n) { o.kernel.epsilon = checked_epsilon(n[0]); },
        "The float and double kernels reject |det| below this (0)");
    app.add_flag("--find-leak", o.find_leak, "Search for a ray that --kernel loses, and explain it")
        ->needs(file)
        ->excludes(ray, pasted, triangle, "--tmin", "--tmax", "--cull-back");
    add_json_flag(app, o.json);
    app.add_flag("--cpp", o.cpp, "Print the case as a C++ test with exact literals")
        ->excludes("--json");
    add_load_options(app, o.load);

    return [shared, ray, pasted] {
        shared->has_ray = ray->count() + pasted->count() > 0;
        return run_explain(*shared);
    };
}

}  // namespace triscope
