#include "failures/program.h"
#include "io/gltf_builder.h"

namespace triscope {
namespace {

/// Runs the program with little memory and time.
class Limits : public Program {
protected:
    ScratchFolder::Outcome capped(const std::string& arguments) const {
        return run(arguments + " --threads 2",
                   can_cap_memory ? "ulimit -t 20; ulimit -d 1000000;" : "ulimit -t 60;");
    }
    ScratchFolder::Outcome info(const std::string& file) const { return capped("info " + file); }

    /// A file that starts with `head` and takes no room on disk.
    void write_sparse(const std::string& name, const std::string& head, uint64_t size) const {
        std::filesystem::resize_file(folder.write(name, head), size);
    }
};

/// `pattern` with each number below `count` in place of its {0}.
std::string numbered(const std::string& pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
    return text;
}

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
    write_sparse("a.obj", "v", (uint64_t{16} << 30) + 1);
    EXPECT_THAT(info("a.obj").err, HasSubstr("bytes is over the limit"));
    write_sparse("a.gltf", "{", uint64_t{4} << 30);
    EXPECT_THAT(info("a.gltf").err, HasSubstr("bytes of JSON is over the limit"));
    write_sparse("a.lesson", "title: a", (256 << 10) + 1);
    EXPECT_THAT(run("lessons a.lesson").err, HasSubstr("at most 256 KiB"));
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

TEST_F(Limits, TooManyNamesOrElementsAreRefused) {
    const std::string ply = "ply\nformat ascii 1.0\nelement vertex 0\n";
    folder.write("a.ply", ply + numbered("element e{0} 0\n", 1000) + "end_header\n");
    EXPECT_THAT(info("a.ply").err, HasSubstr("1,001 kinds of element is over the limit"));
    folder.write("a.ply", ply + numbered("property int p{0}\n", 1001) + "end_header\n");
    EXPECT_THAT(info("a.ply").err, HasSubstr("1,001 properties is over the limit"));
    folder.write("a.gltf", "{" + numbered("\"m{0}\": 0,", 1001) + "}");
    EXPECT_THAT(info("a.gltf").err, HasSubstr("1,000 members at most"));
    write_sparse("a.stl", std::string(80, 0) + bytes_of<uint32_t>({333'333'334}),
                 84 + uint64_t{50} * 333'333'334);
    EXPECT_THAT(info("a.stl").err, HasSubstr("1,000,000,002 vertices is over the limit"));

    GltfBuilder file;
    file.json["accessors"][1] = {{"componentType", 5126}, {"type", "VEC3"}, {"count", 10'000'001}};
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = 1;
    folder.write("a.glb", file.glb());
    EXPECT_THAT(info("a.glb").err, HasSubstr("10,000,001 instances is over the limit"));
}

TEST_F(Limits, ImagesPastTheTotalAreLeftOut) {
    // Headers alone, which are counted and then fail to decode.
    const std::string png("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0@\0\0\0@\0\1\0\0\0\0....", 33);
    for (int i = 0; i < 5; ++i) folder.write(fmt::format("{}.png", i), png);
    folder.write("a.mtl", numbered("newmtl m{0}\nmap_Kd {0}.png\n", 5));
    folder.write("a.obj",
                 "mtllib a.mtl\n" + three_vertices + numbered("usemtl m{0}\nf 1 2 3\n", 5));
    EXPECT_THAT(info("a.obj").err, HasSubstr("\"4.png\": 1,342,177,280 pixels in all images"));
}

TEST_F(Limits, ManyMalformedMaterialsTakeNoLongerThanGoodOnes) {
    // Were each one's place in the document searched for, this would pass the cap on time.
    folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "extras": [)" +
                               numbered("0,", 2'000'000) + R"(], "materials": [)" +
                               numbered(R"({{"name": {0}}},)", 5000) + "]}");
    const auto outcome = info("a.gltf");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("materials[7].name: expected a string, found 7"));
}

TEST_F(Limits, AssimpIsStoppedAtItsOwnCapOnMemory) {
    if (!can_cap_memory) GTEST_SKIP();
    // Assimp makes room for every bone up to this one: some gigabytes.
    folder.write("a.smd", "version 1\nnodes\n40000000 \"a\" -1\nend\n");
    EXPECT_THAT(run("info a.smd").err, HasSubstr("it asked for too much memory"));
}

}  // namespace
}  // namespace triscope
