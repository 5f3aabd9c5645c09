// The triangle that OpenGL draws at a pixel is the one picked there.

#include <glm/gtc/matrix_transform.hpp>

#include "render/fixture.h"

namespace triscope {
namespace {

/// OpenGL snaps corners to a sixteenth of a pixel or finer, so where the two differ, the triangle
/// drawn must be picked within that distance.
void expect_agreement(Frame frame) {
    frame.display.shading = Shading::triangle_id;
    const Image image = picture_of(frame);
    const Picker picker(frame.scene);
    const auto picked = [&](const dvec2& pixel) -> uint64_t {
        Ray ray = pixel_ray(frame.camera, pixel, frame.scene->bounds);
        ray.cull_back = frame.display.cull_back;
        const auto hit = picker.nearest(ray, frame.visibility);
        return hit ? 1 + frame.scene->triangles_before[hit->instance] + hit->triangle : 0;
    };
    int covered = 0;
    int close_calls = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
        const dvec2 pixel = dvec2(glm::ivec2(i % image.width, i / image.width)) + 0.5;
        const uint64_t drawn = image.pixels[i].r << 16 | image.pixels[i].g << 8 | image.pixels[i].b;
        covered += drawn != 0;
        if (drawn == picked(pixel)) continue;
        ++close_calls;
        bool nearby = false;
        for (int k = 0; k < 64 && !nearby; ++k) {
            nearby = drawn == picked(pixel + (k + 1) / 1024.0 * dvec2(std::cos(k), std::sin(k)));
        }
        ASSERT_TRUE(nearby) << "drew " << drawn << ", picked " << picked(pixel) << " at " << pixel.x
                            << "," << pixel.y;
    }
    EXPECT_GT(covered, 50);
    EXPECT_LE(close_calls, covered / 20);
}

void expect_agreement_in_both_projections(Frame frame) {
    expect_agreement(frame);
    frame.camera = with_orthographic(frame.camera, true);
    expect_agreement(frame);
}

Frame three_balls() {
    const dmat4 one(1);
    return frame_of(placed_scene(ball_mesh(2),
                                 {one, glm::scale(glm::translate(one, {1.5, 0, 0}), {-1, 0.5, 1}),
                                  glm::rotate(glm::translate(one, {-1, 1, -1}), 1.0, {1, 2, 3})}));
}

TEST(Agreement, AtAnyScale) {
    for (const double scale : {1e-60, 1e-6, 1.0, 1e6, 1e60}) {
        expect_agreement_in_both_projections(frame_of(scene_of(ball_mesh(2, scale))));
    }
}

TEST(Agreement, AtSurveyCoordinates) {
    const dvec3 site(5'000'000.123, 400'000.456, 120);
    expect_agreement_in_both_projections(frame_of(scene_of(ball_mesh(2, 0.01, site))));
    expect_agreement(frame_of(placed_scene(ball_mesh(2, 0.01), {glm::translate(dmat4(1), site)})));
}

TEST(Agreement, OnATinyPartOfAHugeMesh) {
    const dvec3 spot(7000.1, 3000.2, -9000.3);
    Mesh mesh = ball_mesh(2, 1e-4, spot);
    mesh.positions.doubles.push_back(-spot);
    Frame frame = frame_of(scene_of(std::move(mesh)));
    frame.camera = framing(frame.camera, {spot - 1e-4, spot + 1e-4});
    expect_agreement(frame);
}

TEST(Agreement, AcrossChunks) {
    Frame frame = frame_of(scene_of(ball_mesh(6)));
    frame.camera = zoomed(frame.camera, 8, frame.camera.target + 1.1 * frame.camera.axes().back);
    expect_agreement(frame);
}

TEST(Agreement, FromInside) {
    Frame frame = three_balls();
    frame.camera.eye = {0.1, 0.2, 0.3};
    frame.camera.target = {-3, 0, 1};
    expect_agreement_in_both_projections(frame);
}

TEST(Agreement, WithMirrorsAndCulling) {
    Frame frame = three_balls();
    expect_agreement_in_both_projections(frame);
    frame.display.cull_back = true;
    expect_agreement(frame);
}

TEST(Agreement, WithASectionPlane) {
    Frame frame = three_balls();
    frame.visibility.section = dvec4(0.2, 0.4, 2, -0.3);
    expect_agreement_in_both_projections(frame);
}

TEST(Agreement, WithHiddenAndIsolatedParts) {
    Frame frame = three_balls();
    frame.visibility.hidden = {true, false, false};
    expect_agreement(frame);
    std::vector<uint64_t> isolated;
    for (uint64_t t = 100; t < 500; t += 1 + t % 3) isolated.push_back(t);
    frame.visibility.isolated = std::make_shared<const std::vector<uint64_t>>(isolated);
    expect_agreement(frame);
}

TEST(Agreement, ThroughCutOuts) {
    for (const Wrap wrap : {Wrap::repeat, Wrap::clamp, Wrap::mirror}) {
        Mesh mesh = square_mesh();
        mesh.colors.values.doubles = {dvec4(1), dvec4(1), {1, 1, 1, 0.6}, dvec4(1)};
        const Material material{.base_color = {1, 1, 1, 0.9},
                                .uv_to_image = {{2.5, 0, 0}, {0.3, 1, 0}, {-0.7, 0, 1}},
                                .wrap_x = wrap,
                                .alpha_mode = AlphaMode::cutout};
        expect_agreement(frame_of(
            with_material(scene_of(std::move(mesh)), material, {Rgba(255), Rgba(0), Rgba(200)})));
    }
}

TEST(Agreement, TheFirstCopyOfATriangleWins) {
    const std::vector<dvec3> corners{{0, 0, 0}, {1, 0.1, 0.2}, {0.1, 1, -0.1}};
    std::vector<std::vector<uint32_t>> copies{{0, 1, 2}, {2, 1, 0}, {1, 2, 0},
                                              {0, 2, 1}, {2, 0, 1}, {1, 0, 2}};
    for (const dvec3& eye : {dvec3(-1, 0.5, -1.5), dvec3(1, 0.7, 2), dvec3(0.4, 0.2, -0.3)}) {
        std::rotate(copies.begin(), copies.begin() + 1, copies.end());
        Frame frame = frame_of(scene_of(make_mesh(corners, copies)));
        frame.camera.eye = eye;
        frame.camera.target = {0.3, 0.3, 0};
        expect_agreement_in_both_projections(frame);
        frame.display.cull_back = true;
        expect_agreement_in_both_projections(frame);
    }
}

TEST(Agreement, BadTrianglesKeepTheirNumbers) {
    Mesh mesh = ball_mesh(1);
    mesh.corner_vertices[4] = 999;
    mesh.positions.doubles[3].y = std::nan("");
    expect_agreement(frame_of(scene_of(std::move(mesh))));
}

}  // namespace
}  // namespace triscope
