// The traversal, compiled for each SIMD target and chosen when first called.

#include "base/parallel.h"
#include "bvh/recorders.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bvh/cast_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bvh/lane_tests-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

template <class Recorder>
HWY_INLINE void visit_leaf(Search& search, NodeRef leaf, Recorder& recorder) {
    const Walk& walk = search.inner;
    uint32_t in_doubt = triangles_in_doubt(walk.tree->rows(leaf), leaf.count(), walk.ray);
    if constexpr (std::is_same_v<Recorder, NoRecorder>) {
        for (; in_doubt != 0; in_doubt &= in_doubt - 1)
            search.test(leaf, std::countr_zero(in_doubt), recorder);
    } else {
        for (uint32_t lane = 0; lane < leaf.count(); ++lane) {
            recorder.tested(walk, search.instance, leaf, lane);
            if (in_doubt >> lane & 1) search.test(leaf, lane, recorder);
        }
    }
}

/// Visits one node or leaf. False when there is none left.
template <class Recorder>
HWY_INLINE bool advance(Search& search, Recorder& recorder) {
    const bool inside = search.inner.size > 0;
    Walk& walk = inside ? search.inner : search.top;
    if (walk.size == 0) return false;
    const uint32_t instance = inside ? search.instance : no_id;
    recorder.entered(walk, instance);
    const NodeRef ref = walk.top();
    --walk.size;
    if (!ref.is_leaf())
        recorder.opened(walk, instance, ref, push_children(walk, walk.tree->nodes[ref.index()]));
    else if (inside)
        visit_leaf(search, ref, recorder);
    else
        search.enter_instance(walk.tree->item(ref, 0));
    return true;
}

void finish_search(Search& search) {
    NoRecorder recorder;
    while (advance(search, recorder)) {
    }
}

void count_search(Search& search, CostRecorder& recorder) {
    while (advance(search, recorder)) {
    }
}

void record_search(Search& search, StepRecorder& recorder) {
    while (advance(search, recorder)) {
    }
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triscope {

HWY_EXPORT(finish_search);
HWY_EXPORT(count_search);
HWY_EXPORT(record_search);

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter) {
    Search search;
    search.start(world, ray, filter, nullptr);
    HWY_DYNAMIC_DISPATCH(finish_search)(search);
    return search.best.instance != no_id ? std::optional(search.best) : std::nullopt;
}

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter,
                               std::vector<TraversalStep>& steps) {
    Search search;
    StepRecorder recorder(steps);
    search.start(world, ray, filter, nullptr);
    HWY_DYNAMIC_DISPATCH(record_search)(search, recorder);
    return search.best.instance != no_id ? std::optional(search.best) : std::nullopt;
}

TraversalCost traversal_cost(const World& world, const Ray& ray, const HitFilter& filter) {
    Search search;
    CostRecorder recorder;
    search.start(world, ray, filter, nullptr);
    HWY_DYNAMIC_DISPATCH(count_search)(search, recorder);
    return recorder.cost;
}

void nearest_hits(const World& world, std::span<const Ray> rays, std::span<Hit> hits,
                  const HitFilter& filter) {
    parallel_for(rays.size(), 4096, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            Search search;
            search.start(world, rays[i], filter, nullptr);
            HWY_DYNAMIC_DISPATCH(finish_search)(search);
            hits[i] = search.best;
        }
    });
}

std::vector<Hit> every_hit(const World& world, const Ray& ray, const HitFilter& filter) {
    std::vector<Hit> hits;
    Search search;
    search.start(world, ray, filter, &hits);
    HWY_DYNAMIC_DISPATCH(finish_search)(search);
    return hits;
}

}  // namespace triscope
#endif
