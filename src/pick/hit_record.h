#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bvh/cast.h"

namespace triscope {

/// A value at a triangle's corners, and at the hit between them.
template <class Value>
struct Interpolated {
    std::array<Value, 3> corners{};
    Value value{};
};

/// Another triangle met at the same point of a shared edge or vertex.
struct Tie {
    uint32_t instance = 0, face = 0, triangle = 0;
};

/// All that the window and the command line say about a hit.
struct HitRecord : Hit {
    dvec3 point{0};
    std::string node;
    uint32_t mesh = 0;
    uint32_t face = 0;
    std::array<uint32_t, 3> vertices{};
    Triangle positions{};        ///< As stored.
    Triangle world_positions{};  ///< As tested.
    dvec3 geometric_normal{0};   ///< Unit, in the world, towards the front.
    /// In the world. `value` is the weighted sum of `corners`, made unit.
    Interpolated<dvec3> normal;
    bool normal_from_file = false;
    std::optional<Interpolated<dvec2>> uv;
    std::optional<Interpolated<dvec4>> color;
    std::optional<uint32_t> line;
    std::vector<Tie> ties;

    /// "interior", "edge" or "vertex".
    std::string_view on() const { return std::array{"interior", "edge", "vertex"}[zero_weights()]; }
};

/// A ray and what it hit, by rising t.
struct PickResult {
    Ray ray;
    std::vector<HitRecord> hits;
    std::optional<dvec2> pixel;  ///< Where the ray came from, if from the screen.
};

}  // namespace triscope
