#include "pick/picker.h"

#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "base/error.h"
#include "pick/pick_once.h"
#include "pick/pick_text.h"
#include "support/random.h"
#include "support/shapes.h"

namespace triscope {
namespace {

Mesh one_triangle() { return make_mesh({dvec3(0), dvec3(1, 0, 0), dvec3(0, 1, 0)}, {{0, 1, 2}}); }

Ray down_at(double x, double y) { return {dvec3(x, y, 5), dvec3(0, 0, -1)}; }

Picker picker_of(Mesh mesh, const std::vector<dmat4>& places = {dmat4(1)}, Scene scene = {}) {
    scene.meshes.push_back(std::move(mesh));
    scene.nodes.push_back({"part"});
    for (const dmat4& place : places) scene.instances.push_back({0, 0, place});
    finish_scene(scene);
    return Picker(std::make_shared<const Scene>(std::move(scene)));
}

TEST(Picker, InterpolatesTheFilesAttributes) {
    Mesh mesh = one_triangle();
    mesh.normals.values.doubles = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    mesh.uvs = {.domain = Domain::corner, .indices = {2, 0, 1}};
    mesh.uvs.values.doubles = {{1, 0}, {0, 0.5}, {0, 0}};
    mesh.colors.values.floats = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    const HitRecord hit = picker_of(std::move(mesh)).pick(down_at(0.25, 0.25)).hits.at(0);
    EXPECT_EQ(hit.point, dvec3(0.25, 0.25, 0));
    EXPECT_EQ(hit.on(), "interior");
    EXPECT_TRUE(hit.normal_from_file);
    EXPECT_LT(magnitude(hit.normal.value - unit({1, 1, 2})), 1e-15);
    EXPECT_EQ(hit.uv.value().value, dvec2(0.25, 0.125));
    EXPECT_EQ(hit.color.value().value, dvec4(0.5, 0.25, 0.25, 1));
}

TEST(Picker, CarriesNormalsThroughStretchAndMirror) {
    Mesh mesh = one_triangle();
    mesh.normals.values.doubles.assign(3, dvec3(0.6, 0, 0.8));
    const Picker picker = picker_of(std::move(mesh), {glm::scale(dmat4(1), dvec3(-3, 1, 1))});
    const HitRecord hit = picker.pick(down_at(-3, 0)).hits.at(0);
    EXPECT_EQ(hit.on(), "vertex");
    EXPECT_TRUE(hit.front_face);
    EXPECT_EQ(hit.positions[1], dvec3(1, 0, 0));
    EXPECT_EQ(hit.geometric_normal, dvec3(0, 0, 1));
    EXPECT_LT(magnitude(hit.normal.value - unit({-1, 0, 4})), 1e-15);
}

TEST(Picker, ListsASharedEdgeOrVertexOnceAndCopiesApart) {
    const Picker cube = picker_of(cube_mesh());
    const auto hits = cube.pick_all(down_at(0, 0)).hits;
    ASSERT_EQ(hits.size(), 2);
    EXPECT_EQ(std::tuple(hits[0].t, hits[0].triangle, hits[0].ties.at(0).triangle),
              std::tuple(4, 2, 3));
    EXPECT_EQ(std::tuple(hits[1].t, hits[1].triangle, hits[1].ties.at(0).triangle),
              std::tuple(6, 0, 1));
    EXPECT_EQ(cube.pick_all({dvec3(0), dvec3(1)}).hits.at(0).ties.size(), 5);
    EXPECT_EQ(
        picker_of(one_triangle(), {dmat4(1), dmat4(1)}).pick_all(down_at(0.25, 0.25)).hits.size(),
        2);
}

TEST(Picker, SeesOnlyWhatIsShown) {
    const Picker picker =
        picker_of(cube_mesh(), {dmat4(1), glm::translate(dmat4(1), dvec3(0, 0, -5))});
    const auto first_t = [&](const Visibility& v) {
        return picker.nearest(down_at(0.5, 0), v).value().t;
    };
    EXPECT_EQ(first_t({}), 4);
    EXPECT_EQ(first_t({.hidden = {true, false}}), 9);
    EXPECT_EQ(first_t({.section = dvec4(0, 0, 1, 0)}), 6);
    EXPECT_EQ(first_t({.isolated = std::make_shared<std::vector<uint64_t>>(1, 13)}), 11);
}

TEST(Picker, PassesThroughAlphaCutOut) {
    Scene scene;
    scene.images.push_back({"left is clear", 2, 1, {{0, 0, 0, 0}, {0, 0, 0, 255}}});
    scene.materials.push_back({.image = 0, .wrap_x = Wrap::clamp, .alpha_mode = AlphaMode::cutout});
    Mesh mesh = one_triangle();
    mesh.uvs.values.doubles = {{0, 0}, {1, 0}, {0, 1}};
    mesh.materials.push_back({0, 0});
    const Picker picker = picker_of(std::move(mesh), {dmat4(1)}, std::move(scene));
    EXPECT_FALSE(picker.nearest(down_at(0.49, 0.1)));
    EXPECT_TRUE(picker.nearest(down_at(0.51, 0.1)));
}

TEST(PickOnce, AnswersAsTheTreeDoes) {
    const auto scene = std::make_shared<const Scene>(scene_of(ball_mesh(3)));
    const Picker picker(scene);
    Random random(12);
    for (uint32_t id = 0; id < scene->triangle_count(); id += 7) {
        Ray ray{3.0 * random.lattice_point(2)};
        ray.direction = random.border_point(scene->world_triangle(0, id).value()) - ray.origin;
        ASSERT_EQ(pick_json(pick_once(scene, ray, false)), pick_json(picker.pick(ray)));
        ASSERT_EQ(pick_json(pick_once(scene, ray, true)), pick_json(picker.pick_all(ray)));
    }
}

TEST(Picker, RefusesARayWithoutDirection) {
    EXPECT_THROW(picker_of(cube_mesh()).pick({dvec3(0), dvec3(0)}), Error);
}

TEST(ComputedNormals, KeepCreasesSharp) {
    EXPECT_EQ(picker_of(cube_mesh()).pick(down_at(0.9, 0.8)).hits.at(0).normal.value,
              dvec3(0, 0, 1));
}

}  // namespace
}  // namespace triscope
