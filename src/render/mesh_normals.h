#pragma once

#include "base/progress.h"
#include "render/sorting.h"

namespace triscope::render {

/// The computed normals of scene/fan.h for every corner of a mesh, packed.
class MeshNormals {
public:
    MeshNormals(const TriangleList& triangles, Progress& progress);

    /// For a corner of a valid triangle: `vertex_ids[place]`, which is `vertex`.
    uint32_t at(uint32_t place, uint32_t vertex) const {
        const uint32_t normal = by_vertex_[vertex];
        return normal < has_fan ? normal : in_fan(place, normal - has_fan);
    }

private:
    static constexpr uint32_t has_fan = 1 << 30;

    void sum_blades(const TriangleList& triangles, Progress& progress);
    void walk_fans(const TriangleList& triangles, Progress& progress);
    uint32_t in_fan(uint32_t place, uint32_t fan) const;

    /// The vertex's one normal; or if it may lie on a crease, `has_fan` plus its key in `fans_`.
    Buffer<uint32_t> by_vertex_;
    Buckets fans_;                ///< The places that name such a vertex.
    Buffer<uint32_t> by_corner_;  ///< The normal at each of those.
};

}  // namespace triscope::render
