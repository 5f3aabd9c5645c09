#include <fstream>

#include "viewer/check/check_mode.h"
#include "viewer/fixture.h"
#include "viewer/loader.h"
#include "viewer/signal.h"

namespace triscope {
namespace {

using testing::HasSubstr;

constexpr const char* one_triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::string large_obj() {
    std::string text;
    for (int i = 0; i < 50000; ++i)
        text += fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -3 -2 -1\n", i);
    return text;
}

/// A viewer that sleeps until it is woken, as the window's does.
struct WokenViewer {
    Signal woken;
    Viewer viewer{{.wake = [this] { woken.send(); }}};

    bool update_until(const std::function<bool()>& done) {
        for (viewer.update(); !done(); viewer.update())
            if (!woken.take()) return false;
        return true;
    }
};

TEST(Loading, AFailureSaysWhyAndKeepsTheModel) {
    const ScratchFolder folder;
    Viewer viewer;
    open_from_above(viewer, data_file("squares.obj"));
    viewer.open(folder.write("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\n"));
    EXPECT_THAT(error_of([&] { viewer.settle(); }), HasSubstr("cut.ply"));
    EXPECT_EQ(viewer.model().scene->triangle_count(), 4U);
    EXPECT_EQ(viewer.settings.recent_files.size(), 1U);
}

TEST(Loading, TheMeshComesBeforeItsPickerAndAnEarlyClickIsKept) {
    Viewer viewer;
    viewer.show(std::make_shared<Scene>(load_scene(data_file("squares.obj"))));
    EXPECT_TRUE(viewer.frame().scene);
    EXPECT_FALSE(viewer.model().picker);
    viewer.run("cancel");
    viewer.run("click");
    viewer.settle();
    EXPECT_TRUE(viewer.model().selection);
}

TEST(Loading, ASketchThePickerTheFullPictureAndTheCheckTakeTurns) {
    Viewer viewer;
    viewer.loader().put_picture_first();
    open_from_above(viewer, data_file("squares.obj"));
    EXPECT_FALSE(viewer.model().picker);
    EXPECT_TRUE(viewer.loader().busy());
    viewer.loader().picture_shown(false);
    viewer.settle();
    EXPECT_TRUE(viewer.model().picker);
    EXPECT_FALSE(viewer.mode<CheckMode>().findings.report());
    viewer.loader().picture_shown(true);
    viewer.settle();
    EXPECT_TRUE(viewer.mode<CheckMode>().findings.report());
}

TEST(Loading, CancellingKeepsTheModelAndTheLastOpenWins) {
    const ScratchFolder folder;
    const auto large = folder.write("large.obj", large_obj());
    Viewer viewer;
    open_from_above(viewer, data_file("squares.obj"));
    viewer.open(large);
    viewer.run("cancel");
    viewer.settle();
    EXPECT_EQ(viewer.model().scene->triangle_count(), 4U);
    viewer.open(large);
    viewer.open(folder.write("one.obj", one_triangle));
    viewer.settle();
    EXPECT_EQ(viewer.model().scene->triangle_count(), 1U);
}

TEST(Loading, QuittingAtAnyStageDeliversNothingMore) {
    const ScratchFolder folder;
    const auto large = folder.write("large.obj", large_obj());
    for (const bool after_reading : {false, true}) {
        bool finished = false;
        {
            WokenViewer woken;
            woken.viewer.open(large, [&] { finished = true; });
            ASSERT_TRUE(
                woken.update_until([&] { return !after_reading || woken.viewer.frame().scene; }));
            finished = false;
        }
        EXPECT_FALSE(finished);
    }
}

TEST(Reloading, FollowsTheFileAndKeepsCameraSelectionAndPins) {
    const ScratchFolder folder;
    const auto path = folder.write("m.obj", one_triangle);
    WokenViewer woken;
    Viewer& viewer = woken.viewer;
    const Stage& model = viewer.model();
    open_from_above(viewer, path);
    viewer.run("click-at 0.25,0.25,0");
    viewer.run("pin");
    const Camera camera = model.camera;

    folder.write("m.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\nf 3 2 1\n");
    ASSERT_TRUE(woken.update_until([&] { return model.scene->triangle_count() == 2; }));
    EXPECT_EQ(model.camera, camera);
    EXPECT_NEAR(model.selection->hit->u, 0.125, 1e-12);
    EXPECT_NEAR(model.pins.at(0).point.x, 0.5, 1e-12);

    for (const char* broken : {"v 0 0 0\nv 1 zero", ""}) {
        const std::string before = viewer.loader().stale();
        std::ofstream(path) << broken;
        ASSERT_TRUE(woken.update_until([&] { return viewer.loader().stale() != before; }));
        EXPECT_EQ(model.scene->triangle_count(), 2U);
    }

    std::ofstream(path) << "v 0 0 0\n";
    ASSERT_TRUE(woken.update_until([&] { return model.scene->triangle_count() == 0; }));
    EXPECT_FALSE(model.selection);
    EXPECT_TRUE(model.pins.empty());
    EXPECT_EQ(viewer.loader().stale(), "");
}

TEST(Reloading, WaitsForTheWriterToFinish) {
    const ScratchFolder folder;
    const auto path = folder.write("m.obj", one_triangle);
    Signal woken;
    FileWatcher watcher({path}, [&] { woken.send(); });
    std::ofstream writer(path);
    writer << "v 0 0 0\n" << std::flush;
    EXPECT_FALSE(woken.take(std::chrono::milliseconds(300)));
    writer.close();
    ASSERT_TRUE(woken.take());
    EXPECT_TRUE(watcher.take_change());
}

}  // namespace
}  // namespace triscope
