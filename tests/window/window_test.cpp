#include <gmock/gmock.h>

#include <sstream>

#include "base/text.h"
#include "pick/json.h"
#include "support/scratch_folder.h"

// The real program in a real window, under Xvfb.

namespace triscope {
namespace {

using testing::HasSubstr;

class WindowTest : public testing::Test {
protected:
    WindowTest() {
        folder.write("square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    }

    /// Runs shell text in which $T is the program.
    ScratchFolder::Outcome on_display(const std::string& text) const {
        folder.write("run.sh", "T=" + shell_word(TRISCOPE_PROGRAM) + "\n" + text);
        return folder.run(
            "XDG_CONFIG_HOME=$PWD/config xvfb-run -a -s '-screen 0 1400x900x24' timeout 200 sh "
            "run.sh");
    }

    /// The width and height in a PNG's header.
    glm::ivec2 png_size(const std::string& name) const {
        const std::string bytes = folder.read(name);
        const auto at = [&](size_t i) {
            return 256 * uint8_t(bytes.at(i)) + uint8_t(bytes.at(i + 1));
        };
        return {at(18), at(22)};
    }

    ScratchFolder folder;
};

TEST_F(WindowTest, ARealClickPicksAndARealDragOrbits) {
    const auto outcome = on_display(R"(
        $T square.obj --print-picks --eye 0,0,5 --target 0,0,0 --size 600x500 >picks &
        window=$(xdotool search --sync --name '^square.obj')
        xdotool windowfocus --sync $window
        xdotool mousemove --window $window 560 300 click 1
        until [ -s picks ]; do sleep 0.05; done
        xdotool mousemove --window $window 500 200 mousedown 1 mousemove --window $window 550 200 mouseup 1
        xdotool mousemove --window $window 540 288 click 1
        xdotool key ctrl+q
        wait $!
    )");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    std::istringstream lines(folder.read("picks"));
    std::vector<Json> picks;
    for (std::string line; std::getline(lines, line);) picks.push_back(Json::parse(line));
    ASSERT_EQ(picks.size(), 2U);

    // The viewport starts 240 pixels from the left and 38 from the top.
    EXPECT_EQ(picks[0]["pixel"], Json({320.5, 262.5}));
    const auto same = folder.run(
        shell_word(TRISCOPE_PROGRAM) +
        " pick square.obj --json --pixel 320.5,262.5 --eye 0,0,5 --target 0,0,0 --size 600x500");
    EXPECT_EQ(picks[0]["hits"].size(), 1U);
    EXPECT_EQ(picks[0]["hits"], Json::parse(same.out)["hits"]);
    // 50 pixels to the right turn the model by 20 degrees.
    EXPECT_NEAR(picks[1]["ray"]["origin"][0].get<double>(), -5 * std::sin(glm::radians(20.0)),
                1e-9);
    EXPECT_THAT(folder.read("config/triscope/settings.json"), HasSubstr("square.obj"));
}

TEST_F(WindowTest, AScriptSavesPicturesAndNamesItsFailingLine) {
    folder.write(
        "s.tsc",
        "window 1024x640\nclick\nscreenshot whole.png\nexport 333x777 view.png\nselect face 9\n");
    const auto outcome = on_display("$T square.obj --script s.tsc");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("s.tsc:5: there is no face 9"));
    EXPECT_EQ(png_size("whole.png"), glm::ivec2(1024, 640));
    EXPECT_EQ(png_size("view.png"), glm::ivec2(333, 777));
}

TEST_F(WindowTest, QuitsInTheMiddleOfALoad) {
    std::string model;
    for (int i = 0; i < 300000; ++i) model += "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n";
    folder.write("large.obj", model);
    folder.write("s.tsc", "open large.obj\ncancel\nquit\n");
    const auto outcome = on_display("$T --script s.tsc");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(WindowTest, SaysWhatStillWorksWithNoDisplayOrNoOpenGl) {
    const auto blind = folder.run("env -u DISPLAY -u WAYLAND_DISPLAY XDG_CONFIG_HOME=$PWD " +
                                  shell_word(TRISCOPE_PROGRAM));
    EXPECT_EQ(blind.status, 2);
    EXPECT_THAT(blind.err, testing::AllOf(HasSubstr("needs a display"), HasSubstr("pick")));
    const auto old = on_display("MESA_GL_VERSION_OVERRIDE=2.1 $T 2>&1");
    EXPECT_EQ(old.status, 2);
    EXPECT_THAT(old.out, testing::AllOf(HasSubstr("needs OpenGL 3.3"), HasSubstr("pick")));
}

}  // namespace
}  // namespace triscope
