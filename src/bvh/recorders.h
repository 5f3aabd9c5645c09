#pragma once

#include <map>

#include "bvh/search.h"

namespace triscope {

/// Counts a traversal's steps.
struct CostRecorder : NoRecorder {
    TraversalCost cost;

    void entered(const Walk& /*walk*/, uint32_t /*instance*/) { ++cost.nodes_visited; }
    void tested(const Walk& /*walk*/, uint32_t /*instance*/, NodeRef /*leaf*/, uint32_t /*lane*/) {
        ++cost.triangles_tested;
    }
};

/// Writes down a traversal as TraversalSteps. `instance` is `no_id` for the top tree.
class StepRecorder {
public:
    explicit StepRecorder(std::vector<TraversalStep>& steps) : steps_(steps) {}

    /// The children of `node` were tested; `met` has a bit for each that the ray meets.
    void opened(const Walk& walk, uint32_t instance, NodeRef node, uint32_t met) {
        for (const TreeChild& child : walk.tree->children(node)) {
            boxes_[{instance, child.ref.bits}] = child.box;
            if ((met & 1) == 0) add(TraversalStep::Kind::miss, walk, instance, child.ref);
            met >>= 1;
        }
    }

    /// The top of the walk's stack is visited.
    void entered(const Walk& walk, uint32_t instance) {
        add(TraversalStep::Kind::enter, walk, instance, walk.top()).t =
            walk.ray.t_at(walk.entries[walk.size - 1]);
    }

    void dropped(const Walk& walk, uint32_t instance, uint32_t slot) {
        add(TraversalStep::Kind::too_far, walk, instance, {walk.refs[slot]}).t =
            walk.ray.t_at(walk.entries[slot]);
    }

    void tested(const Walk& walk, uint32_t instance, NodeRef leaf, uint32_t lane) {
        add(TraversalStep::Kind::triangle, walk, instance, leaf).triangle =
            walk.tree->item(leaf, lane);
    }

    /// The triangle last tested is the nearest so far.
    void found(double t) { steps_.back().t = steps_.back().nearest = nearest_ = t; }

private:
    TraversalStep& add(TraversalStep::Kind kind, const Walk& walk, uint32_t instance, NodeRef ref) {
        const Box box = ref == Tree::root() ? walk.tree->bounds : boxes_.at({instance, ref.bits});
        steps_.push_back(
            {.kind = kind, .instance = instance, .node = ref, .box = box, .nearest = nearest_});
        return steps_.back();
    }

    std::vector<TraversalStep>& steps_;
    std::map<std::pair<uint32_t, uint32_t>, Box> boxes_;
    double nearest_ = infinity;
};

}  // namespace triscope
