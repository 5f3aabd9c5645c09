#pragma once

#include <bit>

#include "bvh/cast.h"
#include "bvh/local_ray.h"

// One ray's search for its hit, apart from the order in which it visits the trees.

namespace triscope {

/// The top tree, or an instance's.
struct Site {
    const Tree* tree;
    const WorldInstance* placed;  ///< Null for the top tree.
    uint32_t instance;            ///< `no_id` for the top tree.
};

/// What all the rays of one call share.
struct Query {
    const World& world;
    const HitFilter& filter;
    std::vector<Hit>* all = nullptr;  ///< If set, collects every hit, and rays are never shortened.

    /// Whether rays need the top tree to find the instances.
    bool instanced() const { return world.instances.size() > 1 && !world.top.empty(); }

    Site top() const { return {&world.top, nullptr, no_id}; }

    /// Nothing if the instance is hidden, or if the whole world is empty.
    std::optional<Site> site_of(uint32_t instance) const {
        if (world.top.empty() || (filter.hides_instance && filter.hides_instance(instance)))
            return std::nullopt;
        const WorldInstance& placed = world.instances[instance];
        return Site{&world.trees[placed.shape], &placed, instance};
    }
};

/// A ray, and its best hit so far.
class Search {
public:
    void start(const Ray& ray, Hit& best) {
        ray_ = &ray;
        best_ = &best;
        best.instance = best.triangle = no_id;
    }

    const Hit& best() const { return *best_; }

    /// Takes the ray to a site. False if there is nothing for it there.
    [[gnu::always_inline]] bool aim(const Site& site, LocalRay& local) const {
        if (site.placed && !site.placed->identity
                ? !aim_at_moved(site, local)
                : !local.aim(site.tree->frame, ray_->origin, ray_->direction, 0, ray_->tmin))
            return false;
        shorten(local);
        return true;
    }

    /// Ends a local ray at the best hit.
    void shorten(LocalRay& local) const {
        local.stop_at(found() && std::isfinite(best_->t) ? best_->t + best_->t_error : ray_->tmax);
    }

    /// Gives the exact kernel each triangle of a leaf that has a bit in `lanes`. True if one is the
    /// new best hit.
    bool test_all(const Query& query, const Site& site, NodeRef leaf, uint32_t lanes) {
        bool improved = false;
        for (; lanes != 0; lanes &= lanes - 1)
            improved |= test(query, site, leaf, std::countr_zero(lanes));
        return improved;
    }

private:
    bool aim_at_moved(const Site& site, LocalRay& local) const;
    bool test(const Query& query, const Site& site, NodeRef leaf, uint32_t lane);
    bool found() const { return best_->instance != no_id; }

    const Ray* ray_;
    Hit* best_;
    Triangle best_corners_;
    Hit rival_;
};

}  // namespace triscope
