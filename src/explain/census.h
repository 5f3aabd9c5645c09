#pragma once

#include "explain/outcome.h"
#include "explain/scene_triangles.h"
#include "pick/picker.h"

// One ray against every triangle of a scene.

namespace triscope {

struct CensusOptions {
    Kernel kernel;
    Visibility visibility;
    /// If set, only these are tested and the rest are `skipped`.
    const std::vector<TriangleId>* only = nullptr;
    bool keep_outcomes = false;  ///< Whether to fill `Census::outcomes`.
};

struct Census {
    OutcomeCounts counts;
    std::optional<Hit> nearest;  ///< What the kernel would pick.
    Buffer<uint8_t> outcomes;    ///< An Outcome for each `triangle_number`.
};

/// Throws Error if more than `census_limit` triangles would be tested, and Cancelled.
Census take_census(const Scene& scene, const Ray& ray, const CensusOptions& options = {},
                   Progress& progress = Progress::unwatched());

/// How many triangles that have an area fail |det| ≥ epsilon for every ray whose direction has
/// the given length. Head on, |det| is at its greatest: that length times twice the area.
uint64_t count_unpickable(const Scene& scene, double epsilon, double direction_length,
                          Progress& progress = Progress::unwatched());

}  // namespace triscope
