// What the window shows on its way to the final picture.

#include <glm/gtc/matrix_transform.hpp>
#include <thread>

#include "render/canvas.h"
#include "render/fixture.h"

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

void update_until_final(const Frame& frame) {
    while (const auto wait = shared_renderer().update(frame)) {
        std::this_thread::sleep_for(std::chrono::duration<double>(*wait));
    }
}

Scene crowd_of_balls() {
    std::vector<dmat4> placements;
    placements.reserve(64 * 64);
    for (int i = 0; i < 64 * 64; ++i) {
        placements.push_back(glm::translate(dmat4(1), 2.0 * dvec3(glm::ivec3(i % 64, i / 64, 0))));
    }
    return placed_scene(ball_mesh(1), placements);
}

TEST(Progressive, TheLastPictureIsTheRealOne) {
    for (const Scene& scene : {scene_of(ball_mesh(6)), crowd_of_balls()}) {
        const Frame frame = frame_of(scene);
        update_until_final(frame);
        EXPECT_TRUE(shared_renderer().shows_scene());
        EXPECT_EQ(pixels_unlike(on_screen(frame.camera.size), picture_of(frame), 0), 0);
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
    }
}

TEST(Progressive, AHugeSceneIsSketchedUntilMoreIsWanted) {
    Mesh mesh = ball_mesh(6);
    mesh.corner_vertices.resize(9'300'000, no_id);  // Bad triangles count, and cost little.
    const Frame frame = frame_of(scene_of(std::move(mesh)));
    Renderer& renderer = shared_renderer();
    for (int calls_since_shown = 0; calls_since_shown < 5;) {
        const std::optional<double> wait = renderer.update(frame, true);
        ASSERT_TRUE(wait);
        std::this_thread::sleep_for(std::chrono::duration<double>(*wait));
        calls_since_shown += renderer.shows_scene() ? 1 : 0;
    }
    EXPECT_TRUE(renderer.shows_sketch());
    update_until_final(frame);
    EXPECT_FALSE(renderer.shows_sketch());
    const Image real = picture_of(frame_of(scene_of(ball_mesh(6))));
    EXPECT_EQ(pixels_unlike(on_screen(frame.camera.size), real, 0), 0);
}

TEST(Progressive, KeepsNoSceneThatIsNoLongerShown) {
    Frame frame = frame_of(scene_of(ball_mesh(6)));
    const std::weak_ptr<const Scene> first = frame.scene;
    update_until_final(frame);
    frame = frame_of(scene_of(cube_mesh()));
    const auto discarded = first.lock();  // As `Jobs::discard` holds it, until it is the last to.
    update_until_final(frame);
    EXPECT_EQ(discarded.use_count(), 1);
}

TEST(Progressive, AStandInResemblesTheSceneAndShowsNoFalseBackFaces) {
    for (const Scene& scene : {scene_of(ball_mesh(6)), crowd_of_balls()}) {
        Frame frame = frame_of(scene);
        frame.camera.size = {300, 200};
        const Image real = picture_of(frame);
        const Image empty = picture_of({.camera = frame.camera, .display = frame.display});
        render::Tools tools;
        render::Canvas canvas(tools);
        for (const auto detail : {render::Detail::sketch, render::Detail::full}) {
            const auto loaded = std::make_shared<render::LoadedScene>(
                render::prepare_scene(*frame.scene, detail, Progress::unwatched()));
            EXPECT_LE(canvas.draft(frame, loaded, 10'000), 10'000);
            const Image draft = canvas.shown().read();
            EXPECT_LT(pixels_unlike(draft, real, 90), pixels_unlike(empty, real, 90) / 3);
            const auto tinted = [](const Rgba& p) { return p.r > p.b + 20; };
            EXPECT_LT(std::ranges::count_if(draft.pixels, tinted), 30);
        }
    }
}

TEST(Progressive, AnUnchangedFrameIsNotRedrawnAndMarksComeAndGo) {
    Frame frame = frame_of(scene_of(cube_mesh()));
    update_until_final(frame);
    const Image plain = on_screen(frame.camera.size);
    const uint64_t version = shared_renderer().version();
    EXPECT_FALSE(shared_renderer().update(frame));
    EXPECT_EQ(shared_renderer().version(), version);

    frame.layers = {std::make_shared<const Layer>(Layer{.points = {{1, 1, 1}, {-1, -1, -1}}})};
    update_until_final(frame);
    EXPECT_GT(pixels_unlike(on_screen(frame.camera.size), plain, 0), 4);
    EXPECT_EQ(pixels_unlike(on_screen(frame.camera.size), picture_of(frame), 0), 0);
    frame.layers.clear();
    update_until_final(frame);
    EXPECT_EQ(pixels_unlike(on_screen(frame.camera.size), plain, 0), 0);
}

TEST(Progressive, PlansKeepToTheirBudgetAndSkipWhatIsOutOfSight) {
    for (const Scene& scene : {scene_of(ball_mesh(6)), crowd_of_balls()}) {
        Frame frame = frame_of(scene);
        render::PreparedScene prepared =
            render::prepare_scene(*frame.scene, render::Detail::full, Progress::unwatched());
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
