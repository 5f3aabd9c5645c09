#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pick/camera.h"
#include "pick/picker.h"

namespace triscope {

/// A face, triangle, vertex or edge of one instance. Its ids exist, though its corners may be bad.
struct Selection {
    enum class Kind : uint8_t { face, triangle, vertex, edge };

    Kind kind = Kind::triangle;
    uint32_t instance = 0;
    uint32_t face = no_id;                           ///< Of a face or triangle.
    uint32_t triangle = no_id;                       ///< A face's first, if it has any.
    std::array<uint32_t, 2> vertices{no_id, no_id};  ///< A vertex, or an edge's ends.
    std::optional<HitRecord> hit;                    ///< If a ray chose it.
};

/// These throw an Error that gives the valid range.
Selection face_selection(const Scene& scene, uint32_t instance, uint32_t face);
Selection triangle_selection(const Scene& scene, uint32_t instance, uint32_t triangle);
Selection vertex_selection(const Scene& scene, uint32_t instance, uint32_t vertex);
Selection edge_selection(const Scene& scene, uint32_t instance, uint32_t from, uint32_t to);
Selection hit_selection(const HitRecord& hit);
/// The same ids in another scene, without the hit.
Selection same_selection(const Scene& scene, const Selection& old);

/// The world positions of a selection's corners, less those that are bad.
std::vector<dvec3> selection_points(const Scene& scene, const Selection& selection);

/// A scene as it is being looked at. The user's model is one; a mode may have another.
struct Stage {
    std::shared_ptr<const Scene> scene;    ///< Never null; it may be empty.
    std::shared_ptr<const Picker> picker;  ///< Null until its trees are built.
    Camera camera;                         ///< The viewer keeps its size that of the viewport.
    Visibility visibility;

    std::optional<Hit> hover;
    std::optional<PickResult> pick;  ///< Of the last click, a miss too: every hit along the ray.
    std::optional<Selection> selection;
    std::vector<HitRecord> pins;

    Stage() : scene(std::make_shared<const Scene>()) {}
};

/// Which of the last pick's hits is selected, if one is.
std::optional<size_t> selected_hit(const Stage& stage);

/// Casts `ray` again and brings back a selection and pins by their ids, as far as the stage's scene
/// still has them. The stage has its picker.
void restore_choices(Stage& stage, const std::optional<Ray>& ray,
                     const std::optional<Selection>& selection, const std::vector<Hit>& pins);

}  // namespace triscope
