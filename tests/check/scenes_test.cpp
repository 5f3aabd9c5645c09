// Scenes of several meshes or instances.

#include "fixtures.h"

namespace triscope {
namespace {

TEST(CheckScene, InstancesAddUpButDefectsCountOnce) {
    Soup spare = Soup::cube();
    spare.points.emplace_back(0, 0, 0);
    Scene scene = scene_of(cube_mesh());
    scene.meshes.push_back(spare.mesh());
    scene.instances.push_back({1, 0, dmat4(dmat3(-2))});
    scene.instances.push_back({1, 0, dmat4(dmat3(1, 0, 0, 0, 2, 0, 0, 0, 3))});
    finish_scene(scene);
    const Report report = check_scene(scene);
    EXPECT_EQ(counts_of(report), (Counts{{"unused_vertex", 1}}));
    EXPECT_EQ(report[Defect::unused_vertex].findings[0].mesh, 1U);
    EXPECT_EQ(report.summary.components, 3U);
    EXPECT_DOUBLE_EQ(report.summary.volume.value_or(0), 8 + 64 + 48);
    EXPECT_DOUBLE_EQ(report.summary.area, 24 + 96 + 88);
}

TEST(CheckScene, AreaUnderANearlyRigidTransform) {
    Soup square;
    square.add({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    Scene scene = scene_of(square.mesh());
    scene.instances[0].to_world[0][0] = 1 + 1e-7;
    EXPECT_NEAR(check_scene(scene).summary.area, 1 + 1e-7, 1e-13);
}

TEST(CheckScene, MaterialSeamsAreNotHoles) {
    const auto check_split = [](const Soup& whole, uint32_t second_node) {
        const auto middle = whole.faces.begin() + 4;
        Scene scene = scene_of(Soup{whole.points, {whole.faces.begin(), middle}}.unshared().mesh());
        scene.meshes.push_back(Soup{whole.points, {middle, whole.faces.end()}}.unshared().mesh());
        scene.nodes.resize(2);
        scene.instances.push_back({1, second_node});
        finish_scene(scene);
        return check_scene(scene, {.keep_marks = true});
    };
    Soup cube = Soup::cube();
    EXPECT_EQ(counts_of(check_split(cube, 0)), Counts{});
    EXPECT_EQ(check_split(cube, 0).summary.volume, 8);
    EXPECT_THAT(check_split(cube, 0).face_components[1], testing::Each(0));
    EXPECT_FALSE(check_split(cube, 1).summary.closed);
    std::ranges::reverse(cube.faces[9]);
    const Report report = check_split(cube, 0);
    EXPECT_EQ(faces_of(report, Defect::flipped_face), std::vector<Face>{{5}});
    EXPECT_EQ(report[Defect::flipped_face].marks[0].mesh, 1U);
}

}  // namespace
}  // namespace triscope
