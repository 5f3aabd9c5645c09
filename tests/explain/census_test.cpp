#include "explain/census.h"

#include <gmock/gmock.h>

#include "bvh/stage.h"
#include "explain/cases.h"
#include "explain/quick_reasons.h"
#include "explain/traversal.h"

namespace triscope {
namespace {

void expect_kernel_and_pick_agree(const std::shared_ptr<const Scene>& scene, double distance) {
    const Picker picker(scene);
    Random random(2);
    for (int round = 0; round < 40; ++round) {
        const Ray ray = awkward_ray(*scene, distance, random);
        const Census census = take_census(*scene, ray, {.keep_outcomes = true});
        for (uint64_t n = 0; n < scene->triangle_count(); ++n)
            ASSERT_EQ(reason_of(static_cast<Outcome>(census.outcomes[n])),
                      classify(test_of(*scene, numbered_triangle(*scene, n), ray)))
                << "round " << round << ", triangle " << n;

        const auto pick = picker.nearest(ray);
        const Traversal traversal = record_traversal(picker, ray);
        ASSERT_EQ(census.nearest.has_value(), pick.has_value());
        ASSERT_EQ(traversal.hit.has_value(), pick.has_value());
        EXPECT_EQ(census.counts[Verdict::hit], every_hit(picker.world(), ray).size());
        if (!pick || !census.nearest || !traversal.hit) continue;
        EXPECT_EQ(id_of(*census.nearest), id_of(*pick));
        EXPECT_EQ(id_of(*traversal.hit), id_of(*pick));
        const Trace working = trace(test_of(*scene, id_of(*pick), ray));
        EXPECT_EQ(dvec3(working.t, working.u, working.v), dvec3(pick->t, pick->u, pick->v));
    }
}

TEST(Census, EqualsTheKernelAndThePickAtAnyScaleAndOffset) {
    for (const double scale : {1e-100, 1e-9, 1.0, 1e9})
        for (const double offset : {0.0, 1e7, 1e13}) {
            SCOPED_TRACE(testing::Message() << scale << " " << offset);
            expect_kernel_and_pick_agree(
                copies_of(ball_mesh(1, scale, dvec3(offset * scale)), 4, 2 * scale), 3 * scale);
        }
    expect_kernel_and_pick_agree(copies_of(cube_mesh(), 30, 3), 4);
    expect_kernel_and_pick_agree(copies_of(ball_mesh(2), 1, 0), 1e12);
}

TEST(Census, EqualsTheKernelOnEverySimdTargetInFloatAndDouble) {
    Mesh mesh = ball_mesh(2);
    const auto in_double = copies_of(mesh, 2, 1);
    for (const dvec3& point : std::exchange(mesh.positions.doubles, {}))
        mesh.positions.floats.emplace_back(point);
    const auto in_float = copies_of(std::move(mesh), 2, 1);
    on_every_target([&] {
        expect_kernel_and_pick_agree(in_double, 3);
        expect_kernel_and_pick_agree(in_float, 3);
    });
}

TEST(Census, TheQuickTestDecidesNearlyAll) {
    const Scene scene = scene_of(ball_mesh(4, 1, dvec3(5e6)));
    std::vector<uint8_t> reasons(scene.triangle_count());
    quick_reasons(scene, {dvec3(5e6) + dvec3(3, 2, 1), {-3.13, -1.9, -1.07}}, {}, reasons);
    EXPECT_LT(std::count(reasons.begin(), reasons.end(), undecided), 12);
}

TEST(Census, TellsNearestFartherHiddenAndInvalidApart) {
    const Scene scene =
        scene_of(make_mesh({{0, 0, 0},
                            {1, 0, 0},
                            {0, 1, 0},
                            {0, 0, 1},
                            {1, 0, 1},
                            {0, 1, 1},
                            {0, 0, 2},
                            {1, 0, 2},
                            {0, 1, 2},
                            {NAN, 0, 0}},
                           {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 1, 99}, {0, 9, 2}}));
    for (const KernelKind kind : every_kernel) {
        const Census census =
            take_census(scene, down_through(0.2, 0.2, 5),
                        {{kind}, {.section = dvec4(0, 0, 1, -1.5)}, nullptr, true});
        const std::array expected = {Outcome::farther_hit, Outcome::nearest_hit,
                                     Outcome::hidden_hit, Outcome::invalid, Outcome::invalid};
        for (size_t i = 0; i < expected.size(); ++i)
            EXPECT_EQ(static_cast<Outcome>(census.outcomes[i]), expected[i]);
        EXPECT_EQ(census.counts[Verdict::hit], 3);
        EXPECT_EQ(census.counts[Outcome::invalid], 2);
    }
}

TEST(Census, AnEmptySceneHasNoCounts) {
    EXPECT_EQ(take_census({}, {}, {.keep_outcomes = true}).counts, OutcomeCounts());
}

TEST(Census, CountsWhatAnEpsilonMakesUnpickable) {
    const Scene scene =
        scene_of(make_mesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1e-3, 0}, {2, 0, 0}},
                           {{0, 1, 2}, {0, 1, 3}, {0, 1, 4}}));
    EXPECT_EQ(count_unpickable(scene, 0, 1), 0);
    EXPECT_EQ(count_unpickable(scene, 1e-2, 1), 1);
    EXPECT_EQ(count_unpickable(scene, 1e-2, 100), 0);
    EXPECT_EQ(count_unpickable(scene, 1, 1), 1);
    EXPECT_EQ(count_unpickable(scene, 1.01, 1), 2);
}

}  // namespace
}  // namespace triscope
