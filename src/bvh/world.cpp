#include "bvh/world.h"

#include "base/parallel.h"
#include "geometry/error_bound.h"

namespace triscope {
namespace {

/// The most that `m` can multiply a vector's max-norm by; NaN if `m` holds one.
double stretch(const dmat3& m) {
    const dvec3 rows = glm::abs(m[0]) + glm::abs(m[1]) + glm::abs(m[2]);
    return max_norm(rows) + 0 * (rows.x + rows.y + rows.z);
}

/// Fills in the inverse and its slack, as docs/numerics.md derives them. False if the transform is
/// too close to singular for them to be of use.
bool prepare_inverse(WorldInstance& instance, const Box& bounds) {
    const dmat3 linear(instance.to_world);
    instance.to_shape = glm::inverse(linear);
    const double residual = stretch(instance.to_shape * linear - dmat3(1));
    const double radius = std::max(max_norm(bounds.min), max_norm(bounds.max));
    instance.slack_rate = 32 * roundoff * stretch(instance.to_shape);
    const double relative_slack = residual + instance.slack_rate * stretch(linear);
    instance.slack = relative_slack * radius +
                     instance.slack_rate * (max_norm(instance.to_world[3]) + 0x1p-1020) + 0x1p-1020;
    return relative_slack < 0x1p-20;
}

/// Fills in an instance and its box in the world. False if it is too flat to invert.
[[gnu::flatten]] bool prepare(const Placement& placement, const Box& bounds,
                              WorldInstance& instance, Box& box) {
    instance.shape = placement.mesh;
    instance.identity = placement.to_world == dmat4(1);
    instance.mirrored = is_mirror(placement.to_world);
    instance.to_world = placement.to_world;
    box = transformed(placement.to_world, bounds);
    if (!instance.identity && !bounds.empty())
        return prepare_inverse(instance, bounds) && is_finite(box.min) && is_finite(box.max);
    instance.slack = instance.slack_rate = 0;
    instance.to_shape = dmat3(1);
    return true;
}

/// Gives an instance a shape of its own, already in the world.
void place_copy(World& world, WorldInstance& instance, Progress& progress) {
    const TriangleList original = world.shapes[instance.shape];
    Numbers<3>& copy = world.copies.emplace_back();
    // A scale of zero is a common way to hide a mesh, and leaves nothing to hit.
    if (dmat3(instance.to_world) != dmat3(0)) copy.doubles.resize(original.positions->size());
    for (size_t i = 0; i < copy.size(); ++i)
        copy.doubles[i] = transform_point(instance.to_world, (*original.positions)[i]);

    instance = {.shape = static_cast<uint32_t>(world.shapes.size()),
                .identity = true,
                .mirrored = instance.mirrored,
                .to_shape = dmat3(1),
                .to_world = dmat4(1)};
    world.shapes.push_back({&copy, original.vertex_ids});
    world.trees.push_back(build_tree(world.shapes.back(), progress));
}

}  // namespace

size_t World::bytes() const {
    size_t total = top.bytes() + instances.size() * sizeof(WorldInstance);
    for (const Tree& tree : trees) total += tree.bytes();
    return total;
}

World build_world(std::span<const TriangleList> meshes, std::span<const Placement> placements,
                  Progress& progress) {
    World world;
    world.shapes.assign(meshes.begin(), meshes.end());
    world.trees.resize(meshes.size());
    parallel_for(meshes.size(), 1, [&](size_t mesh, size_t) {
        progress.throw_if_cancelled();
        world.trees[mesh] = build_tree(meshes[mesh], progress);
    });

    Buffer<Box> boxes(placements.size());
    Buffer<uint8_t> too_flat(placements.size());
    world.instances.resize(placements.size());
    parallel_for(placements.size(), 4096, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            too_flat[i] = !prepare(placements[i], world.trees[placements[i].mesh].bounds,
                                   world.instances[i], boxes[i]);
    });
    for (size_t i = 0; i < placements.size(); ++i) {
        if (!too_flat[i]) continue;
        place_copy(world, world.instances[i], progress);
        boxes[i] = world.trees.back().bounds;
    }
    world.top = build_box_tree(boxes);
    for (const Tree& tree : world.trees)
        world.depth = std::max(world.depth, world.top.depth + tree.depth);
    return world;
}

}  // namespace triscope
