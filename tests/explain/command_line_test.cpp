#include <gmock/gmock.h>

#include "explain/case_export.h"
#include "explain/cases.h"
#include "explain/report.h"
#include "pick/json.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

using testing::HasSubstr;

class ExplainCommand : public testing::Test {
protected:
    ExplainCommand() {
        folder.write("two.obj",
                     "v 0 0 0\nv 1 0 0\nv 1.1 1.3 0.1\nv 0 1 0\nf 1 2 3\nf 1 3 4\nf 1 2 9\n");
    }
    ScratchFolder::Outcome explain(const std::string& arguments) const {
        return folder.run(TRISCOPE_PROGRAM " explain " + arguments);
    }
    ScratchFolder folder;
};

TEST_F(ExplainCommand, ACopiedCommandRepeatsItsCaseToTheLastBit) {
    Random random(4);
    for (const KernelKind kind : every_kernel) {
        TestCase test{{random.point(), random.point(), -0.1, 1.0 / 3, true},
                      {random.point(), random.point(), random.point()},
                      true,
                      {kind}};
        if (test.kernel.has_epsilon()) test.kernel.epsilon = 1e-7;
        const std::string arguments =
            case_command(test).substr(std::string("triscope explain ").size());
        EXPECT_EQ(explain(arguments + " --json").out,
                  report_json(report_triangle(test, same_epsilons(test.kernel.epsilon))) + "\n");
    }
}

TEST_F(ExplainCommand, PrintsTheDerivationOfOneTriangle) {
    const std::string text = explain("two.obj --triangle 1 --ray 0.75,0.25,1,0,0,-1").out;
    EXPECT_THAT(text, HasSubstr("Triangle 1, face 1, line 6\nMiss: "));
    EXPECT_THAT(text, HasSubstr("✗ v ≥ 0 fails by 0.636"));
}

TEST_F(ExplainCommand, CountsEveryTriangleOfAFile) {
    const Json json =
        Json::parse(explain("two.obj --json --ray-text 'o=(0.75, 0.25, 1) d=(0, 0, -1)'").out);
    EXPECT_EQ(json["verdicts"], Json({{"det", 0}, {"u", 0}, {"v", 1}, {"t", 0}, {"hit", 1}}));
    EXPECT_EQ(json["invalid"], 1);
    EXPECT_EQ(json["traversal"]["triangles_tested"], 2);
    EXPECT_EQ(json["explained"]["line"], 5);
}

TEST_F(ExplainCommand, FindsALeakInASharedEdge) {
    const Json json = Json::parse(explain("two.obj --json --find-leak --kernel float").out);
    EXPECT_EQ(json["verdicts"]["hit"], 0);
    EXPECT_EQ(json["explained"]["kernels"][0]["verdict"], "hit");
}

TEST_F(ExplainCommand, WritesACppTestWithExactLiterals) {
    const std::string text = explain("two.obj --cpp --ray 0.75,0.1,1,0,0,-1").out;
    EXPECT_THAT(text, HasSubstr("0x1.999999999999ap-4"));
    EXPECT_THAT(text, HasSubstr("ASSERT_TRUE(intersect("));
}

TEST_F(ExplainCommand, RefusesWithTheCause) {
    const std::string ray = " --ray 0,0,1,0,0,-1";
    for (const auto& [arguments, cause] :
         std::initializer_list<std::pair<std::string, const char*>>{
             {ray, "FILE or --corners"},
             {"two.obj", "needs --ray"},
             {"two.obj --ray 0,0,0,0,0,0", "direction is zero"},
             {"two.obj --triangle 3" + ray, "has 3 triangles"},
             {"two.obj --triangle -1" + ray, "--triangle"},
             {"two.obj --triangle 2" + ray, "bad index"},
             {"two.obj --triangle 0 --instance 1" + ray, "no instance 1"},
             {"two.obj --kernel half" + ray, "choose exact"},
             {"two.obj --kernel float --epsilon -1" + ray, "not negative"},
             {"--corners 0,0,0,1,0,0,0,nan,0" + ray, "finite"}}) {
        const auto outcome = explain(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }
}

}  // namespace
}  // namespace triscope
