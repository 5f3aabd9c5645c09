#pragma once

#include <CLI/CLI.hpp>
#include <functional>

// Each `add_` function declares one subcommand's options and returns what runs it.

namespace triscope {

/// Exit statuses.
constexpr int status_done = 0;
constexpr int status_defects = 1;
constexpr int status_failed = 2;

/// Runs after parsing and returns the exit status. May throw Error.
using Action = std::function<int()>;

Action add_window(CLI::App& app);
Action add_commands(CLI::App& app);
Action add_info(CLI::App& app);
Action add_pick(CLI::App& app);
Action add_cast(CLI::App& app);
Action add_lessons(CLI::App& app);
Action add_check(CLI::App& app);
Action add_render(CLI::App& app);
Action add_explain(CLI::App& app);

}  // namespace triscope
