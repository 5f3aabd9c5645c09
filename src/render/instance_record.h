#pragma once

#include "render/prepared.h"
#include "render/view.h"

namespace triscope::render {

/// The attributes of an instance, in the order of shaders/mesh.vert.
struct InstanceRecord {
    std::array<glm::vec4, 3> to_view;  ///< Rows.
    glm::mat3 normal_to_view;
    std::array<glm::vec3, 2> anchor;
    uint32_t first_triangle, first_paint;
};

/// Vertices reach view space as offsets from an anchor: the point of the mesh's box nearest the
/// view's origin. Those offsets are small where precision shows, however far away zero is.
InstanceRecord instance_record(const Scene& scene, const Shape& shape, uint32_t instance,
                               const View& view);

}  // namespace triscope::render
