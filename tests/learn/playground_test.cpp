#include <fmt/format.h>

#include "base/error.h"
#include "learn/edits.h"
#include "learn/fixture.h"
#include "scene/sample.h"
#include "support/scratch_folder.h"
#include "ui/interface.h"
#include "viewer/rays/rays_mode.h"

namespace triscope::learn {
namespace {

using testing::HasSubstr;

TEST_F(Learning, CornersAndTheRayDragAlikeAtEveryScale) {
    for (const auto& [preset, scale] : {std::pair{"centre", 1.0}, {"tiny", 1e-9}, {"huge", 1e9}}) {
        viewer.run(command("learn-preset", preset));
        drag("v2", scale * dvec3(3, 3, 0));
        EXPECT_LT(max_norm(figure().triangle()[2] / scale - dvec3(3, 3, 0)), 0.2) << preset;
        EXPECT_EQ(figure().triangle()[2].z, 0);
        const dvec3 level = figure().ray.origin + scale * dvec3(2, 0, 0.05);
        viewer.run(command("learn-move", "tip", level));
        EXPECT_EQ(classify(figure().test()), Reason::parallel) << preset;
    }
}

TEST_F(Learning, APickedTriangleArrivesWithItsRayAndAttributes) {
    EXPECT_THROW(viewer.run("learn-send"), Error);
    Scene scene = sample_scene();
    scene.instances[0].to_world[0][0] = -2;
    scene.instances[0].to_world[3] = {5e6, 0, 0, 1};
    finish_scene(scene);
    viewer.show(std::make_shared<Scene>(std::move(scene)));
    viewer.settle();
    viewer.run(command("click-at", interpolate(viewer.model().scene->world_triangle(0, 9).value(),
                                               dvec3(1.0 / 3))));
    const HitRecord hit = viewer.model().selection.value().hit.value();
    const Camera camera = viewer.model().camera;

    viewer.run("learn-send");
    EXPECT_EQ(viewer.mode().name(), "learn");
    EXPECT_EQ(figure().triangle(), hit.world_positions);
    EXPECT_EQ(figure().weights(), hit.weights());
    EXPECT_EQ(figure().picker->nearest(figure().ray).value().front_face, hit.front_face);
    EXPECT_EQ(figure().values.uvs, hit.uv.value().corners);
    EXPECT_EQ(figure().values.colors[1], dvec3(hit.color.value().corners[1]));
    expect_figure_in_sight();
    viewer.run("mode inspect");
    EXPECT_EQ(viewer.stage().camera, camera);
}

TEST_F(Learning, ARayThatMissesArrivesFromRaysModeWithItsTriangle) {
    viewer.show(std::make_shared<Scene>(sample_scene()));
    viewer.settle();
    viewer.run("mode rays");
    viewer.run(command("click-at", viewer.model().scene->world_triangle(0, 9).value()[0]));
    viewer.run("ray-tmax 1");
    viewer.settle();
    const TestCase held = viewer.mode<RaysMode>().test().value();
    viewer.run("learn-send");
    EXPECT_EQ(figure().test(), held);
    EXPECT_NE(classify(figure().test()), Reason::hit);
}

TEST_F(Learning, EveryViewOfEveryPresetDrawsAndExports) {
    const ScratchFolder folder;
    Interface window(viewer);
    for (const ViewName& view : view_list) viewer.run(command("learn-show", view.name, true));
    for (const Preset& preset : presets()) {
        viewer.run(command("learn-preset", preset.name));
        window.frame({640, 400});
        for (const std::string_view diagram : diagram_names) {
            viewer.run(command("learn-svg", diagram, (folder.path() / "d.svg").string()));
            const std::string svg = folder.read("d.svg");
            EXPECT_THAT(svg, HasSubstr("</svg>"));
            EXPECT_EQ(svg.find("nan"), std::string::npos) << preset.name;
            if (diagram == "plane") {
                EXPECT_NE(svg.find(">V1<"), std::string::npos) << preset.name;
            }
        }
    }
    EXPECT_EQ(viewer.errors, 0U);
}

}  // namespace
}  // namespace triscope::learn
