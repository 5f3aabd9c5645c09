#pragma once

#include "render/isolation.h"
#include "render/prepared.h"
#include "render/view.h"

// What to draw for a frame: all that is in sight, or a stand-in for it within a budget. Cost is
// counted in triangles, and other work in as many triangles as take the same time.

namespace triscope::render {

/// One chunk, for one or more instances.
struct Draw {
    Chunk* chunk = nullptr;
    uint32_t first = 0, instances = 0;  ///< A range of `Plan::placements`.
    uint32_t count = 0;                 ///< How many of the chunk's primitives, from the first.
    const std::vector<uint16_t>* only = nullptr;  ///< If set, just these of its triangles.
    bool simplified = false;
    bool translucent = false;  ///< Whether this is the second, blended pass over the chunk.

    double cost() const;
};

/// Stands in for instances only a few pixels wide.
struct Dot {
    const PlacedShape* placement = nullptr;
    dvec3 center{0};  ///< A view point.
    float pixels = 1;
};

struct Plan {
    std::vector<const PlacedShape*> placements;
    std::vector<Draw> draws;  ///< Opaque ones, then translucent ones.
    std::vector<Dot> dots;
    double cost = 0;
    double tolerance = 0;  ///< The error allowed, in pixels; 0 if this is the real scene.
};

struct Limits {
    double cost = infinity;
    double tolerance = infinity;  ///< Prevails over the cost.
    double guess = 0;  ///< A tolerance that lately fitted. The search starts just below it.
};

/// The most faithful plan within the limits, as far as the scene has stand-ins. `isolation` is null
/// unless triangles are isolated.
Plan plan_frame(PreparedScene& prepared, const Frame& frame, const View& view, Isolation* isolation,
                Limits limits);

/// Where an instance's indices start in `paint`.
uint64_t first_paint(const PreparedScene& prepared, const PlacedShape& placement,
                     const Paint& paint);

}  // namespace triscope::render
