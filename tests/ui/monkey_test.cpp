#include <gmock/gmock.h>

#include "base/error.h"
#include "support/random.h"
#include "support/scratch_folder.h"
#include "support/shapes.h"
#include "ui/interface.h"

namespace triscope {
namespace {

/// Sends every registered command, with arguments both plausible and extreme, and lays the panels
/// out in between. A command may be refused, but only with an Error.
class Monkey {
public:
    Monkey(Scene scene, uint64_t seed)
        : scene_(std::make_shared<Scene>(std::move(scene))), random_(seed) {
        folder_.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 nan\nf 1 2 3\nf 2 4 3 9\n");
        folder_.write("junk.json", "[1, 2");
    }

    void run(int steps) {
        const std::vector<Command>& commands = viewer_.commands().all();
        int accepted = 0;
        for (int step = 0; step < steps; ++step) {
            if (step % 60 == 0) viewer_.show(scene_);
            if (step % 20 == 1) settle();
            if (step % 10 == 2)
                accepted += attempt(command(
                    "click", dvec2(viewer_.viewport) * (0.5 + 0.1 * dvec2(random_.point()))));
            if (step % 30 == 3) viewer_.set_mode(one_of(viewer_.modes())->name());
            accepted += attempt(random_line(one_of(commands)));
            if (step % 3 == 0) show();
            ASSERT_EQ(camera_fault(viewer_.stage().camera), nullptr) << history_;
            ASSERT_FALSE(testing::Test::HasFailure());
        }
        EXPECT_GT(accepted, steps / 3);
    }

private:
    template <class T>
    const T& one_of(const std::vector<T>& values) {
        return values[random_.below(values.size())];
    }

    double random_number(const Param& param) {
        // From 1e300 away no box can be told from another, and each ray tests every triangle
        // exactly.
        if (scene_->triangle_count() < 100 && random_.below(8) == 0)
            return one_of<double>(
                {0, -1, 1e-300, 1e300, -1e18, 4294967294, infinity, NAN, param.least, param.most});
        const double reach = one_of<double>({2, 2, 12, 500});
        const double value = std::clamp(random_.between(param.least >= 0 ? 0 : -reach, reach),
                                        param.least, param.most);
        return param.kind == Param::Kind::integer ? std::floor(value) : value;
    }

    std::string random_argument(const Param& param) {
        if (param.kind == Param::Kind::input || param.kind == Param::Kind::output) {
            const bool reads = param.kind == Param::Kind::input;
            const std::string name =
                reads ? one_of<std::string>({"model.obj", "junk.json", "bookmark.json", "none"})
                      : param.choices[0];
            return argument((folder_.path() / name).string());
        }
        if (!param.choices.empty()) return argument(one_of(param.choices));
        if (param.kind == Param::Kind::text) {
            std::vector<std::string> words = {
                "",       "%s%n",         "##",      "1",
                "face 3", "v 2",          "line 5",  "0,0,0",
                "64x48",  "0,0,3,0,0,-1", "u > 0.5", one_of(viewer_.commands().bindings()).key};
            const Overlay overlay = viewer_.overlay();
            for (const auto& handle : overlay.handles()) words.insert(words.end(), 3, handle.name);
            return argument(one_of(words));
        }
        std::vector<double> numbers(param.count);
        for (double& number : numbers) number = random_number(param);
        return exact_text(numbers, ",");
    }

    std::string random_line(const Command& command) {
        std::string line = command.name;
        for (const Param& param : command.params) {
            if (!param.required && random_.below(3) == 0) break;
            line += " " + random_argument(param);
        }
        return line;
    }

    int attempt(const std::string& line) {
        history_ = history_.substr(history_.size() - std::min<size_t>(history_.size(), 1500)) +
                   line + "\n";
        try {
            viewer_.run(line);
            viewer_.update();
            return 1;
        } catch (const Error&) {
            return 0;
        } catch (const std::exception& error) {
            ADD_FAILURE() << error.what() << " after\n" << history_;
            return 0;
        }
    }

    void settle() {
        try {
            viewer_.settle();
        } catch (const Error& error) {
            EXPECT_STRNE(error.what(), "");
        }
    }

    void show() {
        interface_.frame(random_.below(8) == 0 ? glm::ivec2(480, 320) : glm::ivec2(1024, 640));
        EXPECT_EQ(viewer_.frame().camera.size, viewer_.stage().camera.size);
        viewer_.dialog = Dialog::none;
    }

    ScratchFolder folder_;
    std::shared_ptr<const Scene> scene_;
    Random random_;
    Viewer viewer_;
    Interface interface_{viewer_};
    std::string history_;
};

/// Pass --gtest_random_seed=N for another walk.
uint64_t monkey_seed(uint64_t walk) { return 10 * GTEST_FLAG_GET(random_seed) + walk; }

TEST(Monkey, OnAnEmptyScene) { Monkey(Scene(), monkey_seed(1)).run(600); }

TEST(Monkey, OnABrokenScene) {
    const std::vector<dvec3> points = {{0, 0, 0},   {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                       {NAN, 0, 0}, {2, 0, 0}, {0, 0, 1}};
    const std::vector<std::vector<uint32_t>> faces = {
        {0, 1, 2}, {0, 1, 2}, {1, 2, 99}, {0, 4, 2},    {0, 1, 5},
        {3, 3, 3}, {0, 1},    {},         {0, 1, 3, 2}, {1, 0, 6}};
    Monkey(scene_of(make_mesh(points, faces)), monkey_seed(2)).run(1200);
}

TEST(Monkey, OnALargeScene) { Monkey(scene_of(ball_mesh(6)), monkey_seed(3)).run(600); }

}  // namespace
}  // namespace triscope
