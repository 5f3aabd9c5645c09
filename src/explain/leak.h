#pragma once

#include "explain/scene_triangles.h"
#include "pick/picker.h"

namespace triscope {

/// A ray that passes through the surface, clear of its rim, where a kernel hits nothing.
struct Leak {
    Ray ray;
    Hit hit;                 ///< What the exact kernel picks.
    bool at_vertex = false;  ///< Whether it was aimed at a vertex rather than an edge.
};

struct LeakSearch {
    std::optional<Leak> leak;
    uint64_t rays_tried = 0;
};

struct LeakOptions {
    uint64_t seed = 0;  ///< Another seed finds another leak.
    uint64_t most_rays = 100'000;
    Visibility visibility;
};

/// Aims rays at edges and vertices until `kernel` loses one. For a kernel in float the ray is made
/// of floats wherever floats can aim it. Throws Cancelled.
LeakSearch find_leak(const Picker& picker, const Kernel& kernel, const LeakOptions& options = {},
                     Progress& progress = Progress::unwatched());

/// One sentence on what the search found.
std::string leak_sentence(const Scene& scene, const Kernel& kernel, const LeakSearch& search);

}  // namespace triscope
