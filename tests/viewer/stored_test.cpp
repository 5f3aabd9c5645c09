#include "viewer/fixture.h"

namespace triscope {
namespace {

using testing::HasSubstr;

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
