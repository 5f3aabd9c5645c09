#include "bvh/search.h"

namespace triscope {

[[gnu::flatten]] bool Search::aim_at_moved(const Site& site, LocalRay& local) const {
    return local.aim_from_afar(site.tree->frame,
                               line_in(*site.placed, ray_->origin, ray_->direction), ray_->tmin);
}

Triangle Search::best_corners(const Query& query) const {
    return query.corners(query.site_even_if_hidden(best_->instance), best_leaf_, best_lane_);
}

bool Search::test(const Query& query, const Site& site, NodeRef leaf, uint32_t lane) {
    const Triangle corners = query.corners(site, leaf, lane);
    // The other triangles around the best hit's edge or vertex can only tie, and then ids decide.
    if (found() && best_->zero_weights() > 0 &&
        !wins_tie(site.instance, site.tree->item(leaf, lane), *best_) &&
        lies_on(best_corners(query), *best_, corners))
        return false;
    Intersection at;
    return intersect(*ray_, corners, site.placed->mirrored, at) &&
           offer(query, site, leaf, lane, at);
}

bool Search::wins(const Query& query, const Site& site, NodeRef leaf, uint32_t lane,
                  const Hit& hit) const {
    const int order = found() ? compare_bounds(hit, *best_) : -1;
    if (order > 0) return false;
    if (order == 0 &&
        !comes_first(*ray_, hit, query.corners(site, leaf, lane), *best_, best_corners(query)))
        return false;
    if (query.filter.rejects && query.filter.rejects(hit)) return false;
    if (query.all) query.all->push_back(hit);
    return !query.all;
}

}  // namespace triscope
