#pragma once

#include "pick/hit_record.h"
#include "scene/scene.h"

// From bare hits to records. `world` holds the scene's trees, which find the neighbours that
// computed normals need; if it is null, each hit reads through its mesh instead.

namespace triscope {

/// V0 + u·E1 + v·E2 from the corner of most weight. A coordinate that the corners share, and a hit
/// on a vertex, come out exact.
dvec3 point_on(const Triangle& corners, const dvec3& weights);

HitRecord describe_hit(const Scene& scene, const World* world, const Hit& hit);

/// Orders all of a ray's hits, and makes one of those that meet at a shared edge or vertex.
PickResult list_hits(const Scene& scene, const World* world, const Ray& ray,
                     std::span<const Hit> hits);

}  // namespace triscope
