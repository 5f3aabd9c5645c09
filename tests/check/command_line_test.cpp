#include "fixtures.h"
#include "pick/json.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

using testing::HasSubstr;

class CheckCommand : public testing::Test {
protected:
    CheckCommand() {
        const std::string open = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\n";
        folder_.write("open.obj", open);
        folder_.write("good.obj", open + "f 3 1 4\n");
        folder_.write("flipped.obj", open + "f 1 3 4\n");
    }
    ScratchFolder::Outcome check(const std::string& arguments) const {
        return folder_.run(TRISCOPE_PROGRAM " check " + arguments);
    }

private:
    ScratchFolder folder_;
};

TEST_F(CheckCommand, StatusFollowsTheFailLevel) {
    EXPECT_EQ(check("good.obj open.obj").status, 0);
    EXPECT_EQ(check("good.obj open.obj --fail-on warning").status, 1);
    EXPECT_EQ(check("flipped.obj good.obj").status, 1);
    EXPECT_EQ(check("flipped.obj --fail-on never").status, 0);
    EXPECT_EQ(check("good.obj --weld -1").status, 2);
}

TEST_F(CheckCommand, BadFileDoesNotStopTheRest) {
    const auto outcome = check("missing.obj flipped.obj");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("missing.obj"));
    EXPECT_THAT(outcome.out, HasSubstr("face 3 · line 8"));
}

TEST_F(CheckCommand, NamesAWeldThatIsNotTheDefault) {
    EXPECT_THAT(check("good.obj --weld 0.001").out, HasSubstr("weld     0.001"));
    EXPECT_THAT(check("good.obj").out, testing::Not(HasSubstr("weld")));
}

TEST_F(CheckCommand, SaysWhatItLeavesOut) {
    EXPECT_THAT(check("open.obj --max-findings 1").out, HasSubstr("and 2 more"));
    const Json json = Json::parse(check("open.obj --max-findings 1 --json").out);
    EXPECT_EQ(json["counts"].size(), defect_kinds);
    EXPECT_EQ(json["counts"]["boundary_edge"], 3);
    EXPECT_EQ(json["unlisted"], (Json{{"boundary_edge", 2}}));
    EXPECT_EQ(json["findings"][0]["lines"], Json{5});
    EXPECT_TRUE(json["summary"]["volume"].is_null());
}

}  // namespace
}  // namespace triscope
