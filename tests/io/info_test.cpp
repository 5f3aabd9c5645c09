#include <nlohmann/json.hpp>

#include "base/text.h"
#include "io/loading.h"

namespace triscope {
namespace {

class Info : public Loading {
protected:
    ScratchFolder::Outcome run(const std::string& arguments) const {
        return folder.run(shell_word(TRISCOPE_PROGRAM) + " " + arguments);
    }
};

TEST_F(Info, ReportsEachFileAndGoesOnPastABadOne) {
    folder.write("a.obj", three_vertices + "v 0 5000000.123 0\nf 1 2 3 4\nf 1 2 9\n");
    const auto outcome = run("info gone.obj a.obj --json");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("gone.obj"), HasSubstr("a.obj: line 6")));
    const auto json = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(json["format"], "obj");
    EXPECT_EQ(json["ids"], "file");
    EXPECT_EQ(json["faces"], 2);
    EXPECT_EQ(json["triangles"], 3);
    EXPECT_EQ(json["bounds"]["max"][1], 5000000.123);
    EXPECT_EQ(json["warnings"].size(), 1);
}

TEST_F(Info, NamesFromAFileCannotActOnTheTerminal) {
    folder.write("a.ply",
                 "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                 "property float %s\x1b[2J\nend_header\n0 0 0\n");
    EXPECT_THAT(run("info a.ply").out, HasSubstr("%s\\x1b[2J"));
}

TEST_F(Info, OptionsMayComeBeforeTheSubcommand) {
    folder.write("a.obj", three_vertices + "f 1 2 3\n");
    folder.write("check/empty", "");
    const auto outcome = run("--json --search-path check --importer assimp info a.obj");
    EXPECT_THAT(outcome.out, HasSubstr(R"("ids":"importer")")) << outcome.err;
    EXPECT_THAT(run("--print-picks info a.obj").err, HasSubstr("--print-picks"));
}

}  // namespace
}  // namespace triscope
