#include <map>

#include "app/console.h"
#include "app/subcommands.h"
#include "base/os/signals.h"

namespace triscope {
namespace {

int run(int argc, char** argv) {
    CLI::App app("A mesh viewer with an exact, explainable triangle picker.", "triscope");
    app.set_version_flag("--version", "triscope " TRISCOPE_VERSION);
    app.require_subcommand(0, 1);

    std::map<const CLI::App*, Action> actions;
    const auto add = [&](const char* name, Action (*declare)(CLI::App&)) {
        CLI::App* subcommand = app.add_subcommand(name);
        actions[subcommand] = declare(*subcommand);
    };

    add("info", add_info);
    add("pick", add_pick);
    add("cast", add_cast);
    add("lessons", add_lessons);
    add("check", add_check);
    add("render", add_render);
    add("explain", add_explain);
    add("commands", add_commands);
    actions[&app] = add_window(app);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        // A mistyped subcommand is taken for the window's file, and the blame falls on what
        // follows.
        const bool mistyped = app.get_subcommands().empty() && argc > 2 && argv[1][0] != '-' &&
                              !CLI::ExistingPath(argv[1]).empty();
        print_error((mistyped ? std::string(argv[1]) + " is neither a subcommand nor a file"
                              : error.what()) +
                    " (see --help)");
        return status_failed;
    }
    const auto chosen = app.get_subcommands();
    return actions.at(chosen.empty() ? &app : chosen.front())();
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) {
    triscope::report_write_failures();
    return triscope::reporting_errors([&] { return triscope::run(argc, argv); });
}
