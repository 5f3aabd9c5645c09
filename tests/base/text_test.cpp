#include "base/text.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

TEST(Text, ControlCharactersCannotReachATerminal) {
    EXPECT_EQ(printable("a\x1b[2J\n\xc2\x9b网格"), "a\\x1b[2J\\x0a\\x9b网格");
}

TEST(Text, AShellReadsAWordBackUnchanged) {
    const ScratchFolder folder;
    for (const std::string name :
         {"plain.obj", "it's $(here) \"%s\" `x` *", "", "=a\nb\x1b'\\", "网格 ğ"}) {
        folder.write("echo.sh", "printf %s " + shell_word(name));
        EXPECT_EQ(folder.run("bash echo.sh").out, name);
        EXPECT_EQ(printable(shell_word(name)), shell_word(name));
    }
}

TEST(Text, ACsvCellIsNeverAFormula) {
    EXPECT_EQ(csv_cell("wing"), "wing");
    EXPECT_EQ(csv_cell("=1+1"), "'=1+1");
    EXPECT_EQ(csv_cell(" @a,\"b\""), "\"' @a,\"\"b\"\"\"");
}

TEST(Text, CountsRead) {
    EXPECT_EQ(counted(1, "face"), "1 face");
    EXPECT_EQ(counted(1074744, "vertex", "vertices"), "1,074,744 vertices");
}

TEST(Text, ListsNeedTheRightNumberOfNumbers) {
    EXPECT_EQ(parse_list("-1, +.5,1e2", 3, "--eye"), (std::vector<double>{-1, 0.5, 100}));
    for (const char* bad : {"1,2", "1,2,3,", "1,,3", "1,2,x", ""})
        EXPECT_THROW(parse_list(bad, 3, "--eye"), Error);
}

}  // namespace
}  // namespace triscope
