#include <algorithm>
#include <map>
#include <span>
#include <sstream>

#include "app/console.h"
#include "app/subcommands.h"
#include "base/os/memory_limit.h"
#include "base/os/signals.h"

namespace triscope {
namespace {

/// Moves the subcommand to the front, so that the options before it are its own. Left there, they
/// would go to the window, which does not open.
void put_subcommand_first(const CLI::App& app, std::span<char*> words) {
    for (size_t i = 0; i < words.size() && std::string_view(words[i]) != "--"; ++i) {
        const std::string word = words[i];
        const auto is_named = [&](const CLI::App* command) { return command->check_name(word); };
        if (!app.get_subcommands(is_named).empty()) {
            std::rotate(words.begin(), words.begin() + i, words.begin() + i + 1);
            return;
        }
        const CLI::Option* option =
            word.starts_with("--") ? app.get_option_no_throw(word) : nullptr;
        if (option && option->get_items_expected_min() > 0) ++i;  // As in `--script check`.
    }
}

/// CLI11 throws to ask for the help or the version.
int print_help(const CLI::App& app, const CLI::ParseError& request) {
    std::ostringstream stream;
    app.exit(request, stream);
    const std::string text = stream.str();
    print_line(std::string_view(text).substr(0, text.find_last_not_of('\n') + 1));
    return status_done;
}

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

    if (argc > 1) put_subcommand_first(app, {argv + 1, argv + argc});
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return print_help(app, error);
        // A mistyped subcommand is taken for the window's file, so CLI11 blames what follows.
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
    triscope::adapt_to_memory_limit();
    triscope::report_write_failures();
    triscope::report_fatal_failures(triscope::error_prefix, triscope::status_failed);
    return triscope::reporting_errors([&] { return triscope::run(argc, argv); });
}
