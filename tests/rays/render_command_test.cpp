#include <gtest/gtest.h>

#include <set>

#include "support/scratch_folder.h"

namespace triscope {
namespace {

TEST(RenderCommand, DrawsEachRaysView) {
    const ScratchFolder folder;
    folder.write("two.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n");
    std::set<std::string> pictures;
    for (const char* view : {"mesh", "triangle", "traversal", "tree", "cost"}) {
        const auto outcome =
            folder.run(std::string(TRISCOPE_PROGRAM " render two.obj -o out.png --size 160x120 "
                                                    "--ray 0.7,0.2,1,0,0,-1 --view ") +
                       view);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_TRUE(pictures.insert(folder.read("out.png")).second) << view;
    }
}

}  // namespace
}  // namespace triscope
