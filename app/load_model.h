#pragma once

#include "app/console.h"
#include "io/load.h"

namespace triscope {

/// `load_scene`, with the warnings printed to standard error.
inline Scene load_model(const std::filesystem::path& path, const LoadOptions& options) {
    Scene scene = load_scene(path, options);
    for (const std::string& warning : scene.warnings) print_warning(path.string() + ": " + warning);
    return scene;
}

}  // namespace triscope
