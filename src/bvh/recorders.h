#pragma once

#include <map>

#include "bvh/search.h"

namespace triscope {

/// Counts a traversal's steps.
struct CostRecorder : NoRecorder {
    TraversalCost cost;

    void entered(const Walk& /*walk*/, NodeRef /*ref*/, float /*entry*/) { ++cost.nodes_visited; }
    void tested(const Walk& /*walk*/, NodeRef /*leaf*/, uint32_t /*lane*/) {
        ++cost.triangles_tested;
    }
};

/// Writes a traversal down as TraversalSteps.
class StepRecorder {
public:
    explicit StepRecorder(std::vector<TraversalStep>& steps) : steps_(steps) {}

    void opened(const Walk& walk, NodeRef node, uint32_t met) {
        for (const TreeChild& child : walk.tree->children(node)) {
            boxes_[{walk.instance, child.ref.bits}] = child.box;
            if ((met & 1) == 0) add(TraversalStep::Kind::miss, walk, child.ref);
            met >>= 1;
        }
    }

    void entered(const Walk& walk, NodeRef ref, float entry) {
        add(TraversalStep::Kind::enter, walk, ref).t = walk.ray.t_at(entry);
    }

    void dropped(const Walk& walk, NodeRef ref, float entry) {
        add(TraversalStep::Kind::too_far, walk, ref).t = walk.ray.t_at(entry);
    }

    void tested(const Walk& walk, NodeRef leaf, uint32_t lane) {
        add(TraversalStep::Kind::triangle, walk, leaf).triangle = walk.tree->item(leaf, lane);
    }

    void found(double t) { steps_.back().t = steps_.back().nearest = nearest_ = t; }

private:
    TraversalStep& add(TraversalStep::Kind kind, const Walk& walk, NodeRef ref) {
        const uint32_t instance = walk.instance;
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
