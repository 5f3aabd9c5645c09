#include <fmt/format.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <set>

#include "ui/interface.h"

namespace triscope {
namespace {

/// Moves the mouse over the whole window, and rests it on whatever ImGui says is a control.
class TooltipTest : public testing::Test {
protected:
    TooltipTest() {
        interface.tooltip_delay = 0;
        viewer.run("sample");
        viewer.settle();
    }

    void expect_tooltips_after(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) {
            viewer.run(line);
            viewer.settle();
            interface.frame(size);
        }
        const size_t known = seen_.size();
        for (int y = 10; y < size.y; y += 17)
            for (int x = 10 + y % 2 * 18; x < size.x; x += 36) {
                const dvec2 in_view = dvec2(x, y) - dvec2(interface.viewport_origin());
                const bool over_mesh =
                    viewer.dialog == Dialog::none &&
                    in_view == glm::clamp(in_view, dvec2(0), dvec2(viewer.viewport));
                if (over_mesh) continue;
                EXPECT_TRUE(is_explained(x, y))
                    << "at " << x << "," << y << " after " << lines.back();
            }
        EXPECT_GT(seen_.size(), known) << "no new control after " << lines.back();
    }

    static constexpr glm::ivec2 size{1024, 900};
    Viewer viewer;
    Interface interface { viewer };

private:
    bool is_explained(int x, int y) {
        interface.send({.amount = dvec2(x, y)});
        interface.frame(size);
        const ImGuiContext& context = *ImGui::GetCurrentContext();
        if (context.HoveredId == 0 || !seen_.insert(context.HoveredId).second) return true;
        for (const ImGuiAxis axis : {ImGuiAxis_X, ImGuiAxis_Y})
            if (context.HoveredId == ImGui::GetWindowScrollbarID(context.HoveredWindow, axis))
                return true;
        interface.frame(size);
        return std::any_of(context.Windows.begin(), context.Windows.end(), [](ImGuiWindow* window) {
            return window->Active && (window->Flags & ImGuiWindowFlags_Tooltip) != 0;
        });
    }

    std::set<ImGuiID> seen_;
};

TEST_F(TooltipTest, Inspect) { expect_tooltips_after({"select face 7"}); }

TEST_F(TooltipTest, Check) {
    expect_tooltips_after({"mode check"});
    expect_tooltips_after({"color-by face area", "check-tool color", "check-list faces"});
    expect_tooltips_after({"select face 7", "check-tool uv"});
    expect_tooltips_after({"check-tool selection"});
    expect_tooltips_after(
        {"look-at 2.83,3.36,4.08 1.54,2.47,1.4", "click", "pin", "check-tool pins"});
}

TEST_F(TooltipTest, Rays) {
    expect_tooltips_after({"mode rays", "ray 2.83,3.36,4.083,-0.4164,-0.2859,-0.8631"});
    for (const char* view : {"traversal", "tree"})
        expect_tooltips_after({command("ray-view", view)});
}

TEST_F(TooltipTest, Learn) {
    for (const char* line : {"playground", "lessons", "lesson barycentric", "drill 1"})
        expect_tooltips_after({line});
}

TEST_F(TooltipTest, Dialogs) {
    for (const char* line : {"dialog export", "dialog commands", "dialog keys", "key Ctrl+O"})
        expect_tooltips_after({"dialog none", line});
}

}  // namespace
}  // namespace triscope
