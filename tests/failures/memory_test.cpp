#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "base/os/signals.h"
#include "failures/program.h"

namespace triscope {
namespace {

class LittleMemory : public Program {
protected:
    void SetUp() override {
        if (!can_cap_memory) GTEST_SKIP();
    }

    /// Raises a cap on memory by `step` MB until the program answers, and returns the answer. Each
    /// failure on the way must end with a message that blames memory.
    std::string first_answer(const std::string& arguments, int step) const {
        int refusals = 0;
        for (int cap = 16; cap < 4000; cap += step) {
            const auto outcome = run(arguments, fmt::format("ulimit -v {}000;", cap));
            // The system's loader gives up first, and may crash in doing so.
            if (refusals == 0 && outcome.status > 2) continue;
            if (outcome.status == 0) {
                EXPECT_GT(refusals, 0) << arguments;
                return outcome.out;
            }
            ++refusals;
            EXPECT_EQ(outcome.status, 2) << arguments << " under " << cap;
            EXPECT_THAT(outcome.err, testing::ContainsRegex("triscope: error: .*memory")) << cap;
        }
        return "no answer";
    }
};

TEST_F(LittleMemory, EachSubcommandGivesItsUsualAnswerOrAMessage) {
    std::string model = three_vertices + "f 1 2 3\n";
    for (int i = 0; i < 60000; ++i)
        model += fmt::format("v {0} 0 -1\nv {0} 1 -1\nv {0} 0 -2\nf -3 -2 -1\n", i);
    folder.write("a.obj", model);
    for (const std::string arguments :
         {"pick a.obj --ray 0.25,0.25,1,0,0,-1", "explain a.obj --ray 0.25,0.25,1,0,0,-1",
          "cast a.obj --rays rays.csv --output out.csv", "check a.obj --fail-on never"})
        EXPECT_EQ(first_answer(arguments + " --threads 2", 4), run(arguments).out);
}

TEST_F(LittleMemory, ACutOutIsNeverPickedAsSolid) {
    // A black picture of 2048 by 2048, as runs of 128 grey pixels.
    std::string picture("\0\0\x0b\0\0\0\0\0\0\0\0\0\0\x08\0\x08\x08\0", 18);
    for (int i = 0; i < 2048 * 16; ++i) picture.append("\xff\0", 2);
    folder.write("hole.tga", picture);
    folder.write("a.mtl", "newmtl m\nmap_d hole.tga\n");
    folder.write("a.obj", "mtllib a.mtl\nusemtl m\nvt 0 0\n" + three_vertices + "f 1/1 2/1 3/1\n");
    EXPECT_THAT(first_answer("pick a.obj --ray 0.25,0.25,1,0,0,-1", 8), HasSubstr("No hit"));
}

TEST_F(LittleMemory, ACrashInADriverBecomesAMessage) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto crash_under_cap = [] {
        const rlimit cap{1 << 30, 1 << 30};
        setrlimit(RLIMIT_DATA, &cap);
        report_fatal_failures("error: ", 2);
        std::raise(SIGSEGV);
    };
    EXPECT_EXIT(crash_under_cap(), testing::ExitedWithCode(2), "error: .*a limit on memory");
}

TEST(UncaughtException, OnAnotherThreadBecomesAMessage) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto fail_as_a_worker = [] {
        report_fatal_failures("error: ", 2);
        std::thread([] { throw std::runtime_error("pthread_create has failed: busy"); }).join();
    };
    EXPECT_EXIT(fail_as_a_worker(), testing::ExitedWithCode(2), "error: cannot start a thread");
}

}  // namespace
}  // namespace triscope
