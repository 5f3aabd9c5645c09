#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/progress.h"
#include "scene/scene.h"

namespace triscope {

struct LoadOptions {
    bool force_assimp = false;
    std::vector<std::filesystem::path> search_paths;  ///< More folders the model may read from.
    bool all_images = true;    ///< If false, only images that cut holes in a surface are decoded.
    bool keep_source = false;  ///< Whether to fill `Scene::source`.
};

/// Reads a model file into a finished scene. Throws Error, or Cancelled.
Scene load_scene(const std::filesystem::path& path, const LoadOptions& options = {},
                 Progress& progress = Progress::unwatched());

/// The extensions of the formats that can be read, in lower case and without the dot.
std::vector<std::string> supported_extensions();

}  // namespace triscope
