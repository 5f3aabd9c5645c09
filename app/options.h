#pragma once

#include <CLI/CLI.hpp>

#include "geometry/ray.h"
#include "io/load.h"

// Options that several subcommands share. Each writes to its argument while parsing.

namespace triscope {

/// --importer, --search-path and --threads.
void add_load_options(CLI::App& app, LoadOptions& options);

/// Transforms a whole number so that "010" is ten, and not the octal that CLI11 would read.
std::string as_decimal(std::string number);

void add_json_flag(CLI::App& app, bool& json);

/// --ray. Check the result with `ray_fault` once all options are in.
CLI::Option* add_ray_option(CLI::App& app, Ray& ray);

/// --tmin, --tmax and --cull-back.
void add_ray_limits(CLI::App& app, Ray& ray);

/// An option whose value is `count` numbers separated by commas.
CLI::Option* add_numbers(CLI::App& app, const std::string& name, size_t count,
                         const std::function<void(const std::vector<double>&)>& store,
                         const std::string& description);

}  // namespace triscope
