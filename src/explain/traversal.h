#pragma once

#include "explain/scene_triangles.h"
#include "pick/picker.h"

// The picker's own way through its trees for one ray, and what that meant for each triangle.

namespace triscope {

struct Traversal {
    Ray ray;
    std::vector<TraversalStep> steps;
    std::optional<Hit> hit;          ///< The pick.
    std::vector<TriangleId> tested;  ///< Sorted.
    size_t nodes_visited = 0;        ///< Leaves too.

    bool reached(TriangleId id) const {
        return std::binary_search(tested.begin(), tested.end(), id);
    }
};

/// Throws Error if the ray has a `ray_fault`.
Traversal record_traversal(const Picker& picker, const Ray& ray, const Visibility& visibility = {});

/// From the coordinates of a step's box to the world.
dmat4 box_to_world(const World& world, const TraversalStep& step);

/// "node 12", "leaf of 4 triangles", "instance 3"
std::string node_name(const World& world, const TraversalStep& step);

/// One line on what happened in a step.
std::string step_text(const Picker& picker, const Traversal& traversal, size_t step);

/// A line of the list of steps: one step, or all the children of a node that were skipped.
struct StepRun {
    size_t first = 0, last = 0;
};

std::vector<StepRun> step_runs(const Traversal& traversal);

std::string run_text(const Picker& picker, const Traversal& traversal, StepRun run);

/// The step at which the box that holds a triangle was passed over. Nothing if it was reached, or
/// if the ray passed by its whole mesh.
std::optional<size_t> cutting_step(const Picker& picker, const Traversal& traversal, TriangleId id);

/// One sentence on what the pick made of a triangle: that it won, lost to a nearer hit, was
/// tested, or was skipped by the BVH and why.
std::string fate_sentence(const Picker& picker, const Traversal& traversal, TriangleId id);

/// The triangle that best explains the pick: the hit; else one that only the ray's limits or
/// culling kept it from; else the closest of those tested; else one that it passes by.
std::optional<TriangleId> telling_triangle(const Picker& picker, const Traversal& traversal,
                                           const Visibility& visibility = {});

}  // namespace triscope
