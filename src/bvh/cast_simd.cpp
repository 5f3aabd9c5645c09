// One ray at a time, depth first. Compiled for each SIMD target, which is chosen when first called.

#include "bvh/recorders.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bvh/cast_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bvh/steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// Goes down from `ref` by the nearest child, leaving the others on the stack. Returns a leaf, or
/// a node if the ray meets none of that node's children.
template <class Recorder>
HWY_INLINE NodeRef descend(Search& search, const Walk& walk, NodeRef ref, Recorder& recorder) {
    const LocalRay ray = walk.ray;  // A copy that can stay in registers.
    while (!ref.is_leaf()) {
        const WideNode& node = walk.nodes[ref.index()];
        __builtin_prefetch(&node.children);
        HWY_ALIGN float entries[bvh_width];
        const uint32_t met = boxes_met(node, ray, entries);
        recorder.opened(walk, ref, met);
        if (met == 0) break;

        const auto go_to = [&](uint32_t lane) {
            ref = node.children[lane];
            recorder.entered(walk, ref, entries[lane]);
        };
        const auto put_aside = [&](uint32_t lane) HWY_ATTR {
            prefetch(walk, node.children[lane]);
            search.refs[search.size] = node.children[lane].bits;
            search.entries[search.size++] = entries[lane];
        };
        // Most nodes give one child or two, and these need no sorting.
        const uint32_t others = met & (met - 1);
        const uint32_t first = std::countr_zero(met);
        if (others == 0) {
            go_to(first);
        } else if ((others & (others - 1)) != 0) {
            push_children(search, walk, node, met, entries);
            ref = {search.refs[--search.size]};
            recorder.entered(walk, ref, search.entries[search.size]);
        } else if (const uint32_t second = std::countr_zero(others);
                   entries[first] <= entries[second]) {
            put_aside(second);
            go_to(first);
        } else {
            go_to(second);
            put_aside(first);
        }
    }
    return ref;
}

template <class Recorder>
HWY_INLINE Hit traverse(const Query& query, const Ray& ray, Recorder& recorder) {
    std::array<uint32_t, deepest_stack> refs;
    std::array<float, deepest_stack> entries;
    Hit best;
    Search search;
    search.refs = refs.data();
    search.entries = entries.data();
    search.start(query, ray, best);
    while (search.size > 0) {
        const bool inside = search.inside();
        if (!inside) search.floor = no_id;
        const Walk& walk = search.walks[inside];
        const NodeRef top{refs[--search.size]};
        recorder.entered(walk, top, entries[search.size]);
        const NodeRef leaf = descend(search, walk, top, recorder);
        if (!leaf.is_leaf()) continue;
        if (inside)
            test_leaf(query, search, leaf, leaf_in_doubt(walk, leaf), recorder);
        else
            search.enter_instance(query, walk.tree->item(leaf, 0));
    }
    return best;
}

HWY_FLATTEN Hit cast_ray(const Query& query, const Ray& ray) {
    NoRecorder recorder;
    return traverse(query, ray, recorder);
}

Hit count_ray(const Query& query, const Ray& ray, CostRecorder& recorder) {
    return traverse(query, ray, recorder);
}

Hit record_ray(const Query& query, const Ray& ray, StepRecorder& recorder) {
    return traverse(query, ray, recorder);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triscope {

HWY_EXPORT(cast_ray);
HWY_EXPORT(count_ray);
HWY_EXPORT(record_ray);

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter) {
    const Hit hit = HWY_DYNAMIC_DISPATCH(cast_ray)({world, filter}, ray);
    return hit.instance != no_id ? std::optional(hit) : std::nullopt;
}

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter,
                               std::vector<TraversalStep>& steps) {
    StepRecorder recorder(steps);
    const Hit hit = HWY_DYNAMIC_DISPATCH(record_ray)({world, filter}, ray, recorder);
    return hit.instance != no_id ? std::optional(hit) : std::nullopt;
}

TraversalCost traversal_cost(const World& world, const Ray& ray, const HitFilter& filter) {
    CostRecorder recorder;
    HWY_DYNAMIC_DISPATCH(count_ray)({world, filter}, ray, recorder);
    return recorder.cost;
}

std::vector<Hit> every_hit(const World& world, const Ray& ray, const HitFilter& filter) {
    std::vector<Hit> hits;
    HWY_DYNAMIC_DISPATCH(cast_ray)({world, filter, &hits}, ray);
    return hits;
}

}  // namespace triscope
#endif
