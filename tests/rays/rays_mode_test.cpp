#include "viewer/rays/rays_mode.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "explain/cases.h"
#include "pick/json.h"
#include "pick/pick_text.h"
#include "render/fixture.h"
#include "ui/interface.h"

namespace triscope {
namespace {

using testing::HasSubstr;

class Rays : public testing::Test {
protected:
    void show(std::shared_ptr<const Scene> scene) {
        viewer.viewport = {160, 120};
        viewer.show(std::move(scene));
        viewer.settle();
        run({"mode rays", "grid off"});
    }
    void run(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) {
            viewer.run(line);
            viewer.settle();
        }
    }
    const RaysMode& mode() const { return viewer.mode<RaysMode>(); }
    Ray ray() const { return mode().state().held.value_or(HeldRay()).ray; }
    const OutcomeCounts& counts() const { return mode().surveys().coloring()->counts; }

    /// Which outcome's colour the screen has at a point of the world. Light only scales a colour.
    std::string_view outcome_shown_at(const dvec3& point) const {
        const Frame frame = viewer.frame();
        const Image image = picture_of(frame);
        const glm::ivec2 pixel = project(frame.camera, point).value_or(dvec2(0));
        const dvec3 seen(image.pixels[pixel.y * image.width + pixel.x]);
        for (size_t i = 0; i < outcome_count; ++i) {
            const dvec3 color(outcome_color(viewer.palette(), static_cast<Outcome>(i)));
            const double light = magnitude(seen) / magnitude(color);
            if (light > 0.7 && light < 1.1 && max_norm(seen - light * color) < 2)
                return name(static_cast<Outcome>(i));
        }
        return "plain";
    }

    std::string copied;
    Viewer viewer{Host{.copy = [this](const std::string& text) { copied = text; }}};
};

TEST_F(Rays, EachReasonHasItsColourOnScreen) {
    for (const bool dark : {true, false})
        for (size_t i = 0; i < reason_names.size(); ++i) {
            const auto reason = static_cast<Reason>(i);
            TestCase test = case_for(reason);
            // Only a kernel that rounds can find no area in a triangle that shows.
            const bool collapses = reason == Reason::degenerate;
            if (collapses)
                test.triangle = {dvec3(1e9), dvec3(1e9 + 1, 1e9, 1e9), dvec3(1e9, 1e9 + 1, 1e9)};
            const auto& [v0, v1, v2] = test.triangle;
            show(copies_of(make_mesh({v0, v1, v2}, {{0, 1, 2}}), 1, 0));
            viewer.display.dark = dark;
            run({"ray " + ray_arguments(test.ray),
                 command("ray-epsilon", "float", test.kernel.epsilon),
                 collapses || reason == Reason::below_epsilon ? "ray-kernel float"
                                                              : "ray-kernel exact"});
            EXPECT_EQ(outcome_shown_at(v0 + dvec3(0.3, 0.3, 0)), name(outcome_of(reason)));
            EXPECT_EQ(counts()[outcome_of(reason)], 1);
        }
}

TEST_F(Rays, LostSkippedAndFilteredTrianglesShowAsSuch) {
    show(copies_of(ball_mesh(2), 1, 0));
    run({"ray 0.1,0.2,-5,0,0,1", "look-at 0,0,5 0,0,0"});
    const dvec3 exit = ray().at(mode().findings()->hits.at(1).t);
    EXPECT_EQ(outcome_shown_at(exit), "farther_hit");
    run({"ray-only u"});
    EXPECT_EQ(outcome_shown_at(exit), "plain");
    run({"ray-show hit", "ray-scope reached"});
    EXPECT_EQ(outcome_shown_at(exit), "plain");
    run({"ray-show all on"});
    EXPECT_EQ(outcome_shown_at(exit), "skipped");

    run({"click-at " + argument(exit)});
    EXPECT_TRUE(mode().findings()->cutting_step);
    run({"ray-copy text"});
    EXPECT_THAT(copied, HasSubstr("lost to a nearer one"));
    EXPECT_THAT(copied, HasSubstr("Skipped by the BVH"));
}

TEST_F(Rays, APastedRayGetsItsOwnTriangleAndAnUprightView) {
    show(copies_of(ball_mesh(2), 1, 0));
    run({"ray 0.1,0.2,5,0,0,-1", "ray-triangle 7",
         "ray-paste o=(0.1, 5, 0.2) d=(0, -1, 0) tmax=2"});
    EXPECT_EQ(mode().findings()->report->derivation.trace.reason, Reason::beyond_tmax);
    const Camera& camera = viewer.model().camera;
    EXPECT_GT(camera.axes().up.y, 0.7);
}

TEST_F(Rays, TheTriangleViewShowsTheStripAndTheWedge) {
    show(copies_of(make_mesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}), 1, 0));
    run({"ray 0.2,0.2,1,0,0,-1", "ray-view triangle", "look-at 1,-1,6 0.5,0.3,0"});
    const Frame frame = viewer.frame();
    ASSERT_TRUE(frame.wash);
    ASSERT_EQ(frame.wash->width, 160);
    for (const Reason reason : {Reason::u_below_0, Reason::u_above_1, Reason::v_below_0,
                                Reason::sum_above_1, Reason::hit}) {
        const dvec3 origin = case_for(reason).ray.origin;
        const glm::ivec2 pixel =
            project(frame.camera, {origin.x, std::max(origin.y, -0.3), 0}).value_or(dvec2(0));
        EXPECT_EQ(glm::u8vec3(frame.wash->pixels[pixel.y * 160 + pixel.x]),
                  glm::u8vec3(viewer.palette().of(reason)))
            << name(reason);
    }
}

TEST_F(Rays, AClickFreezesItsRayAndLaterOnesChooseTriangles) {
    show(copies_of(ball_mesh(2), 1, 0));
    const Ray miss = viewer.ray_at({2, 2});
    run({"click 2,2", "orbit 30,10"});
    EXPECT_EQ(ray(), miss);
    EXPECT_EQ(counts()[Verdict::hit], 0);

    const auto under = viewer.model().picker->nearest(viewer.ray_at({81, 61}));
    run({"click 81,61"});
    EXPECT_EQ(ray(), miss);
    EXPECT_EQ(mode().findings()->subject, id_of(under.value_or(Hit())));

    run({"key N", "click 81,61"});
    EXPECT_EQ(ray(), viewer.ray_at({81, 61}));
    EXPECT_EQ(counts()[Outcome::nearest_hit], 1);
}

TEST_F(Rays, DraggingAnEndRecolours) {
    show(copies_of(ball_mesh(2), 1, 0));
    run({"ray 3,0.2,0.1,-2,0,0", "ray-look side"});
    const dvec3 end = mode().state().held.value_or(HeldRay()).end();
    const OutcomeCounts before = counts();
    run({"drag ray-origin 20,20", "drop"});
    EXPECT_LT(magnitude(mode().state().held.value_or(HeldRay()).end() - end), 1e-12);
    const dvec3 origin = ray().origin;
    run({"drag ray-end 150,5", "drop"});
    EXPECT_EQ(ray().origin, origin);
    EXPECT_NEAR(magnitude(ray().direction), 2, 1e-12);
    EXPECT_NE(counts(), before);
    EXPECT_EQ(counts(), take_census(*viewer.model().scene, ray()).counts);
}

TEST_F(Rays, ARefusedEditLeavesTheRay) {
    show(copies_of(cube_mesh(), 1, 0));
    run({"ray 0.1,0.2,5,0,0,-1", "ray-tmax 3"});
    const Ray before = ray();
    for (const char* line :
         {"ray-direction 0,0,0", "ray-tmin 4", "ray 1 2 3", "ray-triangle 12", "ray-triangle 0 1"})
        EXPECT_THROW(viewer.run(line), Error) << line;
    EXPECT_EQ(ray(), before);
    EXPECT_EQ(counts()[outcome_of(Reason::beyond_tmax)], 2);
}

TEST_F(Rays, FindingALeakFliesToAWrongMiss) {
    show(copies_of(ball_mesh(4), 1, 0));
    const double distance = viewer.model().camera.distance();
    run({"ray-leak", "ray-copy command"});
    EXPECT_THAT(mode().leak_result(), HasSubstr("Leak after"));
    EXPECT_LT(viewer.model().camera.distance(), distance / 2);
    EXPECT_THAT(copied, HasSubstr("--kernel float"));
    const TestCase test = mode().test().value_or(TestCase());
    EXPECT_EQ(compare_kernels(test)[1].disagreement, Disagreement::wrong_miss);

    run({"ray-epsilon double 1e6"});
    EXPECT_EQ(*mode().surveys().unpickable(KernelKind::textbook_double),
              viewer.model().scene->triangle_count());
}

TEST_F(Rays, ItsStateSurvivesABookmark) {
    show(copies_of(ball_mesh(1), 3, 2));
    run({"ray 0.1,0.2,5,0,0,-3 --tmin=-inf --tmax=7 --cull-back", "ray-triangle 5 2", "ray-step 4",
         "ray-traversal 3", "ray-depth 1", "ray-view triangle", "ray-scope reached",
         "ray-kernel double", "ray-epsilon double 1e-8", "ray-show v off", "ray-legend on"});
    Json saved = Json::object();
    viewer.mode().save(saved);
    const auto test = mode().test();

    viewer.mode().restore(Json::object());
    EXPECT_FALSE(mode().state().held);
    viewer.mode().restore(Json::parse(saved.dump()));
    viewer.settle();
    Json again = Json::object();
    viewer.mode().save(again);
    EXPECT_EQ(again, saved);
    EXPECT_EQ(mode().test(), test);
    EXPECT_EQ(mode().state().faded_out, outcome_set(Verdict::v));
}

TEST_F(Rays, PastThePaintLimitOnlyReachedTrianglesAreColoured) {
    std::vector<dmat4> places(21000, dmat4(1));
    for (size_t i = 0; i < places.size(); ++i) places[i][3].x = 3.0 * i;
    show(std::make_shared<const Scene>(placed_scene(ball_mesh(4), places)));
    ASSERT_GT(viewer.model().scene->triangle_count(), paint_limit);
    run({"ray 0.1,0.2,0,0,0,1"});
    const Frame frame = viewer.frame();
    EXPECT_FALSE(frame.paint);
    size_t corners = 0;
    for (const auto& layer : frame.layers) corners += layer->triangles.size();
    EXPECT_EQ(corners, 3 * mode().findings()->traversal.tested.size());
    EXPECT_EQ(counts()[Outcome::nearest_hit], 1);
}

TEST_F(Rays, EveryViewAndStepOfEveryKernelLaysOut) {
    Interface window(viewer);
    show(copies_of(ball_mesh(1), 3, 2));
    window.frame({1024, 640});
    run({"ray 0.1,0.2,5,0,0,-1"});
    for (const std::string_view kernel : kernel_names)
        for (int step = 1; step <= 9; ++step) {
            run({command("ray-kernel", kernel), command("ray-step", step)});
            window.frame({1024, 640});
            EXPECT_EQ(mode().step(), step - 1);
        }
    run({"ray-step", "ray-traversal 1", "key Right", "key Right", "key Left"});
    EXPECT_EQ(mode().traversal_step(), 1);
    for (const std::string_view view : rays_view_names) {
        run({command("ray-view", view)});
        window.frame({1024, 640});
        const Frame frame = viewer.frame();
        EXPECT_EQ(frame.paint != nullptr, view == "mesh");
        EXPECT_EQ(frame.wash != nullptr, view != "mesh" && view != "tree");
        EXPECT_EQ(frame.layers.size(), view == "tree" ? 1 : 0);
    }
    EXPECT_EQ(viewer.errors, 0);
}

}  // namespace
}  // namespace triscope
