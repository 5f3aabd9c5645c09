#include <gmock/gmock.h>
#include <png.h>

#include "pick/camera_request.h"
#include "render/fixture.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

class RenderCommand : public testing::Test {
protected:
    RenderCommand() {
        folder.write("square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3\nf 1 3 4\n");
    }

    ScratchFolder::Outcome run(const std::string& options) const {
        return folder.run("env -u DISPLAY " TRISCOPE_PROGRAM " render square.obj " + options);
    }

    Image drawn(const std::string& options) const {
        const Camera camera{.ortho_height = 3, .size = {90, 60}};
        const auto outcome = run(camera_arguments(camera) + " --output out.png " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        const std::string bytes = folder.read("out.png");
        png_image header{.version = PNG_IMAGE_VERSION};
        png_image_begin_read_from_memory(&header, bytes.data(), bytes.size());
        header.format = PNG_FORMAT_RGBA;
        Image image{"", int(header.width), int(header.height),
                    Buffer<Rgba>(header.width * header.height)};
        EXPECT_TRUE(png_image_finish_read(&header, nullptr, image.pixels.data(), 0, nullptr));
        return image;
    }

    ScratchFolder folder;
};

TEST_F(RenderCommand, TriangleIdsCountFromOneAndNothingElseIsDrawn) {
    const Image image = drawn("--mode triangle-id --grid --edges --command click");
    ASSERT_EQ(image.pixels.size(), 90u * 60);
    EXPECT_EQ(image.pixels[45 * 90 + 60], Rgba(0, 0, 1, 255));
    EXPECT_EQ(image.pixels[15 * 90 + 30], Rgba(0, 0, 2, 255));
    EXPECT_EQ(std::ranges::count(image.pixels, Rgba(0, 0, 0, 255)), 90 * 60 - 40 * 40);
}

TEST_F(RenderCommand, CommandsAndRaysLeaveTheirMarks) {
    const Image plain = drawn("");
    EXPECT_GT(pixels_unlike(drawn("--command 'click 55,40'"), plain, 20), 50);
    EXPECT_GT(pixels_unlike(drawn("--ray 0.5,-0.5,2,0,0,-1"), plain, 20), 800);
}

TEST_F(RenderCommand, SaysWhatIsWrongAndKeepsTheModel) {
    const std::string model = folder.read("square.obj");
    for (const auto& [options, cause] :
         {std::pair("--output square.obj", ".png"),
          {"--output a.png --mode shiny", "shiny"},
          {"--output a.png --eye 1,1,1 --target 1,1,1", "same point"},
          {"--output missing/a.png --size 8x8", "missing/a.png"}}) {
        const auto outcome = run(options);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }
    EXPECT_EQ(folder.read("square.obj"), model);
}

}  // namespace
}  // namespace triscope
