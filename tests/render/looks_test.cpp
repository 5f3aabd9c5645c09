#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "render/fixture.h"
#include "scene/sample.h"
#include "viewer/palette.h"

namespace triscope {
namespace {

constexpr Rgba pure_red(255, 0, 0, 255);
constexpr Rgba pure_green(0, 255, 0, 255);
constexpr Rgba pure_blue(0, 0, 255, 255);

/// Looks straight at `square_mesh`, which covers pixels 16 to 80 both ways.
Frame facing(Scene scene) {
    Frame frame = frame_of(std::move(scene));
    frame.camera = {.ortho_height = 3, .size = {96, 96}};
    return frame;
}

dvec3 color_at(const Frame& frame, int x, int y) {
    return picture_of(frame).pixels[y * frame.camera.size.x + x];
}

/// Whether `color` is `wanted` under some light.
bool has_hue(const dvec3& color, const Rgba& wanted) { return angle_between(color, wanted) < 0.2; }

TEST(Looks, AreTheSameAtAnyScale) {
    const auto ball = [](double scale) {
        Frame frame = frame_of(scene_of(ball_mesh(2, scale)));
        frame.display = {.shading = Shading::flat, .edges = true};
        return picture_of(frame);
    };
    EXPECT_LT(pixels_unlike(ball(1e-6), ball(1e6), 3), 5);
}

TEST(Looks, TexturesFollowUvsAndWrap) {
    const Material material{.uv_to_image = {{2, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                            .wrap_x = Wrap::mirror};
    Frame frame = facing(with_material(scene_of(square_mesh()), material, {pure_red, pure_blue}));
    EXPECT_TRUE(has_hue(color_at(frame, 20, 48), pure_red));
    EXPECT_TRUE(has_hue(color_at(frame, 52, 48), pure_blue));
    EXPECT_TRUE(has_hue(color_at(frame, 76, 48), pure_red));
    frame.display.textures = false;
    EXPECT_TRUE(has_hue(color_at(frame, 20, 48), Rgba(255)));
}

TEST(Looks, ColoursComeFromVerticesCornersOrFaces) {
    for (const Domain domain : {Domain::vertex, Domain::corner, Domain::face}) {
        Mesh mesh = square_mesh();
        mesh.colors.domain = domain;
        mesh.colors.values.floats = {{1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}, {1, 0, 0, 1}};
        const Frame frame = facing(scene_of(std::move(mesh)));
        EXPECT_TRUE(has_hue(color_at(frame, 17, 48), pure_red));
        EXPECT_TRUE(
            has_hue(color_at(frame, 78, 48), domain == Domain::face ? pure_red : pure_blue));
    }
}

TEST(Looks, ABlendedSurfaceShowsWhatIsBehind) {
    Frame frame = facing(with_material(
        scene_of(square_mesh()), {.base_color = {1, 0, 0, 0.5}, .alpha_mode = AlphaMode::blend}));
    frame.display.dark = false;
    const dvec3 color = color_at(frame, 40, 40);
    EXPECT_NEAR(color.g, 128, 16);
    EXPECT_GT(color.r, color.g + 50);
}

TEST(Looks, BackFacesAreTintedAndMirrorsKeepTheirFront) {
    Frame frame = facing(placed_scene(square_mesh(), {glm::scale(dmat4(1), {-1, 1, 1})}));
    const dvec3 front = color_at(frame, 40, 40);
    frame.camera.eye.z = -5;
    EXPECT_GT(angle_between(color_at(frame, 40, 40), front), 0.15);
    frame.display.tint_back_faces = false;
    EXPECT_LE(max_norm(color_at(frame, 40, 40) - front), 1);
}

TEST(Looks, NormalsAreThePickersAndFlatIgnoresThem) {
    Mesh mesh = square_mesh();
    mesh.normals.values.doubles = {{-1, 0, 1}, {1, 0, 1}, {1, 0, 1}, {-1, 0, 1}};
    for (auto& normal : mesh.normals.values.doubles) normal = unit(normal);
    const dmat4 skewed = glm::scale(glm::rotate(dmat4(1), 0.4, {1, 1, 0}), {-1.4, 1, 0.5});
    for (const Mesh& shape : {mesh, ball_mesh(3)}) {
        Frame frame = facing(placed_scene(shape, {skewed}));
        frame.display.shading = Shading::normals;
        const auto hits = Picker(frame.scene).pick(pixel_ray(frame.camera, {34.5, 40.5})).hits;
        EXPECT_LT(max_norm(color_at(frame, 34, 40) - 127.5 * (hits.at(0).normal.value + 1.0)), 3);
    }
    Frame frame = facing(scene_of(mesh));
    EXPECT_NE(color_at(frame, 20, 48), color_at(frame, 76, 48));
    frame.display.shading = Shading::flat;
    EXPECT_EQ(color_at(frame, 20, 48), color_at(frame, 76, 48));
}

TEST(Looks, CheckerAlternatesAndCornersHaveTheirColours) {
    Frame frame = facing(scene_of(square_mesh()));
    frame.display.shading = Shading::uv_checker;
    EXPECT_GT(std::abs(color_at(frame, 20, 20).b - color_at(frame, 28, 20).b), 30);

    frame = facing(scene_of(make_mesh({{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}}, {{0, 1, 2}})));
    frame.display.shading = Shading::barycentric;
    const auto& corners = palette_for(true).corners;
    EXPECT_TRUE(has_hue(color_at(frame, 17, 78), corners[0]));
    EXPECT_TRUE(has_hue(color_at(frame, 76, 78), corners[1]));
    EXPECT_TRUE(has_hue(color_at(frame, 17, 19), corners[2]));
}

TEST(Looks, DiagonalsAreFainterThanEdges) {
    const auto middle = [](const std::vector<std::vector<uint32_t>>& faces, bool edges) {
        Frame frame =
            facing(scene_of(make_mesh({{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}}, faces)));
        frame.camera.size = {95, 95};
        frame.display.edges = edges;
        return color_at(frame, 47, 47).g;
    };
    const double diagonal = middle({{0, 1, 2, 3}}, true);
    EXPECT_LT(diagonal + 10, middle({{0, 1, 2, 3}}, false));
    EXPECT_GT(diagonal - 10, middle({{0, 1, 2}, {0, 2, 3}}, true));
}

TEST(Looks, PaintGoesByInstanceTriangleOrVertex) {
    const auto shifted = [](double x) { return glm::translate(dmat4(1), {x, 0, 0}); };
    Frame frame = facing(placed_scene(square_mesh(), {shifted(-1.1), shifted(1.1)}));
    const auto paint = [&](Paint::Kind kind, const Buffer<uint8_t>& indices) {
        frame.paint =
            std::make_shared<const Paint>(Paint{kind, indices, {pure_red, pure_blue, Rgba(0)}});
        return std::array{color_at(frame, 43, 48), color_at(frame, 52, 48)};
    };
    auto sides = paint(Paint::Kind::scene_triangles, {0, 0, 1, 1});
    EXPECT_TRUE(has_hue(sides[0], pure_red) && has_hue(sides[1], pure_blue));
    sides = paint(Paint::Kind::mesh_triangles, {1, 1});
    EXPECT_TRUE(has_hue(sides[0], pure_blue) && has_hue(sides[1], pure_blue));
    sides = paint(Paint::Kind::mesh_vertices, {0, 1, 1, 0});
    EXPECT_TRUE(has_hue(sides[0], pure_blue) && has_hue(sides[1], pure_red));
    EXPECT_TRUE(has_hue(paint(Paint::Kind::mesh_triangles, {2, 2})[0], Rgba(255)));
}

TEST(Looks, LayersAreWideAndHiddenByTheMesh) {
    Frame frame = facing(scene_of(square_mesh()));
    const dvec3 surface = color_at(frame, 48, 30);
    const auto with_line = [&](double z, float hidden_opacity) {
        frame.layers = {std::make_shared<const Layer>(Layer{.lines = {{-9, 0, z}, {9, 0, z}},
                                                            .color = pure_green,
                                                            .width = 6,
                                                            .hidden_opacity = hidden_opacity})};
        return color_at(frame, 48, 50);
    };
    EXPECT_EQ(with_line(0, 0), dvec3(pure_green));
    EXPECT_EQ(color_at(frame, 48, 52), surface);
    EXPECT_EQ(with_line(-1e6, 0), surface);
    EXPECT_EQ(color_at(frame, 4, 48), dvec3(pure_green));
    EXPECT_NEAR(with_line(-1, 0.5).r, surface.r / 2, 2);
}

TEST(Looks, TheWashLiesTopRowFirstOverEverything) {
    Frame frame = facing(scene_of(square_mesh()));
    frame.wash = std::make_shared<const Image>(Image{"", 1, 2, {pure_red, Rgba(0)}});
    EXPECT_EQ(color_at(frame, 48, 20), dvec3(pure_red));
    EXPECT_TRUE(has_hue(color_at(frame, 48, 76), Rgba(255)));
}

TEST(Looks, PointsAndLinesAreDrawnButHaveNoId) {
    Mesh mesh = make_mesh({{-1, 0.02, 0}, {1, 0.02, 0}, {0, 1, 0}}, {});
    mesh.segments = {0, 1, 0, 77};
    mesh.points = {2, 78};
    Frame frame = facing(scene_of(std::move(mesh)));
    EXPECT_GT(color_at(frame, 48, 47).b, color_at(frame, 0, 0).b + 50);
    EXPECT_GT(color_at(frame, 48, 16).b, color_at(frame, 0, 0).b + 50);
    frame.display.shading = Shading::triangle_id;
    EXPECT_EQ(color_at(frame, 48, 16), dvec3(0));
}

TEST(Looks, OutlinesAreAntialiased) {
    Frame frame = facing(scene_of(square_mesh()));
    frame.camera.size = {97, 96};
    const double between = (color_at(frame, 15, 48).g + color_at(frame, 17, 48).g) / 2;
    EXPECT_NEAR(color_at(frame, 16, 48).g, between, 2);
}

TEST(Sample, IsClosedAndFacesOutwards) {
    const Scene scene = sample_scene();
    const Mesh& mesh = scene.meshes.at(0);
    std::map<std::pair<uint32_t, uint32_t>, int> sides;
    double volume = 0;
    for (uint32_t t = 0; t < mesh.triangle_count(); ++t) {
        const auto ids = mesh.face_vertices(t);
        for (int k = 0; k < 3; ++k) ++sides[{ids[k], ids[(k + 1) % 3]}];
        const Triangle v = mesh.triangles()[t];
        volume += glm::dot(v[0], glm::cross(v[1], v[2]));
        const dvec3 normal = mesh.corner_values(mesh.normals, t).value()[0];
        ASSERT_LT(angle_between(normal, glm::cross(v[1] - v[0], v[2] - v[0])), 0.6);
        ASSERT_TRUE(mesh.corner_values(mesh.uvs, t) && mesh.corner_values(mesh.colors, t));
    }
    EXPECT_GT(volume, 0);
    for (const auto& [side, count] : sides) {
        ASSERT_TRUE(count == 1 && sides.contains({side.second, side.first}));
    }
}

}  // namespace
}  // namespace triscope
