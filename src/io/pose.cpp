#include "io/pose.h"

namespace triscope {
namespace {

Buffer<dvec3>& widened(Numbers<3>& numbers) {
    if (!numbers.floats.empty())
        numbers = {.doubles = Buffer<dvec3>(numbers.floats.begin(), numbers.floats.end())};
    return numbers.doubles;
}

Buffer<dvec3>& positions_to_pose(Mesh& mesh) {
    if (mesh.unposed_positions.empty()) mesh.unposed_positions = mesh.positions;
    return widened(mesh.positions);
}

}  // namespace

void apply_morph(Mesh& mesh, double weight, const Numbers<3>& position_offsets,
                 const Numbers<3>& normal_offsets) {
    const auto add = [&](Buffer<dvec3>& values, const Numbers<3>& offsets) {
        for (size_t i = 0; i < std::min(values.size(), offsets.size()); ++i)
            values[i] += weight * offsets[i];
    };
    add(positions_to_pose(mesh), position_offsets);
    add(widened(mesh.normals.values), normal_offsets);
}

void apply_skin(Mesh& mesh, std::span<const dmat4> joints, std::span<const Influence> influences,
                const dmat4& fallback) {
    Buffer<dvec3>& positions = positions_to_pose(mesh);
    Buffer<dvec3>& normals = widened(mesh.normals.values);
    struct Sum {
        dvec3 position{0}, normal{0};
        double weight = 0;
    };
    Buffer<Sum> sums(positions.size());
    const auto pull = [&](size_t vertex, const dmat4& joint, double weight) {
        Sum& sum = sums[vertex];
        sum.position += weight * transform_point(joint, positions[vertex]);
        if (vertex < normals.size())
            sum.normal += weight * unit(normal_matrix(joint) * normals[vertex]);
        sum.weight += weight;
    };
    for (const Influence& influence : influences)
        if (influence.weight > 0 && influence.vertex < sums.size() &&
            influence.joint < joints.size())
            pull(influence.vertex, joints[influence.joint], influence.weight);

    for (size_t i = 0; i < sums.size(); ++i) {
        if (sums[i].weight == 0) pull(i, fallback, 1);
        positions[i] = sums[i].position / sums[i].weight;
        if (i < normals.size()) normals[i] = unit(sums[i].normal);
    }
}

}  // namespace triscope
