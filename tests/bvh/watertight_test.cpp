#include "bvh/stage.h"
#include "support/random.h"
#include "support/shapes.h"

namespace triscope {
namespace {

// Every ray starts inside a closed mesh, so a miss is a leak.
TEST(Watertight, NoLeakInAMillionRaysAtVerticesAndEdges) {
    Random random(10);
    size_t cast = 0;
    for (const double scale : {1e-9, 1e-3, 1.0, 1e4, 1e9})
        for (const double offset : {0.0, 1e7}) {
            const dvec3 center = dvec3(1, -3, 2) * offset * scale;
            const Stage stage(ball_mesh(4, scale, center));
            std::vector<Ray> rays(100000);
            for (Ray& ray : rays) {
                ray.origin = center + 0.3 * scale * random.point();
                const uint32_t triangle = random.below(stage.mesh.triangle_count());
                ray.direction = random.border_point(stage.corners(0, triangle)) - ray.origin;
            }
            std::vector<Hit> hits(rays.size());
            nearest_hits(stage.world, rays, hits);
            const auto lost = [](const Hit& hit) {
                return hit.instance == no_id || std::abs(hit.t - 1) > 1e-6;
            };
            EXPECT_EQ(std::count_if(hits.begin(), hits.end(), lost), 0)
                << scale << " at " << offset;
            cast += rays.size();
        }
    EXPECT_EQ(cast, 1000000);
}

TEST(Traversal, IsRecordedWithoutChangingTheAnswer) {
    const Stage stage(ball_mesh(4));
    Random random(11);
    for (int i = 0; i < 200; ++i) {
        const Ray ray{0.3 * random.point(), random.point()};
        std::vector<TraversalStep> steps;
        const Hit hit = nearest_hit(stage.world, ray, {}, steps).value();
        ASSERT_EQ(hit.triangle, nearest_hit(stage.world, ray).value().triangle);
        ASSERT_EQ(steps.front().node, Tree::root());
        ASSERT_EQ(steps.back().nearest, hit.t);
        const auto tested = std::find_if(steps.begin(), steps.end(),
                                         [&](auto& s) { return s.triangle == hit.triangle; });
        ASSERT_NE(tested, steps.end());
        Box around = tested->box;
        around.extend(bounds(stage.corners(0, hit.triangle)));
        ASSERT_EQ(around, tested->box);
    }
}

TEST(Tree, FindsEveryTriangleThatTouchesABox) {
    const Stage stage(ball_mesh(3, 1e-3, dvec3(5e6)));
    for (size_t vertex = 0; vertex < stage.mesh.positions.size(); vertex += 7) {
        const Box point{stage.mesh.positions[vertex], stage.mesh.positions[vertex]};
        std::vector<bool> found(stage.mesh.triangle_count());
        for_each_near(stage.world.trees[0], point, [&](uint32_t id) { found[id] = true; });
        for (uint32_t id = 0; id < found.size(); ++id)
            ASSERT_TRUE(found[id] || !bounds(stage.corners(0, id)).overlaps(point));
        ASSERT_LT(std::count(found.begin(), found.end(), true), 100);
    }
}

}  // namespace
}  // namespace triscope
