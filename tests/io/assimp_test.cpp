#include <assimp/Importer.hpp>
#include <csignal>
#include <fstream>
#include <future>

#include "base/text.h"
#include "io/gltf_builder.h"

namespace triscope {
namespace {

class ThroughAssimp : public Loading {
protected:
    /// Starts a long load, calls `disturb` with the id of its child process, and returns its error.
    std::string disturbed(const std::function<void(int, Progress&)>& disturb) const {
        std::string text;
        for (int i = 0; i < 300000; ++i) text += "0 0 0 1 0 0 0 1 0\n";
        const auto path = folder.write("long.raw", text);
        const std::string children = fmt::format("/proc/self/task/{}/children", gettid());
        Progress progress;
        std::atomic<bool> over = false;
        const auto watcher = std::async(std::launch::async, [&] {
            int child = 0;
            while (!over && !(progress.stage() == std::string("Reading with Assimp") &&
                              std::ifstream(children) >> child))
                std::this_thread::yield();
            if (child > 0) disturb(child, progress);
        });
        std::string outcome = "it was accepted";
        try {
            load_scene(path, {}, progress);
        } catch (const std::exception& error) {
            outcome = error.what();
        }
        over = true;
        watcher.wait();
        EXPECT_EQ(std::ifstream(children).peek(), EOF) << "the child outlived the load";
        return outcome;
    }
};

TEST_F(ThroughAssimp, KeepsHierarchyPolygonsAndTextures) {
    folder.write("skin.ppm", two_pixels);
    const Scene scene =
        load("a.AC",
             "AC3Db\nMATERIAL \"m\" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans "
             "0\nOBJECT world\nkids 1\n"
             "OBJECT poly\nname \"tile\"\nloc 5 0 0\ntexture \"skin.ppm\"\nnumvert 4\n0 0 0\n1 0 "
             "0\n1 1 0\n0 1 0\n"
             "numsurf 1\nSURF 0x0\nmat 0\nrefs 4\n0 0 0\n1 1 0\n2 1 1\n3 0 1\nkids 0\n");
    EXPECT_EQ(scene.format, "ac");
    EXPECT_FALSE(scene.file_ids);
    EXPECT_EQ(scene.nodes.at(scene.instances.at(0).node).name, "tile");
    EXPECT_EQ(scene.meshes[0].face_count(), 1);
    EXPECT_EQ(scene.triangle_count(), 2);
    EXPECT_EQ(scene.bounds, (Box{{5, 0, 0}, {6, 1, 0}}));
    EXPECT_EQ(scene.images.at(scene.material_of(scene.meshes[0], 0)->image).width, 2);
}

TEST_F(ThroughAssimp, PosesAsOurOwnReaderDoes) {
    GltfBuilder file;
    file.primitive()["targets"] = {{{"POSITION", 0}}};
    file.primitive()["attributes"]["JOINTS_0"] =
        file.accessor("VEC4", 3, std::vector<uint16_t>(12));
    file.primitive()["attributes"]["WEIGHTS_0"] =
        file.accessor<float>("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    file.json["skins"] = {
        {{"joints", {1}},
         {"inverseBindMatrices",
          file.accessor<float>("MAT4", 1, {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1})}}};
    file.json["meshes"][0]["weights"] = {0.5};
    file.add(
        R"({"scene": 0, "scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 9]},
        {"name": "joint", "translation": [0, 0, 4]}]})");
    const Triangle posed{dvec3(0, 0, 3), {3, 0, 3}, {0, 3, 3}};
    EXPECT_EQ(load("a.glb", file.glb()).world_triangle(0, 0), posed);
    EXPECT_EQ(load("a.glb", file.glb(), {.force_assimp = true}).world_triangle(0, 0), posed);
}

TEST_F(ThroughAssimp, KeepsGltfsUvsAndDecodesItsUris) {
    GltfBuilder file;
    file.primitive()["attributes"]["TEXCOORD_0"] =
        file.accessor<float>("VEC2", 3, {0.25, 0.125, 1, 0, 0, 1});
    file.primitive()["material"] = 0;
    file.add(R"({"scene": 0, "images": [{"uri": "c%20d.ppm"}], "textures": [{"source": 0}],
        "extensionsUsed": ["KHR_texture_transform"],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions":
        {"KHR_texture_transform": {"offset": [0.5, 0.25], "scale": [2, 4]}}}}}]})");
    folder.write("c d.ppm", two_pixels);
    folder.write("a b.bin", file.buffer);
    for (const bool force : {false, true}) {
        const Scene scene = load("a.gltf", file.gltf("a%20b.bin"), {.force_assimp = force});
        EXPECT_TRUE(scene.uv_origin_top);
        EXPECT_EQ(scene.meshes.at(0).uvs.values[0], dvec2(0.25, 0.125));
        const Material& material = *scene.material_of(scene.meshes[0], 0);
        EXPECT_EQ(material.uv_to_image * dvec3(0.25, 0.125, 1), dvec3(1, 0.75, 1));
        EXPECT_EQ(scene.images.at(material.image).width, 2);
    }
}

TEST_F(ThroughAssimp, ColoursRunFromZeroToOne) {
    const std::pair<const char*, const char*> files[]{
        {"a.off",
         "COFF\n3 1 0\n0 0 0 255 0 0 255\n1 0 0 0 255 0 255\n0 1 0 0 0 255 255\n3 0 1 2\n"},
        {"a.obj", "v 0 0 0 255 0 0\nv 1 0 0 0 255 0\nv 0 1 0 0 0 255\nf 1 2 3\n"},
        {"b.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n"}};
    for (const auto& [name, text] : files)
        EXPECT_EQ(load(name, text, {.force_assimp = true}).meshes.at(0).colors.values[0],
                  dvec4(1, 0, 0, 1))
            << name;
}

TEST_F(ThroughAssimp, UnreadableFilesGetAMessage) {
    EXPECT_THAT(refusal("a.txt", "Dear all,\n"), HasSubstr("not in a format that can be read"));
    EXPECT_THAT(refusal("a.fbx", "Kaydara FBX Binary  "),
                HasSubstr("a.fbx: Assimp cannot read the file"));
}

TEST_F(ThroughAssimp, ACrashOrOverrunBecomesAMessage) {
    EXPECT_THAT(disturbed([](int child, Progress&) { kill(child, SIGABRT); }),
                HasSubstr("it crashed"));
    EXPECT_THAT(disturbed([](int child, Progress&) { kill(child, SIGXCPU); }),
                HasSubstr("took too long"));
}

TEST_F(ThroughAssimp, CancelEndsAChildThatIsStuck) {
    const auto freeze_and_cancel = [](int child, Progress& progress) {
        kill(child, SIGSTOP);
        progress.cancel();
    };
    EXPECT_EQ(disturbed(freeze_and_cancel), "cancelled");
}

TEST(SupportedExtensions, IncludeAllOfAssimps) {
    std::string list;
    Assimp::Importer().GetExtensionList(list);
    std::istringstream patterns(list);
    for (std::string pattern; std::getline(patterns, pattern, ';');)
        EXPECT_THAT(supported_extensions(),
                    testing::Contains(lowercase(pattern.substr(pattern.rfind('.') + 1))));
}

}  // namespace
}  // namespace triscope
