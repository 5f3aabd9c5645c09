#include "base/os/input_file.h"
#include "base/text.h"
#include "fuzz/any_input.h"
#include "io/gltf_builder.h"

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
        for (size_t size = 0; size <= bytes.size(); size += size < 600 ? 1 : 7)
            ASSERT_TRUE(gives_answer_or_message(folder, parser, bytes.substr(0, size)))
                << entry << size;
    }
    EXPECT_GE(seeds, 12);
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

/// Runs the program with little memory and time.
class Limits : public Loading {
protected:
    ScratchFolder::Outcome info(const std::string& arguments) const {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        const std::string caps = "ulimit -t 60; ";  // The sanitizers reserve terabytes.
#else
        const std::string caps = "ulimit -t 20; ulimit -d 1000000; ";
#endif
        return folder.run(caps + shell_word(TRISCOPE_PROGRAM) + " info --threads 2 " + arguments);
    }
};

TEST_F(Limits, HugeDeclaredCountsAreRefusedBeforeAnythingIsAllocated) {
    const std::string ply =
        " 1.0\nelement vertex 999999999\nproperty double x\nproperty double y\nend_header\n0 0\n";
    folder.write("a.ply", "ply\nformat ascii" + ply);
    folder.write("b.ply", "ply\nformat binary_little_endian" + ply);
    folder.write("c.off", "OFF\n999999999 999999999 0\n0 0 0\n");
    folder.write("d.stl", std::string(80, 0) + "\xff\xff\xff\x0f");
    for (const char* name : {"a.ply", "b.ply", "c.off", "d.stl"}) {
        const auto outcome = info(name);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("truncated")) << name;
    }
}

TEST_F(Limits, AFileOverTheSizeLimitIsRefusedUnread) {
    std::filesystem::resize_file(folder.write("a.obj", "v"), (uint64_t{16} << 30) + 1);
    EXPECT_THAT(info("a.obj").err, HasSubstr("over the limit"));
}

TEST_F(Limits, NodesThatMultiplyOrNestTooDeepAreRefused) {
    const auto chain = [&](int depth, int children) {
        GltfBuilder file;
        for (int i = 0; i + 1 < depth; ++i)
            file.json["nodes"][i] = {{"children", std::vector<int>(children, i + 1)}};
        file.json["nodes"][depth - 1] = {{"mesh", 0}};
        folder.write("a.glb", file.glb());
        return info("a.glb");
    };
    EXPECT_EQ(chain(1000, 1).status, 0);
    EXPECT_THAT(chain(1001, 1).err, HasSubstr("limit of 1,000"));
    EXPECT_THAT(chain(60, 2).err, HasSubstr("limit"));
}

using Info = Limits;

TEST_F(Info, ReportsEachFileAndGoesOnPastABadOne) {
    folder.write("a.obj", three_vertices + "v 0 5000000.123 0\nf 1 2 3 4\nf 1 2 9\n");
    const auto outcome = info("gone.obj a.obj --json");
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
    EXPECT_THAT(info("a.ply").out, HasSubstr("%s\\x1b[2J"));
}

}  // namespace
}  // namespace triscope
