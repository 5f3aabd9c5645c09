#include "pick/json.h"
#include "viewer/fixture.h"
#include "viewer/number_text.h"
#include "viewer/script.h"
#include "viewer/shared_commands.h"
#include "viewer/triangle_diagram.h"

namespace triscope {
namespace {

using testing::HasSubstr;

TEST(Commands, ArgumentsReadBackExactly) {
    Commands commands;
    commands.add("try", {Param::vector("at"), Param::text("first"), Param::text("last")}, "", {});
    const dvec3 at(0.1, -5000000.123, 1e-300);
    for (const std::string text :
         {"plain", "", "two words", "a \"quote\" \\ and, more", "%s ##\n"}) {
        const Args args = commands.parse(command("try", at, text, text)).second;
        EXPECT_EQ(args.vector(0), at);
        EXPECT_EQ(args.text(1), text);
        EXPECT_EQ(args.text(2), text);
    }
    const Args typed = commands.parse("\tTRY 1, 2 ,3  a my file.obj \r").second;
    EXPECT_EQ(typed.vector(0), dvec3(1, 2, 3));
    EXPECT_EQ(typed.text(2), "my file.obj");
}

TEST(Commands, RefusalsNameTheCause) {
    Viewer viewer;
    for (const auto& [line, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"frobnicate", "no command \"frobnicate\""},
             {"shading shiny", "expected smooth|flat"},
             {"select face", "ID is missing"},
             {"select face 1.5", "whole number"},
             {"select face 0", "no instance 0"},
             {"orbit 1,nan", "finite"},
             {"fov 500", "1 to 150"},
             {"edges on off", "too many"},
             {"copy \"open", "quote"},
             {"look-at 0,0,0 0,0,0", "camera"}})
        EXPECT_THAT(error_of([&, text = line] { viewer.run(text); }), HasSubstr(cause));
}

TEST(Commands, AMissingPathAsksForAFile) {
    Viewer viewer;
    viewer.press("ctrl+o");
    EXPECT_EQ(viewer.dialog, Dialog::file);
    EXPECT_EQ(viewer.file_command, "open");
}

TEST(Commands, TheReferenceListsEveryOneWithItsHelp) {
    const Viewer viewer;
    const std::string reference = command_reference(viewer.commands());
    for (const Command& command : viewer.commands().all()) {
        EXPECT_NE(command.help, "") << command.name;
        EXPECT_THAT(reference, HasSubstr("`" + command.usage() + "`: " + command.help));
    }
}

TEST(Commands, ZoomingOutCannotLoseTheModel) {
    Viewer viewer;
    open_from_above(viewer, data_file("squares.obj"));
    for (int i = 0; i < 100; ++i) viewer.run("zoom 0.5");
    EXPECT_NEAR(viewer.stage().camera.pixel_length(dvec3(0)), 2.25, 0.75);
}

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

TEST(Scripts, RunInOrderAndNameTheLineThatFails) {
    const ScratchFolder folder;
    const auto run = [&](Viewer& viewer, const std::string& text) {
        return error_of(
            [&] { Script(folder.write("s.tsc", text), viewer.commands()).run(viewer); });
    };
    const std::string open = command("open", data_file("squares.obj").string());
    Viewer good, slip, refused, missing;
    EXPECT_EQ(run(good, "\xef\xbb\xbf# A comment\r\n" + open + "\r\n\r\nselect face 1\r\n"), "");
    EXPECT_EQ(good.stage().selection->face, 1U);
    EXPECT_THAT(run(slip, "edges on\n\nedgse\n"), HasSubstr("s.tsc:3: there is no command"));
    EXPECT_FALSE(slip.display.edges);
    EXPECT_THAT(run(refused, open + "\nselect face 2"), HasSubstr("s.tsc:2: there is no face 2"));
    EXPECT_THAT(run(missing, "edges\nopen nowhere.obj\ngrid"), HasSubstr("s.tsc:2: "));
}

TEST(Drawings, LabelsNeverOverlapOrLeaveTheDrawing) {
    Drawing drawing{.size = {300, 200}};
    for (int i = 0; i < 30; ++i) drawing.label({290 - i % 3, 5 + i % 2}, "label", Rgba(255));
    const auto placed = place_labels(drawing, [](const std::string&) { return dvec2(30, 12); });
    EXPECT_GE(placed.size(), 3U);
    for (const PlacedLabel& a : placed) {
        EXPECT_TRUE(a.min.x >= 0 && a.min.y >= 0 && a.max.x <= 300 && a.max.y <= 200);
        for (const PlacedLabel& b : placed)
            EXPECT_TRUE(&a == &b || a.max.x <= b.min.x || b.max.x <= a.min.x ||
                        a.max.y <= b.min.y || b.max.y <= a.min.y);
    }
}

TEST(Drawings, HugeAndNonFiniteShapesAreCutDown) {
    Drawing drawing{.size = {100, 100}};
    drawing.line({50, 50}, {1e18, 50}, {.dashed = true});
    drawing.polygon({{0, 0}, {NAN, 1}, {5, 5}}, Rgba(255));
    drawing.label({50, 50}, "a<b", Rgba(255));
    EXPECT_THAT(plain_shapes(drawing, palette_for(true)).shapes.size(),
                testing::AllOf(testing::Gt(4U), testing::Lt(12U)));
    const std::string svg = svg_text(drawing, palette_for(true));
    EXPECT_THAT(svg, HasSubstr(">a&#60;b<"));
    EXPECT_THAT(svg, testing::Not(HasSubstr("nan")));
}

TEST(Drawings, TheDiagramKeepsATrianglesShapeAtAnyScale) {
    for (const double scale : {1e-150, 1.0, 1e150}) {
        const FlatTriangle flat =
            fit_triangle({dvec3(0), dvec3(0, 3 * scale, 0), dvec3(0, 0, 4 * scale)}, {300, 200});
        const double base = glm::distance(flat[1], flat[2]);
        EXPECT_NEAR(glm::distance(flat[0], flat[1]) / base, 0.6, 1e-12);
        EXPECT_NEAR(glm::distance(flat[0], flat[2]) / base, 0.8, 1e-12);
    }
}

TEST(Numbers, FitTheirColumnAndNeverRoundToZero) {
    EXPECT_EQ(short_number(0.5), "0.5");
    EXPECT_EQ(short_number(-1.0 / 3), "-0.333333");
    EXPECT_EQ(short_number(1.23456e-20), "1.23e-20");
    EXPECT_EQ(short_number(5000000.123, 17), "5000000.123");
    EXPECT_EQ(short_number(-0.0), "0");
}

}  // namespace
}  // namespace triscope
