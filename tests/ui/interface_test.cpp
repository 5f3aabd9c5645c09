#include "ui/interface.h"

#include <gmock/gmock.h>

#include "support/scratch_folder.h"
#include "support/shapes.h"
#include "ui/line_breaks.h"
#include "ui/painter.h"
#include "viewer/rays/rays_mode.h"

namespace triscope {
namespace {

class InterfaceTest : public testing::Test {
protected:
    using Kind = InputEvent::Kind;

    InterfaceTest() {
        viewer.show(std::make_shared<Scene>(scene_of(cube_mesh())));
        viewer.settle();
        frame();
    }

    void frame() { interface.frame({1024, 640}); }
    dvec2 middle() const { return interface.viewport_origin() + viewer.viewport / 2; }

    /// All of it arrives between two frames, as it does when frames are slow.
    void drag(const dvec2& from, const dvec2& to, int button = 0) {
        interface.send({.amount = from});
        interface.send({.kind = Kind::button, .code = button, .down = true});
        interface.send({.amount = to});
        interface.send({.kind = Kind::button, .code = button});
        frame();
    }

    void press(const std::string& shortcut, std::optional<ImGuiKey> key = {}) {
        interface.send({.kind = Kind::key, .down = true, .key = key, .shortcut = shortcut});
        interface.send({.kind = Kind::key, .key = key});
        frame();
    }

    void enter(const std::string& text) {
        frame();
        for (const char c : text) interface.send({.kind = Kind::text, .code = c});
        press("Enter", ImGuiKey_Enter);
    }

    Viewer viewer;
    Interface interface { viewer };
};

TEST_F(InterfaceTest, AClickPicksAndADragDoesNot) {
    const Camera before = viewer.stage().camera;
    drag(middle() + 40.0, middle() + dvec2(90, 40));
    EXPECT_FALSE(viewer.stage().pick);
    EXPECT_NE(viewer.stage().camera.eye, before.eye);
    EXPECT_EQ(viewer.stage().camera.target, before.target);

    drag(middle(), middle() + 1.0);
    ASSERT_TRUE(viewer.stage().selection);
    EXPECT_EQ(viewer.stage().pick->pixel, dvec2(viewer.viewport / 2) + 0.5);

    drag(middle(), middle() + 30.0, 1);
    EXPECT_NE(viewer.stage().camera.target, before.target);
}

TEST_F(InterfaceTest, AnIdleWindowAsksForNoFrames) {
    frame();
    EXPECT_FALSE(interface.next_frame_in());
}

TEST_F(InterfaceTest, ATextFieldKeepsTheKeys) {
    press("E");
    EXPECT_TRUE(viewer.display.edges);
    press("Ctrl+G");
    press("E");
    EXPECT_TRUE(viewer.display.edges);
    press("Escape", ImGuiKey_Escape);
    press("E");
    EXPECT_FALSE(viewer.display.edges);
}

TEST_F(InterfaceTest, KeysThatATextFieldHasNoUseForStillWork) {
    press("Ctrl+G");
    ASSERT_TRUE(ImGui::GetIO().WantTextInput);
    press("F3");
    EXPECT_EQ(viewer.mode().name(), "rays");
    press("Ctrl+G");
    press("Ctrl+V");
    EXPECT_EQ(viewer.errors, 0U);
    press("Ctrl+P");
    EXPECT_EQ(viewer.dialog, Dialog::commands);
    press("Ctrl+S");
    EXPECT_EQ(viewer.dialog, Dialog::file);
}

TEST_F(InterfaceTest, CtrlVPastesARay) {
    press("F3");
    ImGui::SetClipboardText("origin (0, 0, 5)\ndirection (0, 0, -1)\n");
    press("Ctrl+V");
    const auto& held = viewer.mode<RaysMode>().state().held;
    ASSERT_TRUE(held);
    EXPECT_EQ(held->ray.origin, dvec3(0, 0, 5));
    EXPECT_EQ(viewer.errors, 0U);
}

TEST_F(InterfaceTest, AHitThatIsCutAwayIsLetGo) {
    viewer.pick({{0.1, 0.2, 5}, {0, 0, -1}});
    viewer.run("section -z");
    EXPECT_TRUE(viewer.stage().selection);
    EXPECT_EQ(viewer.stage().pick->hits.size(), 1U);
    viewer.run("section z");
    EXPECT_FALSE(viewer.stage().selection);
    viewer.run("show-all");
    EXPECT_EQ(viewer.stage().pick->hits.size(), 2U);
}

TEST_F(InterfaceTest, AnotherModelClearsOldErrors) {
    viewer.run_or_report("frobnicate");
    ASSERT_EQ(viewer.messages().size(), 1U);
    viewer.show(std::make_shared<Scene>(scene_of(cube_mesh())));
    EXPECT_TRUE(viewer.messages().empty());
}

TEST(Fitting, FormulasStayOnOneLine) {
    const auto broken = [](std::string_view line, float width) {
        return broken_lines(line, width,
                            [](std::string_view text) { return static_cast<float>(text.size()); });
    };
    EXPECT_EQ(broken("Move it to V2 = (2, 5, 0) now", 20), "Move it to\nV2 = (2, 5, 0) now");
    EXPECT_EQ(broken("so here u + v = 1.4", 14), "so here\nu + v = 1.4");
    EXPECT_EQ(broken("V2 = (2, 5, 0)", 10), "V2 =\n(2, 5, 0)");
    EXPECT_EQ(broken("(20, 50, 10)", 8), "(20, 50,\n10)");
    EXPECT_EQ(broken("a longword", 5), "a\nlongw\nord");
}

TEST_F(InterfaceTest, TheCommandFinderRunsWhatIsTyped) {
    press("Ctrl+P");
    enter("select face 7");
    EXPECT_EQ(viewer.dialog, Dialog::none);
    ASSERT_TRUE(viewer.stage().selection);
    EXPECT_EQ(viewer.stage().selection->face, 7U);
}

TEST_F(InterfaceTest, TheFileDialogAsksBeforeOverwriting) {
    const ScratchFolder folder;
    press("Ctrl+S");
    enter(folder.write("old.json", "mine"));
    press("Enter", ImGuiKey_Enter);
    EXPECT_EQ(viewer.dialog, Dialog::file);
    EXPECT_EQ(folder.read("old.json"), "mine");

    press("Escape", ImGuiKey_Escape);
    press("Ctrl+S");
    enter(folder.path() / "new");
    EXPECT_EQ(viewer.dialog, Dialog::none);
    EXPECT_THAT(folder.read("new.json"), testing::HasSubstr("triscope-bookmark"));
}

TEST_F(InterfaceTest, DraggingASplitterIsRemembered) {
    const dvec2 grip(interface.viewport_origin().x - 2, 300);
    drag(grip, grip - dvec2(40, 0));
    EXPECT_NEAR(viewer.settings.panels["inspect.left"], grip.x - 38, 1);
}

TEST_F(InterfaceTest, NamesFromFilesStayText) {
    // Each visible character is four vertices, so a name is whole if it costs what letters do.
    const auto vertices_with = [&](const std::string& name) {
        Scene scene = scene_of(cube_mesh());
        scene.path = name;
        scene.nodes = {{name}};
        scene.warnings = {name};
        scene.instances.push_back(scene.instances[0]);
        scene.triangles_before = {0, 12, 24};
        viewer.show(std::make_shared<Scene>(std::move(scene)));
        viewer.settle();
        viewer.run("select face 0");
        frame();
        return ImGui::GetDrawData()->TotalVtxCount;
    };
    EXPECT_EQ(vertices_with("%s%n##a\x1bЖ"), vertices_with("abcdefg\\x1bh"));
    EXPECT_GT(vertices_with("ab"), vertices_with("a"));
}

TEST(ImagePainter, PaintsShapesAndLabelsAtAnySize) {
    Drawing drawing{.size = {100, 50}};
    drawing.polygon({{0, 0}, {20, 0}, {20, 10.125}, {0, 10.125}}, rgb(0xff0000));
    drawing.label({70, 30}, "V0 · ε", rgb(0x00ff00), dvec2(0), false);
    Image image{.width = 400, .height = 200};
    image.pixels.assign(400 * 200, rgb(0));
    paint_on_image(image, drawing, palette_for(true));

    EXPECT_EQ(image.pixels[39 * 400 + 79], rgb(0xff0000));
    EXPECT_EQ(image.pixels[40 * 400 + 79], rgb(0x800000));
    EXPECT_EQ(image.pixels[39 * 400 + 80], rgb(0));
    EXPECT_GT(std::count(image.pixels.begin(), image.pixels.end(), rgb(0x00ff00)), 200);
}

}  // namespace
}  // namespace triscope
