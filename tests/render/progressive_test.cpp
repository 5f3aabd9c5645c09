#include <glm/gtc/matrix_transform.hpp>
#include <thread>

#include "render/fixture.h"
#include "render/plan.h"

namespace triscope {
namespace {

Image on_screen(glm::ivec2 size) {
    Image image{"", size.x, size.y, Buffer<Rgba>(size.x * size.y)};
    Buffer<Rgba> rows = image.pixels;
    glBindTexture(GL_TEXTURE_2D, shared_renderer().texture());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rows.data());
    for (int y = 0; y < size.y; ++y) {
        std::copy_n(&rows[y * size.x], size.x, &image.pixels[(size.y - 1 - y) * size.x]);
    }
    return image;
}

void update_until(const Frame& frame, bool final) {
    while (const auto wait = shared_renderer().update(frame)) {
        if (!final && shared_renderer().shows_scene()) return;
        std::this_thread::sleep_for(std::chrono::duration<double>(*wait));
    }
}

Scene crowd_of_balls() {
    std::vector<dmat4> placements;
    for (int i = 0; i < 64 * 64; ++i) {
        placements.push_back(glm::translate(dmat4(1), 2.0 * dvec3(glm::ivec3(i % 64, i / 64, 0))));
    }
    return placed_scene(ball_mesh(1), placements);
}

TEST(Progressive, AStandInComesFirstAndTheRealPictureLast) {
    for (const Scene& scene : {scene_of(ball_mesh(6)), crowd_of_balls()}) {
        const Frame frame = frame_of(scene);
        update_until(frame, false);
        const Image first = on_screen(frame.camera.size);
        const Image real = picture_of(frame);
        const Image empty = picture_of({.camera = frame.camera, .display = frame.display});
        EXPECT_LT(pixels_unlike(first, real, 90), pixels_unlike(empty, real, 90) / 4);
        update_until(frame, true);
        EXPECT_EQ(pixels_unlike(on_screen(frame.camera.size), real, 0), 0);
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
    }
}

TEST(Progressive, AnUnchangedFrameIsNotRedrawnAndMarksComeAndGo) {
    Frame frame = frame_of(scene_of(cube_mesh()));
    update_until(frame, true);
    const Image plain = on_screen(frame.camera.size);
    const uint64_t version = shared_renderer().version();
    EXPECT_FALSE(shared_renderer().update(frame));
    EXPECT_EQ(shared_renderer().version(), version);

    frame.layers = {std::make_shared<const Layer>(Layer{.points = {{1, 1, 1}, {-1, -1, -1}}})};
    update_until(frame, true);
    EXPECT_GT(pixels_unlike(on_screen(frame.camera.size), plain, 0), 4);
    EXPECT_EQ(pixels_unlike(on_screen(frame.camera.size), picture_of(frame), 0), 0);
    frame.layers.clear();
    update_until(frame, true);
    EXPECT_EQ(pixels_unlike(on_screen(frame.camera.size), plain, 0), 0);
}

TEST(Progressive, PlansKeepToTheirBudgetAndSkipWhatIsOutOfSight) {
    for (const Scene& scene : {scene_of(ball_mesh(6)), crowd_of_balls()}) {
        Frame frame = frame_of(scene);
        render::PreparedScene prepared =
            render::prepare_scene(frame.scene, true, Progress::unwatched());
        const auto plan = [&](double budget) {
            return render::plan_frame(prepared, frame, render::View(frame), nullptr, {budget});
        };
        EXPECT_GE(plan(infinity).cost, scene.triangle_count());
        EXPECT_LE(plan(5000).cost, 5000);
        frame.camera = panned(frame.camera, {500, 0});
        EXPECT_EQ(plan(infinity).cost, 0);
    }
}

}  // namespace
}  // namespace triscope
