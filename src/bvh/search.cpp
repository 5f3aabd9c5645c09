#include "bvh/search.h"

namespace triscope {

bool Search::aim_at_moved(const Site& site, LocalRay& local) const {
    const WorldInstance& placed = *site.placed;
    const dvec3 offset = ray_->origin - dvec3(placed.to_world[3]);
    return local.aim(site.tree->frame, placed.to_shape * offset, placed.to_shape * ray_->direction,
                     placed.slack + placed.slack_rate * max_norm(offset), ray_->tmin);
}

[[gnu::flatten]] bool Search::test(const Query& query, const Site& site, NodeRef leaf,
                                   uint32_t lane) {
    const Tree& tree = *site.tree;
    const auto from_mesh = [&] {
        const Numbers<3>& positions = *query.world.shapes[site.placed->shape].positions;
        const glm::uvec3& ids = tree.item_vertices[leaf.first() + lane];
        return Triangle{positions[ids.x], positions[ids.y], positions[ids.z]};
    };
    Triangle corners = tree.lossless ? tree.corners(leaf, lane) : from_mesh();
    if (!site.placed->identity) corners = transformed(site.placed->to_world, corners);

    // A first hit, as most are, is worked out in its final place.
    const bool first = !found();
    Hit& hit = first ? *best_ : rival_;
    if (!intersect(*ray_, corners, site.placed->mirrored, hit)) return false;
    hit.instance = site.instance;
    hit.triangle = tree.item(leaf, lane);
    if (!first && !comes_first(*ray_, hit, corners, *best_, best_corners_)) return false;
    const bool rejected = query.filter.rejects && query.filter.rejects(hit);
    if (rejected || query.all) {
        if (!rejected) query.all->push_back(hit);
        hit.instance = hit.triangle = no_id;
        return false;
    }
    if (!first) *best_ = rival_;
    best_corners_ = corners;
    return true;
}

}  // namespace triscope
