#include "base/os/input_file.h"
#include "fuzz/any_input.h"
#include "io/loading.h"

namespace triscope {
namespace {

using Damaged = Loading;

std::string seed_bytes(const std::filesystem::path& path) {
    return std::string(as_text(InputFile(path).read_all()));
}

TEST_F(Damaged, EverySeedWholeOrCutGivesAnAnswerOrAMessage) {
    size_t seeds = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(TRISCOPE_SEEDS)) {
        if (!entry.is_regular_file()) continue;
        ++seeds;
        const std::string bytes = seed_bytes(entry);
        const std::string parser = entry.path().parent_path().filename();
        ASSERT_TRUE(gives_answer_or_message(folder, parser, bytes)) << entry;
        for (size_t size = 0; size <= bytes.size(); size += size < 600 && parser != "json" ? 1 : 7)
            ASSERT_TRUE(gives_answer_or_message(folder, parser, bytes.substr(0, size)))
                << entry << size;
    }
    EXPECT_GE(seeds, 24);
}

TEST_F(Damaged, ABinaryFileCutAnywhereIsRefused) {
    for (const std::string name :
         {"ply/little.ply", "ply/big.ply", "stl/binary.stl", "gltf/everything.glb"}) {
        const std::string bytes = seed_bytes(TRISCOPE_SEEDS "/" + name);
        for (size_t size = 0; size < bytes.size(); ++size)
            ASSERT_NE(refusal(name, bytes.substr(0, size)), "it was accepted") << name << size;
    }
}

TEST_F(Damaged, ACancelledLoadThrows) {
    Progress progress;
    progress.cancel();
    EXPECT_THROW(load_scene(TRISCOPE_SEEDS "/obj/house.obj", {}, progress), Cancelled);
}

}  // namespace
}  // namespace triscope
