// One ray at a time, depth first. Compiled for each SIMD target, which is chosen when first called.

#include "bvh/recorders.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bvh/cast_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bvh/depth_first-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// Takes the ray through a site's tree. `visit(leaf, local, recorder)` returns true if it found a
/// better hit, and so does this.
template <class Recorder, class Visit>
HWY_INLINE bool search_site(const Search& search, const Site& site, typename Recorder::Log& log,
                            const Visit& visit) {
    LocalRay local;
    if (!search.aim(site, local)) return false;
    Recorder recorder(log, site, local);
    const auto visit_and_shorten = [&](Child leaf) TRISCOPE_INLINE {
        if (!visit(leaf.ref(), local, recorder)) return false;
        local.stop_at(search.limit());
        return true;
    };
    return depth_first(*site.tree, Slabs(local), local.reach, visit_and_shorten, recorder);
}

template <class Recorder>
HWY_NOINLINE bool search_instance(const Query& query, Search& search, uint32_t instance,
                                  typename Recorder::Log& log) {
    const std::optional<Site> site = query.site_of(instance);
    const auto test_leaf = [&](NodeRef leaf, const LocalRay& local,
                               Recorder& recorder) TRISCOPE_INLINE {
        fetch_ids(*site->tree, leaf);
        const uint32_t in_doubt = triangles_in_doubt(*site->tree, leaf, local);
        bool improved = false;
        for_each_bit(Recorder::records ? (1U << leaf.count()) - 1 : in_doubt, [&](int lane) {
            const bool better = (in_doubt >> lane & 1) && search.test(query, *site, leaf, lane);
            recorder.tested(leaf, lane, better ? &search.best() : nullptr);
            improved |= better;
        });
        return improved;
    };
    return site && search_site<Recorder>(search, *site, log, test_leaf);
}

template <class Recorder>
HWY_NOINLINE bool search_top(const Query& query, Search& search, typename Recorder::Log& log) {
    const auto enter = [&](NodeRef leaf, const LocalRay&, Recorder&) TRISCOPE_INLINE {
        return search_instance<Recorder>(query, search, query.world.top.item(leaf, 0), log);
    };
    return search_site<Recorder>(search, query.top(), log, enter);
}

template <class Recorder>
HWY_INLINE void traverse(const Query& query, const Ray& ray, Hit& best,
                         typename Recorder::Log& log) {
    Search search;
    search.start(ray, best);
    if (query.instanced())
        search_top<Recorder>(query, search, log);
    else
        search_instance<Recorder>(query, search, 0, log);
}

void cast_ray(const Query& query, const Ray& ray, Hit& best) {
    NoRecorder::Log nothing;
    traverse<NoRecorder>(query, ray, best, nothing);
}

void count_ray(const Query& query, const Ray& ray, Hit& best, TraversalCost& cost) {
    traverse<CostRecorder>(query, ray, best, cost);
}

void record_ray(const Query& query, const Ray& ray, Hit& best, std::vector<TraversalStep>& steps) {
    traverse<StepRecorder>(query, ray, best, steps);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triscope {

HWY_EXPORT(cast_ray);
HWY_EXPORT(count_ray);
HWY_EXPORT(record_ray);

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter) {
    std::optional<Hit> hit(std::in_place);
    HWY_DYNAMIC_DISPATCH(cast_ray)({world, filter}, ray, *hit);
    if (hit->instance == no_id) hit.reset();
    return hit;
}

std::optional<Hit> nearest_hit(const World& world, const Ray& ray, const HitFilter& filter,
                               std::vector<TraversalStep>& steps) {
    steps.clear();
    Hit hit;
    HWY_DYNAMIC_DISPATCH(record_ray)({world, filter}, ray, hit, steps);
    return hit.instance != no_id ? std::optional(hit) : std::nullopt;
}

TraversalCost traversal_cost(const World& world, const Ray& ray, const HitFilter& filter) {
    TraversalCost cost;
    Hit hit;
    HWY_DYNAMIC_DISPATCH(count_ray)({world, filter}, ray, hit, cost);
    return cost;
}

std::vector<Hit> every_hit(const World& world, const Ray& ray, const HitFilter& filter) {
    std::vector<Hit> hits;
    Hit none;
    HWY_DYNAMIC_DISPATCH(cast_ray)({world, filter, &hits}, ray, none);
    return hits;
}

}  // namespace triscope
#endif
