#include "viewer/fixture.h"
#include "viewer/script.h"
#include "viewer/shared_commands.h"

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

TEST(Commands, ThoseAboutTheModelComeBackToItFromLearnMode) {
    Viewer viewer;
    for (const char* line : {"sample", "goto face 7"}) {
        viewer.run("mode learn");
        viewer.run(line);
        viewer.settle();
        EXPECT_EQ(viewer.mode().name(), "inspect") << line;
    }
    EXPECT_EQ(viewer.model().selection.value().face, 7U);
}

TEST(Commands, TheInterfacesScaleLeavesRoomForThePanels) {
    Viewer viewer;
    viewer.monitor_scale = 2;
    const auto scale_in = [&](int width, int height) {
        viewer.window_size = {width, height};
        return viewer.interface_scale();
    };
    EXPECT_EQ(scale_in(3840, 2160), 2);
    EXPECT_EQ(scale_in(1920, 1080), 1.625);
    EXPECT_EQ(scale_in(800, 600), 1);
    viewer.run("scale 4");
    EXPECT_EQ(scale_in(2048, 4000), 2);
    viewer.run("scale 0.75");
    EXPECT_EQ(scale_in(800, 600), 0.75);
    viewer.run("present");
    EXPECT_EQ(scale_in(3840, 2160), 3 * scale_in(1280, 720));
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

}  // namespace
}  // namespace triscope
