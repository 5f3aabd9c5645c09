#include "ui/interface.h"

#include <gmock/gmock.h>
#include <imgui_internal.h>

#include "support/scratch_folder.h"
#include "support/shapes.h"
#include "viewer/learn/learn_mode.h"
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

TEST_F(InterfaceTest, TypedDigitsAnswerAQuestionAndLeaveTheCameraAlone) {
    viewer.run("lesson barycentric");
    frame();
    const Camera before = viewer.stage().camera;
    for (const char c : std::string("1, 4, 0")) {
        interface.send({.kind = Kind::key, .down = true, .shortcut = {c}});
        interface.send({.kind = Kind::text, .code = c});
        interface.send({.kind = Kind::key});
    }
    frame();
    EXPECT_EQ(viewer.stage().camera, before);
    press("Enter", ImGuiKey_Enter);
    EXPECT_TRUE(viewer.mode<learn::LearnMode>().course().first_answers().at(0));
}

TEST_F(InterfaceTest, APresentedLessonIsLargeAndNeedsNoScrolling) {
    const auto settle_layout = [&] {
        for (frame(); interface.next_frame_in() == 0;) frame();
    };
    viewer.run("lesson barycentric");
    viewer.run("present");
    settle_layout();
    EXPECT_GT(interface.viewport_origin().x, 380);
    EXPECT_EQ(interface.viewport_origin().x + viewer.viewport.x, 1024);
    for (int presses = 0; presses < 11; ++presses) {
        press("PageDown");
        settle_layout();
        for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows)
            EXPECT_FALSE(window->Active && window->ScrollMax.y > 0) << window->Name << presses;
    }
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

TEST_F(InterfaceTest, TheCommandFinderRunsWhatIsTyped) {
    press("Ctrl+P");
    enter("select face 7");
    EXPECT_EQ(viewer.dialog, Dialog::none);
    ASSERT_TRUE(viewer.stage().selection);
    EXPECT_EQ(viewer.stage().selection->face, 7U);

    // The help of `open`, which comes earlier, has these letters too.
    press("Ctrl+P");
    enter("less");
    EXPECT_EQ(viewer.mode().name(), "learn");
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

}  // namespace
}  // namespace triscope
