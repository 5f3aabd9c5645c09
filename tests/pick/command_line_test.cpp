#include <gmock/gmock.h>

#include <cstring>

#include "base/text.h"
#include "pick/json.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

class CommandLine : public testing::Test {
protected:
    CommandLine() {
        folder.write("quad.obj",
                     "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 -1\nf 1 2 5\nf 1 2 3 4\n");
        folder.write("rays.csv", "ox,oy,oz,dx,dy,dz\n0.25,0.75,1,0,0,-2\n5,5,1,0,0,-1\n");
    }

    ScratchFolder::Outcome triscope(const std::string& arguments, const std::string& before = "") {
        return folder.run(before + shell_word(TRISCOPE_PROGRAM) + " " + arguments);
    }

    void expect_error(const std::string& arguments, const std::string& cause,
                      const std::string& before = "") {
        const auto outcome = triscope(arguments, before);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }

    ScratchFolder folder;
};

TEST_F(CommandLine, PickGivesTheFilesIdsAndLine) {
    const Json hit =
        Json::parse(triscope("pick quad.obj --ray -0.75,0.75,1,1,0,-1 --json").out)["hits"][0];
    EXPECT_EQ(hit["face"], 1);
    EXPECT_EQ(hit["line"], 7);
    EXPECT_EQ(hit["point"], Json({0.25, 0.75, 0}));
    EXPECT_THAT(triscope("pick quad.obj --ray=9,9,1,0,0,-1").out, testing::HasSubstr("No hit"));
}

TEST_F(CommandLine, PickTakesAPixel) {
    const auto outcome = triscope(
        "pick quad.obj --eye 0,0,5 --target 0,0,0 --ortho 4 --size 200x100 --pixel 110,45 --json");
    const Json point = Json::parse(outcome.out)["hits"][0]["point"];
    EXPECT_NEAR(point[0], 0.4, 1e-12);
    EXPECT_NEAR(point[1], 0.2, 1e-12);
}

TEST_F(CommandLine, CastAnswersAsPickDoesInBothFormats) {
    const Json hit =
        Json::parse(triscope("pick quad.obj --ray 0.25,0.75,1,0,0,-2 --json").out)["hits"][0];
    ASSERT_EQ(triscope("cast quad.obj --rays rays.csv --output out.csv").status, 0);
    EXPECT_EQ(folder.read("out.csv"),
              "hit,t,instance,face,triangle,u,v\n1,0.5,0,1," + hit["triangle"].dump() + "," +
                  exact_text(dvec2(hit["u"].get<double>(), hit["v"].get<double>()), ",") +
                  "\n0,inf,-1,-1,-1,0,0\n");

    ASSERT_EQ(triscope("cast quad.obj --rays rays.csv --output out.npy").status, 0);
    const std::string npy = folder.read("out.npy");
    const size_t data = npy.find('\n') + 1;
    EXPECT_EQ(data % 64, 0);
    ASSERT_EQ(npy.size(), data + 2 * 37);
    double t = 0;
    std::memcpy(&t, &npy[data + 1], sizeof t);
    EXPECT_EQ(t, 0.5);
}

TEST_F(CommandLine, BadUsageNamesItsCause) {
    expect_error("pik quad.obj", "pik is neither a subcommand");
    expect_error("explain quad.obj --ray 0,0,1,0,0,1 --triangle 010", "triangle 10");
    expect_error("pick quad.obj", "--ray or --pixel");
    expect_error("pick quad.obj --ray 0,0,1,0,0,0", "direction");
    expect_error("pick quad.obj --ray 0,0,1", "6 numbers");
    expect_error("pick gone.obj --ray 0,0,1,0,0,1", "gone.obj");
    expect_error("cast quad.obj --rays rays.csv --output out.txt", ".csv or .npy");
    expect_error("cast quad.obj --rays rays.csv --output ./rays.csv", "replace the rays");
    expect_error("cast quad.obj --rays rays.csv --output no/out.csv", "cannot write");
    expect_error("pick quad.obj --ray 0,0,1,0,0,1 >/dev/full", "standard output");
}

TEST_F(CommandLine, AFailedWriteLeavesTheOldFileWhole) {
    std::string rays;
    for (int i = 0; i < 5000; ++i) rays += "0.25,0.75,1,0,0,-1\n";
    folder.write("rays.csv", rays);
    folder.write("out.csv", "old");
    expect_error("cast quad.obj --rays rays.csv --output out.csv", "cannot write out.csv",
                 "ulimit -f 8; ");
    EXPECT_EQ(folder.read("out.csv"), "old");
}

TEST_F(CommandLine, AClosedPipeIsAnErrorAndNotASignal) {
    expect_error("pick quad.obj --ray 0,0,1,0,0,1 >&4", "Broken pipe",
                 "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; ");
}

}  // namespace
}  // namespace triscope
