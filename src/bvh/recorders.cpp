#include "bvh/recorders.h"

namespace triscope {

StepRecorder::StepRecorder(Log& steps, const Site& site, const LocalRay& ray)
    : steps_(steps), site_(site), ray_(ray), boxes_{{Tree::root().bits, site.tree->bounds}} {}

void StepRecorder::opened(NodeRef node, uint32_t met) {
    for (const TreeChild& child : site_.tree->children(node)) {
        boxes_[child.ref.bits] = child.box;
        if ((met & 1) == 0) add(TraversalStep::Kind::miss, child.ref);
        met >>= 1;
    }
}

void StepRecorder::entered(NodeRef ref, float entry) {
    add(TraversalStep::Kind::enter, ref).t = ray_.t_at(entry);
}

void StepRecorder::dropped(NodeRef ref, float entry) {
    add(TraversalStep::Kind::too_far, ref).t = ray_.t_at(entry);
}

void StepRecorder::tested(NodeRef leaf, uint32_t lane, const Hit* best) {
    TraversalStep& step = add(TraversalStep::Kind::triangle, leaf);
    step.triangle = site_.tree->item(leaf, lane);
    if (best) step.t = step.nearest = best->t;
}

TraversalStep& StepRecorder::add(TraversalStep::Kind kind, NodeRef ref) {
    steps_.push_back({.kind = kind,
                      .instance = site_.instance,
                      .node = ref,
                      .box = boxes_.at(ref.bits),
                      .nearest = steps_.empty() ? infinity : steps_.back().nearest});
    return steps_.back();
}

}  // namespace triscope
