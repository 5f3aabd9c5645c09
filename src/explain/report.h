#pragma once

#include "explain/census.h"
#include "explain/comparison.h"
#include "explain/derivation.h"
#include "explain/traversal.h"

// What `triscope explain` prints and the window copies.

namespace triscope {

/// Where a triangle is in its file, and what the pick made of it.
struct TriangleSource {
    TriangleId id;
    uint32_t face = 0;
    std::optional<uint32_t> line;
    std::string name;  ///< "Triangle 12, face 6, line 40"
    std::string fate;
};

TriangleSource source_of(const Picker& picker, const Traversal& traversal, TriangleId id);

struct TriangleReport {
    Derivation derivation;
    Comparison comparison;
    std::optional<TriangleSource> source;
};

TriangleReport report_triangle(const TestCase& test, const Epsilons& epsilons = {});

struct SceneReport {
    Ray ray;
    Kernel kernel;
    Census census;
    uint64_t unpickable = 0;
    size_t nodes_visited = 0, triangles_tested = 0;
    std::optional<TriangleReport> telling;  ///< Of the `telling_triangle`.
    std::string leak;                       ///< The `leak_sentence`, if a search gave the ray.
};

SceneReport report_scene(const Picker& picker, const Ray& ray, const Kernel& kernel);

/// For people.
std::string report_text(const TriangleReport& report);
std::string report_text(const SceneReport& report);

/// One line each.
std::string report_json(const TriangleReport& report);
std::string report_json(const SceneReport& report);

}  // namespace triscope
