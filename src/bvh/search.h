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

    /// Takes the ray to a site. False if there is nothing for it there.
    [[gnu::always_inline]] bool aim(const Site& site, LocalRay& local) const {
        const LocalFrame& frame = site.tree->frame;
        if (const WorldInstance* placed = site.placed; placed && !placed->identity) {
            const dvec3 offset = ray_->origin - dvec3(placed->to_world[3]);
            if (!local.aim(frame, placed->to_shape * offset, placed->to_shape * ray_->direction,
                           placed->slack + placed->slack_rate * max_norm(offset), ray_->tmin))
                return false;
        } else if (!local.aim(frame, ray_->origin, ray_->direction, 0, ray_->tmin)) {
            return false;
        }
        shorten(local);
        return true;
    }

    /// Ends a local ray at the best hit.
    void shorten(LocalRay& local) const {
        local.stop_at(found() && std::isfinite(best_->t) ? best_->t + best_->t_error : ray_->tmax);
    }

    /// Gives one triangle of a leaf to the exact kernel. True if it is the new best hit.
    bool test(const Query& query, const Site& site, NodeRef leaf, uint32_t lane) {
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

    /// The same for each triangle that has a bit in `lanes`.
    bool test_all(const Query& query, const Site& site, NodeRef leaf, uint32_t lanes) {
        bool improved = false;
        for (; lanes != 0; lanes &= lanes - 1)
            improved |= test(query, site, leaf, std::countr_zero(lanes));
        return improved;
    }

private:
    bool found() const { return best_->instance != no_id; }

    const Ray* ray_;
    Hit* best_;
    Triangle best_corners_;
    Hit rival_;
};

}  // namespace triscope
