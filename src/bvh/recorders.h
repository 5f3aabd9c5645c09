#pragma once

#include <map>

#include "bvh/search.h"

// What watches a traversal. One is made for each tree that a ray enters, and all share a `Log`.
// `entry` is the s where the ray enters a box.

namespace triscope {

/// Sees nothing, and costs nothing.
struct NoRecorder {
    struct Log {};
    static constexpr bool records = false;

    NoRecorder() = default;
    NoRecorder(Log& /*log*/, const Site& /*site*/, const LocalRay& /*ray*/) {}

    /// The children of `node` were tested; `met` has a bit for each that the ray meets.
    void opened(NodeRef /*node*/, uint32_t /*met*/) {}
    void entered(NodeRef /*ref*/, float /*entry*/) {}
    void dropped(NodeRef /*ref*/, float /*entry*/) {}
    /// `best` is the hit on that triangle, if it is the nearest so far.
    void tested(NodeRef /*leaf*/, uint32_t /*lane*/, const Hit* /*best*/) {}
};

/// Counts the steps.
class CostRecorder : public NoRecorder {
public:
    using Log = TraversalCost;
    static constexpr bool records = true;

    CostRecorder(Log& cost, const Site& /*site*/, const LocalRay& /*ray*/) : cost_(cost) {}

    void entered(NodeRef /*ref*/, float /*entry*/) { ++cost_.nodes_visited; }
    void tested(NodeRef /*leaf*/, uint32_t /*lane*/, const Hit* /*best*/) {
        ++cost_.triangles_tested;
    }

private:
    Log& cost_;
};

/// Writes the steps down.
class StepRecorder {
public:
    using Log = std::vector<TraversalStep>;
    static constexpr bool records = true;

    StepRecorder(Log& steps, const Site& site, const LocalRay& ray);

    void opened(NodeRef node, uint32_t met);
    void entered(NodeRef ref, float entry);
    void dropped(NodeRef ref, float entry);
    void tested(NodeRef leaf, uint32_t lane, const Hit* best);

private:
    TraversalStep& add(TraversalStep::Kind kind, NodeRef ref);

    Log& steps_;
    const Site& site_;
    const LocalRay& ray_;
    std::map<uint32_t, Box> boxes_;
};

}  // namespace triscope
