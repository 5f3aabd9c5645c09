#include <sys/stat.h>

#include "io/gltf_builder.h"

namespace triscope {
namespace {

/// The model lies in work/project/model.
class FileAccessRules : public Loading {
protected:
    /// Why an OBJ could not use the image; empty if it could.
    std::string image_fault(const std::string& name, const LoadOptions& options = {}) const {
        folder.write("work/project/model/a.mtl", "newmtl a\nmap_Kd " + name);
        const Scene scene =
            load("work/project/model/a.obj",
                 "mtllib a.mtl\nusemtl a\n" + three_vertices + "f 1 2 3\n", options);
        return scene.images.empty() ? scene.warnings.at(0) : "";
    }

    std::string buffer_refusal(const std::string& uri, const LoadOptions& options = {}) const {
        return refusal("work/project/model/a.gltf", GltfBuilder().gltf(uri), options);
    }
};

TEST_F(FileAccessRules, ImagesAreFoundBelowAndBesideTheModel) {
    folder.write("work/project/model/maps/Wood.PPM", two_pixels);
    folder.write("work/project/textures/ğ ş.ppm", two_pixels);
    for (const char* name :
         {"maps\\wood.ppm", "C:\\Users\\me\\maps\\Wood.PPM", "/home/me/maps/Wood.PPM",
          "\"maps/Wood.PPM\"", "../textures/ğ ş.ppm", "D:\\art\\ğ ş.ppm"})
        EXPECT_EQ(image_fault(name), "") << name;
}

TEST_F(FileAccessRules, OtherImagesNeedASearchPath) {
    const auto outside = folder.write("work/far.ppm", two_pixels);
    folder.write("work/project/.secret/key.ppm", two_pixels);
    std::filesystem::create_directories(folder.path() / "work/project/model");
    std::filesystem::create_symlink(outside, folder.path() / "work/project/model/link.ppm");
    for (const std::string& name :
         {outside.string(), {"../../far.ppm"}, {"link.ppm"}, {"../.secret/key.ppm"}}) {
        EXPECT_THAT(image_fault(name), AllOf(HasSubstr(name), HasSubstr("--search-path")));
        EXPECT_EQ(image_fault(name, {.search_paths = {folder.path() / "work"}}), "");
    }
}

TEST_F(FileAccessRules, GeometryComesOnlyFromBelowTheModel) {
    folder.write("work/project/beside.bin", GltfBuilder().buffer);
    EXPECT_THAT(buffer_refusal("../beside.bin"), HasSubstr("--search-path"));
    EXPECT_THAT(buffer_refusal("%2e%2e/beside.bin"), HasSubstr("--search-path"));
    EXPECT_EQ(buffer_refusal("../beside.bin", {.search_paths = {folder.path() / "work/project"}}),
              "it was accepted");
}

TEST_F(FileAccessRules, OnlyRegularFilesAndNeverAUrl) {
    EXPECT_THAT(buffer_refusal("https://models.invalid/a.bin"), HasSubstr("URL"));
    ASSERT_EQ(mkfifo((folder.path() / "work/project/model/pipe").c_str(), 0600), 0);
    EXPECT_THAT(buffer_refusal("pipe"), HasSubstr("not a regular file"));
    EXPECT_THAT(image_fault("pipe"), HasSubstr("not a regular file"));
}

TEST_F(FileAccessRules, HoldForAssimpToo) {
    folder.write("work/project/beside.bin", GltfBuilder().buffer);
    EXPECT_THAT(buffer_refusal("../beside.bin", {.force_assimp = true}),
                HasSubstr("--search-path"));
    EXPECT_EQ(buffer_refusal("../beside.bin", {true, {folder.path() / "work/project"}}),
              "it was accepted");
}

}  // namespace
}  // namespace triscope
