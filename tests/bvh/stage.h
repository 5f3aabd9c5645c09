#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "bvh/cast.h"
#include "scene/mesh.h"

namespace triscope {

/// One mesh in several places, with the answers of brute force.
struct Stage {
    explicit Stage(Mesh shape, const std::vector<dmat4>& places = {dmat4(1)})
        : mesh(std::move(shape)) {
        for (const dmat4& place : places) placements.push_back({0, place});
        const TriangleList triangles = mesh.triangles();
        world = build_world({&triangles, 1}, placements);
    }

    Triangle corners(uint32_t instance, uint32_t triangle) const {
        return transformed(placements[instance].to_world, mesh.triangles()[triangle]);
    }

    /// Every hit, in order.
    std::vector<Hit> brute_force(const Ray& ray) const {
        std::vector<Hit> hits;
        for (uint32_t instance = 0; instance < placements.size(); ++instance) {
            const bool mirrored = is_mirror(placements[instance].to_world);
            for (uint32_t id = 0; id < mesh.triangle_count(); ++id)
                if (mesh.triangles().valid(id))
                    if (const auto at = intersect(ray, corners(instance, id), mirrored))
                        hits.push_back({*at, instance, id});
        }
        std::sort(hits.begin(), hits.end(), [&](const Hit& a, const Hit& b) {
            return comes_first(ray, a, corners(a.instance, a.triangle), b,
                               corners(b.instance, b.triangle));
        });
        return hits;
    }

    Mesh mesh;
    std::vector<Placement> placements;
    World world;
};

/// Runs `work` once with each SIMD target that this processor has.
inline void on_every_target(const std::function<void()>& work) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        hwy::GetChosenTarget().Update(target);
        work();
    }
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace triscope
