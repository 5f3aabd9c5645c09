#include "pick/json.h"
#include "pick/pick_text.h"
#include "viewer/fixture.h"

namespace triscope {
namespace {

using testing::HasSubstr;

TEST(Picking, AClickListsEveryHitAndSelectsTheNearest) {
    std::vector<PickResult> printed;
    Viewer viewer({.picked = [&](const PickResult& pick) { printed.push_back(pick); }});
    open_from_above(viewer, data_file("squares.obj"));
    viewer.run("click-at 0.5,-0.25,0");
    const Stage& stage = viewer.stage();
    ASSERT_EQ(stage.pick->hits.size(), 2U);
    EXPECT_EQ(stage.selection->face, 0U);
    EXPECT_LT(magnitude(stage.selection->hit->point - dvec3(0.5, -0.25, 0)), 1e-12);
    ASSERT_EQ(printed.size(), 1U);
    EXPECT_EQ(printed[0].hits.size(), 1U);
    EXPECT_TRUE(printed[0].pixel);

    viewer.press("B");
    EXPECT_EQ(stage.selection->face, 1U);
    viewer.run("click 1,1");
    EXPECT_FALSE(stage.selection);
    EXPECT_TRUE(stage.pick->hits.empty());
}

TEST(Picking, WhatIsNotDrawnIsNotPicked) {
    Viewer viewer;
    open_from_above(viewer, data_file("squares.obj"));
    const auto picked_face = [&](const char* line) {
        viewer.run(line);
        viewer.run("click 410,320");
        return viewer.stage().selection ? viewer.stage().selection->face : no_id;
    };
    EXPECT_EQ(picked_face("section z -0.5"), 1U);
    EXPECT_EQ(picked_face("section -z -0.5"), 0U);
    EXPECT_EQ(picked_face("show 0 off"), no_id);
    EXPECT_EQ(picked_face("show-all"), 0U);
    EXPECT_EQ(picked_face("view back"), 1U);
    EXPECT_EQ(picked_face("cull on"), no_id);
}

TEST(Picking, HoverAndClicksLeaveThePictureAlone) {
    Viewer viewer;
    open_from_above(viewer, data_file("squares.obj"));
    const Frame before = viewer.frame();
    viewer.run("hover 410,320");
    viewer.run("click");
    viewer.update();
    EXPECT_TRUE(viewer.stage().hover);
    EXPECT_TRUE(viewer.frame() == before);
}

TEST(Picking, CopiesTheSelectedHit) {
    std::string clipboard;
    Viewer viewer({.copy = [&](const std::string& text) { clipboard = text; }});
    const ScratchFolder folder;
    open_from_above(viewer, folder.write("it's %s.obj", contents(data_file("squares.obj"))));
    viewer.run("click 410,320");
    viewer.run("select-hit 2");
    viewer.run("copy-pick json");
    EXPECT_EQ(Json::parse(clipboard)["hits"][0]["face"], 1);
    viewer.run("copy-pick command");
    EXPECT_THAT(clipboard, HasSubstr("it'\\''s %s.obj'"));
    EXPECT_THAT(clipboard, testing::EndsWith(" --all"));
}

TEST(Picking, APrintedPickOnASharedEdgeIsThePickersNearest) {
    std::string printed;
    Viewer viewer({.picked = [&](const PickResult& pick) { printed = pick_json(pick); }});
    open_from_above(viewer, data_file("squares.obj"));
    const Ray ray{{0, 0, 5}, {0, 0, -1}};
    viewer.pick(ray);
    ASSERT_EQ(viewer.model().pick->hits.at(0).ties.size(), 1U);
    EXPECT_EQ(printed, pick_json(viewer.model().picker->pick(ray)));
}

}  // namespace
}  // namespace triscope
