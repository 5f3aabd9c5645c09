#include <gtest/gtest.h>

#include "support/random.h"
#include "support/shapes.h"

namespace triscope {
namespace {

TEST(SceneBounds, AreTightForCrowdsAndPiles) {
    Random random(1);
    for (const double spread : {0.0, 30.0}) {
        Scene scene;
        scene.meshes.push_back(ball_mesh(3));
        scene.meshes[0].positions.doubles[0].y = NAN;
        scene.nodes.emplace_back();
        Box expected;
        for (int i = 0; i < 200; ++i) {
            dmat4 to_world(dvec4(random.point(), 0), dvec4(random.point(), 0),
                           dvec4(random.point(), 0), dvec4(spread * random.point(), 1));
            if (i % 5 == 0) to_world = {{0, 1, 0, 0}, {-2, 0, 0, 0}, {0, 0, 1, 0}, to_world[3]};
            scene.instances.push_back({0, 0, to_world});
            for (const dvec3& p : scene.meshes[0].positions.doubles)
                if (is_finite(p)) expected.extend(transform_point(to_world, p));
        }
        finish_scene(scene);
        EXPECT_EQ(scene.bounds, expected);
        EXPECT_EQ(scene.meshes[0].nonfinite_vertices, 1);
        EXPECT_EQ(scene.triangle_count(), 200 * scene.meshes[0].triangle_count());
    }
}

TEST(SceneBounds, AreEmptyWithoutFiniteVertices) {
    EXPECT_TRUE(scene_of(Mesh()).bounds.empty());
    EXPECT_TRUE(scene_of(make_mesh({dvec3(infinity)}, {})).bounds.empty());
}

}  // namespace
}  // namespace triscope
