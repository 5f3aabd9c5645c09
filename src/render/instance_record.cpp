#include "render/instance_record.h"

namespace triscope::render {

InstanceRecord instance_record(const Scene& scene, const Shape& shape, uint32_t instance,
                               const View& view) {
    const dmat4& to_world = scene.instances[instance].to_world;
    const Box& bounds = scene.mesh_of(instance).bounds;
    const dmat3 linear(to_world);
    const dvec3 shift = dvec3(to_world[3]) - view.origin;
    const dvec3 origin = glm::inverse(linear) * -shift;
    const dvec3 anchor =
        is_finite(origin) ? glm::clamp(origin, bounds.min, bounds.max) : bounds.min;

    InstanceRecord record{};
    const dmat3 rows = glm::transpose(view.rotation * linear / view.unit / shape.packing.scale);
    const dvec3 anchor_in_view = view.rotation * (linear * anchor + shift) / view.unit;
    for (int k = 0; k < 3; ++k) record.to_view[k] = dvec4(rows[k], anchor_in_view[k]);
    const dmat3 normals = view.rotation * normal_matrix(to_world);
    record.normal_to_view =
        normals / std::max({max_norm(normals[0]), max_norm(normals[1]), max_norm(normals[2])});
    record.anchor = split_floats(shape.packing(anchor));
    record.first_triangle = scene.triangles_before[instance];
    return record;
}

}  // namespace triscope::render
