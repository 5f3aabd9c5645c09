#include "check/check.h"

#include <memory>

#include "app/load_model.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "check/report_text.h"

namespace triscope {
namespace {

struct CheckArguments {
    std::vector<std::string> files;
    LoadOptions load{.all_images = false};
    Weld weld;
    std::string fail_on = "error";
    std::optional<size_t> max_findings;
    bool json = false;
};

/// Checks one file, sets `text` to its report and returns its exit status.
int check_file(const std::string& file, const CheckArguments& arguments, std::string& text) {
    const Scene scene = load_model(file, arguments.load);
    const size_t max_findings = arguments.max_findings.value_or(arguments.json ? 1000 : 10);
    const Report report = check_scene(scene, {arguments.weld, max_findings});
    text = arguments.json ? report_json(scene, report) : report_text(scene, report, max_findings);
    const bool failed = (arguments.fail_on != "never" && report.count(Severity::error) > 0) ||
                        (arguments.fail_on == "warning" && report.count(Severity::warning) > 0);
    return failed ? status_defects : status_done;
}

}  // namespace

Action add_check(CLI::App& app) {
    const auto arguments = std::make_shared<CheckArguments>();
    app.description("Find and count the defects of model files");
    app.add_option("FILE", arguments->files, "Model files")->required();
    app.add_option("--fail-on", arguments->fail_on,
                   "The least severity that makes the exit status 1 (error)")
        ->check(CLI::IsMember({"error", "warning", "never"}));
    app.add_option_function<std::string>(
           "--weld", [arguments](const std::string& text) { arguments->weld = parse_weld(text); },
           "Vertices are one at the same position (exact, the default), with the same id (index), "
           "or within a distance")
        ->type_name("exact|index|DISTANCE");
    app.add_option_function<int64_t>(
           "--max-findings", [arguments](int64_t count) { arguments->max_findings = count; },
           "How many findings of each kind to list (10; 1000 with --json). Counts are always whole")
        ->transform(as_decimal)
        ->check(CLI::Range(int64_t{0}, int64_t{no_id}));
    add_load_options(app, arguments->load);
    add_json_flag(app, arguments->json);

    return [arguments] {
        int status = status_done;
        const char* separator = "";
        for (const std::string& file : arguments->files) {
            std::string text;
            status = std::max(status,
                              reporting_errors([&] { return check_file(file, *arguments, text); }));
            if (text.empty()) continue;
            print_line(separator + text);
            separator = arguments->json ? "" : "\n";
        }
        return status;
    };
}

}  // namespace triscope
