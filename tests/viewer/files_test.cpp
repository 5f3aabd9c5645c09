#include <condition_variable>
#include <fstream>

#include "viewer/check/check_mode.h"
#include "viewer/fixture.h"
#include "viewer/loader.h"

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

/// Lets one thread wait for another.
class Signal {
public:
    void send() {
        const std::lock_guard lock(mutex_);
        sent_ = true;
        changed_.notify_all();
    }

    /// Returns false if none came in time.
    bool take(std::chrono::milliseconds patience = std::chrono::minutes(1)) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, patience, [&] { return sent_; });
        return std::exchange(sent_, false);
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool sent_ = false;
};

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

TEST(Jobs, CancellingNeitherWaitsNorDelivers) {
    Signal may_finish;
    bool delivered = false;
    Jobs jobs({});
    Job job = jobs.start("Working", [&](Progress&) {
        may_finish.take();
        return Jobs::Delivery([&] { delivered = true; });
    });
    EXPECT_EQ(jobs.shown().size(), 1U);
    job.cancel();
    jobs.deliver();
    EXPECT_FALSE(jobs.busy());
    may_finish.send();
    jobs.wait_for_one();
    jobs.deliver();
    EXPECT_FALSE(delivered);
}

TEST(Jobs, GarbageIsFreedOnAnotherThreadOnceItIsUnused) {
    std::thread::id freed_on;
    {
        Jobs jobs({});
        std::shared_ptr<int> large(new int, [&](const int* p) {
            freed_on = std::this_thread::get_id();
            delete p;
        });
        jobs.discard(large);
        jobs.deliver();
        large.reset();
        jobs.deliver();
    }
    EXPECT_NE(freed_on, std::thread::id());
    EXPECT_NE(freed_on, std::this_thread::get_id());
}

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

TEST(Bookmarks, VersionOneOpensWhole) {
    Viewer viewer;
    viewer.run(command("open", data_file("bookmark-1.json").string()));
    viewer.settle();
    const Stage& model = viewer.model();
    EXPECT_EQ(model.scene->path.filename(), "squares.obj");
    EXPECT_EQ(model.camera, (Camera{{0, 1, 6}, {0, 0, 0}, {0, 1, 0}, 40, 3, viewer.viewport}));
    EXPECT_EQ(viewer.display, (Display{.shading = Shading::flat,
                                       .up = UpAxis::z,
                                       .edges = true,
                                       .grid = false,
                                       .textures = false,
                                       .tint_back_faces = false,
                                       .cull_back = true}));
    EXPECT_EQ(model.visibility.section, dvec4(1, 0, 0, -0.75));
    EXPECT_EQ(model.pick->ray, (Ray{{0.5, -0.5, 5}, {0, 0, -2}}));
    EXPECT_EQ(model.selection->triangle, 2U);
    ASSERT_EQ(model.pins.size(), 1U);
    EXPECT_EQ(model.pins[0].point, model.pins[0].world_positions[1]);
}

TEST(Bookmarks, RoundTripInEveryMode) {
    const ScratchFolder folder;
    const std::string first = folder.path() / "first.json";
    const std::string second = folder.path() / "second.json";
    for (size_t i = 0; i < Viewer().modes().size(); ++i) {
        Viewer saver, opener;
        open_from_above(saver, data_file("squares.obj"));
        const std::string mode = command("mode", saver.modes()[i]->name());
        for (const char* line :
             {"click 410,320", "pin", "select-hit 2", mode.c_str(), "orbit 10,20"}) {
            saver.run(line);
            saver.settle();
        }
        saver.run(command("save-bookmark", first));
        opener.run(command("open-bookmark", first));
        opener.settle();
        opener.run(command("save-bookmark", second));
        EXPECT_EQ(opener.mode().name(), saver.mode().name());
        EXPECT_EQ(opener.stage().camera, saver.stage().camera);
        EXPECT_EQ(contents(first), contents(second));
    }
}

TEST(Bookmarks, NewerOrDamagedOnesChangeNothing) {
    const ScratchFolder folder;
    Viewer viewer;
    const std::string newer = R"({"format": "triscope-bookmark", "version": 2})";
    const std::string path = folder.write("b.json", newer);
    for (const char* name : {"open", "save-bookmark"})
        EXPECT_THAT(error_of([&] { viewer.run(command(name, path)); }), HasSubstr("version 2"));
    EXPECT_EQ(contents(path), newer);

    const std::string good = contents(data_file("bookmark-1.json"));
    for (const auto& [from, to] :
         std::initializer_list<std::pair<std::string, const char*>>{{"[0, 1, 6]", "[0, 0, 0]"},
                                                                    {"[2]", "[-2]"},
                                                                    {"inspect", "paint"},
                                                                    {"\"pins\"", "pins"}}) {
        folder.write("b.json", std::string(good).replace(good.find(from), from.size(), to));
        EXPECT_THAT(error_of([&] { viewer.run(command("open", path)); }), HasSubstr("b.json"));
        EXPECT_FALSE(viewer.busy());
    }
}

TEST(StoredSettings, VersionOneOpensWholeAndSavesBack) {
    const Settings expected{false,
                            1.5,
                            {1200, 700},
                            {{"inspect.right", 420}},
                            {"/models/spot.obj", "/models/bunny.ply"}};
    const ScratchFolder folder;
    EXPECT_EQ(
        SettingsFile(folder.write("old.json", contents(data_file("settings-1.json")))).settings(),
        expected);
    SettingsFile(folder.path() / "new/settings.json").save(expected);
    EXPECT_EQ(SettingsFile(folder.path() / "new/settings.json").settings(), expected);
}

TEST(StoredSettings, DamagedOnesAreSetAsideAndNewerOnesLeft) {
    const ScratchFolder folder;
    const SettingsFile damaged(folder.write("s.json", "{\"theme"));
    EXPECT_THAT(damaged.notice(), HasSubstr("s.json.damaged"));
    EXPECT_EQ(folder.read("s.json.damaged"), "{\"theme");

    const std::string text = R"({"format": "triscope-settings", "version": 7})";
    SettingsFile newer(folder.write("s.json", text));
    newer.save({.dark = false});
    EXPECT_THAT(newer.notice(), HasSubstr("version 7"));
    EXPECT_EQ(folder.read("s.json"), text);
}

}  // namespace
}  // namespace triscope
