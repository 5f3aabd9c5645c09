#pragma once

#include "explain/kernels.h"
#include "support/random.h"
#include "support/shapes.h"

namespace triscope {

inline constexpr std::array every_kernel = {KernelKind::exact, KernelKind::textbook_float,
                                            KernelKind::textbook_double, KernelKind::woop};

inline Ray down_through(double x, double y, double z = 1) { return {{x, y, z}, {0, 0, -1}}; }

/// A test on the unit right triangle, or on none, that ends for the given reason.
inline TestCase case_for(Reason reason, KernelKind kind = KernelKind::exact) {
    TestCase test{
        down_through(0.25, 0.5), {dvec3(0), dvec3(1, 0, 0), dvec3(0, 1, 0)}, false, {kind}};
    switch (reason) {
        case Reason::parallel: test.ray.direction = {1, 0, 0}; break;
        case Reason::degenerate: test.triangle[2] = {2, 0, 0}; break;
        case Reason::backface: test.ray = {{0.25, 0.5, -1}, {0, 0, 1}, 0, infinity, true}; break;
        case Reason::below_epsilon: test.kernel.epsilon = 2; break;
        case Reason::u_below_0: test.ray = down_through(-0.5, 0.25); break;
        case Reason::u_above_1: test.ray = down_through(1.5, -2); break;
        case Reason::v_below_0: test.ray = down_through(0.5, -0.25); break;
        case Reason::sum_above_1: test.ray = down_through(0.75, 0.75); break;
        case Reason::before_tmin: test.ray.origin.z = -2; break;
        case Reason::beyond_tmax: test.ray.tmax = 0.5; break;
        case Reason::hit: break;
    }
    return test;
}

/// A ray from up to `distance` away at a vertex, an edge or the inside of a random triangle.
inline Ray awkward_ray(const Scene& scene, double distance, Random& random) {
    const auto instance = random.below(scene.instances.size());
    const Triangle v =
        scene.world_triangle(instance, random.below(scene.mesh_of(instance).triangle_count()))
            .value_or(Triangle{});
    const std::array targets = {v[0], 0.5 * v[1] + 0.5 * v[2], interpolate(v, {0.2, 0.3, 0.5})};
    const dvec3 target = targets[random.below(3)];
    const dvec3 origin =
        target + distance * (random.below(4) == 0 ? dvec3(0, 0, 1) : random.point());
    return {origin, target - origin, 0, random.below(4) == 0 ? 1 : infinity, random.below(3) == 0};
}

/// Several copies of a mesh: one as it is, one mirrored, and the rest sheared and moved.
inline std::shared_ptr<const Scene> copies_of(Mesh mesh, int count, double spacing) {
    Scene scene;
    scene.meshes.push_back(std::move(mesh));
    scene.nodes.emplace_back();
    Random random(5);
    for (int i = 0; i < count; ++i) {
        dmat4 place(1);
        if (i == 1) place[0][0] = -1;
        for (int c = 0; i > 1 && c < 3; ++c) place[c] += dvec4(0.3 * random.point(), 0);
        if (i > 0) place[3] = dvec4(spacing * random.point(), 1);
        scene.instances.push_back({0, 0, place});
    }
    finish_scene(scene);
    return std::make_shared<const Scene>(std::move(scene));
}

}  // namespace triscope
