#pragma once

#include <memory>

#include "pick/hit_record.h"
#include "scene/scene.h"

namespace triscope {

/// What is left out of the picture, and so out of picks. Alpha cut-out always applies.
struct Visibility {
    std::vector<bool> hidden;  ///< By instance; empty if all are shown.
    /// The section plane: points p with dot(plane, (p, 1)) > 0 are cut away.
    std::optional<dvec4> section;
    /// If set, only these triangles are shown, numbered as `Scene::triangles_before` does. Sorted.
    std::shared_ptr<const std::vector<uint64_t>> isolated;

    bool operator==(const Visibility&) const = default;
};

/// Throws the ray's `ray_fault`, if it has one, as an Error.
void require_valid(const Ray& ray);

/// Answers rays against a scene. Threads may share one. Rays pass through `require_valid`.
class Picker {
public:
    /// Builds the trees.
    explicit Picker(std::shared_ptr<const Scene> scene, Progress& progress = Progress::unwatched());

    const Scene& scene() const { return *scene_; }
    const World& world() const { return world_; }

    /// The nearest hit, bare: quick enough for hovering.
    std::optional<Hit> nearest(const Ray& ray, const Visibility& visibility = {}) const;

    /// The nearest hit or none, described.
    PickResult pick(const Ray& ray, const Visibility& visibility = {}) const;

    /// Every hit, described.
    PickResult pick_all(const Ray& ray, const Visibility& visibility = {}) const;

    /// Describes any point of a valid triangle, given by its ids and weights.
    HitRecord describe(const Hit& hit) const;

private:
    std::shared_ptr<const Scene> scene_;
    World world_;
};

/// The filter that keeps rays to what is drawn. It refers to `scene` and `visibility`.
HitFilter visible_only(const Scene& scene, const Visibility& visibility);

}  // namespace triscope
