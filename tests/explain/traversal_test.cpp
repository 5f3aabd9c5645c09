#include "explain/traversal.h"

#include <gmock/gmock.h>

#include "explain/cases.h"
#include "explain/census.h"
#include "explain/leak.h"
#include "explain/tree_shape.h"

namespace triscope {
namespace {

TEST(Traversal, EverySkippedTriangleHasABoxThatCutItOff) {
    for (const int copies : {1, 12}) {
        const auto scene = copies_of(ball_mesh(copies == 1 ? 3 : 1), copies, 3);
        const Picker picker(scene);
        const Traversal traversal = record_traversal(picker, {{0.1, 0.2, 9}, {0, 0, -1}});
        ASSERT_TRUE(traversal.hit);
        uint64_t skipped = 0;
        for (uint64_t n = 0; n < scene->triangle_count(); ++n) {
            const TriangleId id = numbered_triangle(*scene, n);
            const auto cut = cutting_step(picker, traversal, id);
            skipped += !traversal.reached(id);
            EXPECT_EQ(fate_sentence(picker, traversal, id).find("Skipped by the BVH") ==
                          std::string::npos,
                      traversal.reached(id));
            if (copies == 1) {
                ASSERT_NE(cut.has_value(), traversal.reached(id));
            }
            if (!cut) continue;
            const TraversalStep& step = traversal.steps[*cut];
            const Box box = transformed(box_to_world(picker.world(), step), step.box);
            Box both = box;
            both.extend(bounds(test_of(*scene, id, {}).triangle));
            ASSERT_EQ(both, box);
        }
        const Census census = take_census(*scene, traversal.ray, {.only = &traversal.tested});
        EXPECT_EQ(census.counts[Outcome::skipped], skipped);
        EXPECT_GT(skipped, scene->triangle_count() * 3 / 4);
        EXPECT_EQ(census.counts[Outcome::nearest_hit], 1);
    }
}

TEST(Traversal, TheSkippedChildrenOfANodeShareALine) {
    using enum TraversalStep::Kind;
    const Picker picker(copies_of(cube_mesh(), 1, 0));
    Traversal traversal;
    traversal.steps = {{enter}, {miss}, {miss}, {miss}, {enter}, {miss}, {enter}, {enter}};
    for (const double nearest : {2, 2})
        traversal.steps.push_back({.kind = miss, .nearest = nearest});
    std::vector<std::string> lines;
    for (const StepRun run : step_runs(traversal))
        lines.push_back(run_text(picker, traversal, run));
    EXPECT_THAT(lines, testing::ElementsAre(
                           "Enter top root", "Skip 3 boxes: the ray misses them", "Enter top root",
                           "Skip top root: the ray misses its box", "Enter top root",
                           "Enter top root", "Skip 2 boxes: none is met before the hit"));
}

TEST(Traversal, SaysWhyAValidHitLost) {
    const Picker picker(copies_of(cube_mesh(), 1, 0));
    const Ray ray = down_through(0, 0, 5);  // Through the diagonals of the top and the bottom.
    const Traversal traversal = record_traversal(picker, ray);
    std::vector<std::string> fates;
    for (const Hit& hit : every_hit(picker.world(), ray))
        fates.push_back(fate_sentence(picker, traversal, id_of(hit)));
    using testing::HasSubstr;
    EXPECT_THAT(fates, testing::UnorderedElementsAre(HasSubstr("the pick"), HasSubstr("ties with"),
                                                     HasSubstr("lost to a nearer"),
                                                     HasSubstr("lost to a nearer")));
}

TEST(Traversal, AMissIsExplainedByWhatItWouldHaveHit) {
    const auto scene = copies_of(ball_mesh(2), 1, 0);
    const Picker picker(scene);
    const auto reason = [&](const Ray& ray) {
        const auto id = telling_triangle(picker, record_traversal(picker, ray));
        return id ? name(classify(test_of(*scene, *id, ray))) : "none";
    };
    EXPECT_EQ(reason({{0.1, 0.2, 5}, {0, 0, -1}, 0, 1}), "beyond_tmax");
    EXPECT_EQ(reason({{0.1, 0.2, 5}, {0, 0, 1}}), "before_tmin");
    EXPECT_EQ(reason({{0.1, 0.2, 0}, {0, 0, 1}, 0, infinity, true}), "backface");
    EXPECT_THAT(std::string(reason({{9, 9, 5}, {0, 0, -1}})),
                testing::Not(testing::AnyOf("none", "hit")));
}

TEST(TreeShape, LevelsAndStatisticsDescribeTheSameTree) {
    const Picker picker(copies_of(ball_mesh(4), 1, 0));
    const TreeStatistics statistics = tree_statistics(picker.world());
    EXPECT_EQ(statistics.triangles, picker.scene().triangle_count());
    size_t boxes = 0;
    for (int depth = 0; depth <= statistics.depth; ++depth)
        boxes += tree_level(picker.world(), depth, 100000, {}).boxes.size();
    EXPECT_EQ(boxes, statistics.nodes + statistics.leaves);
    EXPECT_TRUE(tree_level(picker.world(), statistics.depth + 1, 100000, {}).boxes.empty());
    const TreeLevel some = tree_level(picker.world(), 2, 10, {});
    EXPECT_EQ(some.boxes.size(), 10);
    EXPECT_FALSE(some.complete);
}

TEST(Leak, IsARayThatTheKernelLosesOnEveryTriangle) {
    for (const double scale : {1e-6, 1.0, 1e6})
        for (const KernelKind kind : {KernelKind::textbook_float, KernelKind::textbook_double}) {
            const auto scene = copies_of(ball_mesh(3, scale), 3, 9 * scale);
            const Picker picker(scene);
            const auto leak = find_leak(picker, {kind}).leak;
            if (!leak) FAIL() << name(kind) << " " << scale;
            Ray ray = leak->ray;
            ray.tmax = 1.01 * leak->hit.t;
            EXPECT_TRUE(picker.nearest(ray));
            EXPECT_EQ(take_census(*scene, ray, {{kind}}).counts[Verdict::hit], 0);
        }
}

TEST(Leak, WatertightKernelsHaveNone) {
    const Picker picker(copies_of(ball_mesh(2), 1, 0));
    for (const KernelKind kind : {KernelKind::exact, KernelKind::woop}) {
        const LeakSearch search = find_leak(picker, {kind}, {.most_rays = 20000});
        EXPECT_FALSE(search.leak);
        EXPECT_EQ(search.rays_tried, 20000);
    }
}

TEST(Leak, ARimIsNoLeak) {
    const Picker picker(
        copies_of(make_mesh({{0.1, 0.2, 0.3}, {1.1, 0, 0}, {0, 1.3, 0.1}}, {{0, 1, 2}}), 1, 0));
    EXPECT_FALSE(find_leak(picker, {KernelKind::textbook_float}, {.most_rays = 5000}).leak);
}

}  // namespace
}  // namespace triscope
