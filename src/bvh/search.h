#pragma once

#include "bvh/query.h"

// One ray's search for its hit, apart from the order in which it visits the trees.

namespace triscope {

/// A ray, and its best hit so far.
class Search {
public:
    void start(const Ray& ray, Hit& best) {
        ray_ = &ray;
        best_ = &best;
        best.instance = best.triangle = no_id;
    }

    const Ray& ray() const { return *ray_; }
    const Hit& best() const { return *best_; }

    /// No better hit has a greater t.
    double limit() const {
        return found() && std::isfinite(best_->t) ? best_->t + best_->t_error : ray_->tmax;
    }

    /// Takes the ray to a site. False if there is nothing for it there.
    [[gnu::always_inline]] bool aim(const Site& site, LocalRay& local) const {
        if (site.is_moved()
                ? !aim_at_moved(site, local)
                : !local.aim(site.tree->frame, ray_->origin, ray_->direction, ray_->tmin))
            return false;
        local.stop_at(limit());
        return true;
    }

    /// Gives the exact kernel a triangle of a leaf. True if that is the new best hit.
    bool test(const Query& query, const Site& site, NodeRef leaf, uint32_t lane);

    /// The same, where the kernel has said that the ray hits it `at`.
    [[gnu::always_inline]] bool offer(const Query& query, const Site& site, NodeRef leaf,
                                      uint32_t lane, const Intersection& at) {
        const uint32_t triangle = site.tree->item(leaf, lane);
        if ((found() || query.filter.rejects || query.all) &&
            !wins(query, site, leaf, lane, {at, site.instance, triangle}))
            return false;
        // Copied as a block, `at` would be read before its parts had been stored.
        Hit& best = *best_;
        best.t = at.t, best.t_error = at.t_error, best.front_face = at.front_face;
        best.w = at.w, best.u = at.u, best.v = at.v;
        best.instance = site.instance, best.triangle = triangle;
        best_leaf_ = leaf;
        best_lane_ = lane;
        return true;
    }

private:
    bool aim_at_moved(const Site& site, LocalRay& local) const;
    /// Whether a hit passes the filter and beats the best. A query for all hits collects it
    /// instead.
    bool wins(const Query& query, const Site& site, NodeRef leaf, uint32_t lane,
              const Hit& hit) const;
    Triangle best_corners(const Query& query) const;
    bool found() const { return best_->instance != no_id; }

    const Ray* ray_;
    Hit* best_;
    NodeRef best_leaf_;
    uint32_t best_lane_;
};

}  // namespace triscope
