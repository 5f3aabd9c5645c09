#include "io/loading.h"

namespace triscope {
namespace {

using Obj = Loading;

TEST_F(Obj, KeepsSeparateIndicesGroupsAndColours) {
    const Mesh mesh =
        mesh_of("a.obj",
                "v 0 0 0 255 0 51\nv 1 0 0\nv 0 1 0 1\nvt 0.25\nvt 0.5 0.75 0\nvn 0 0 2\n"
                "o body\nf 1/2/1 2/1/1 3/-1/-1\ng left arm\nf 3//1 2/1 1\n");
    EXPECT_THAT(mesh.uvs.indices, ElementsAre(1, 0, 1, no_id, 0, no_id));
    EXPECT_THAT(mesh.normals.indices, ElementsAre(0, 0, 0, 0, no_id, no_id));
    EXPECT_THAT(mesh.uvs.values.doubles, ElementsAre(dvec2(0.25, 0), dvec2(0.5, 0.75)));
    EXPECT_THAT(mesh.colors.values.doubles, ElementsAre(dvec4(1, 0, 0.2, 1), dvec4(1), dvec4(1)));
    EXPECT_EQ(*value_at(mesh.groups, 0), "body");
    EXPECT_EQ(*value_at(mesh.groups, 1), "left arm");
    EXPECT_THAT(mesh.vertex_lines, ElementsAre(1, 2, 3));
}

TEST_F(Obj, JoinsContinuedLinesButNotCommentsOrPaths) {
    const Mesh mesh = mesh_of(
        "a.obj", "# C:\\\no D:\\models\\\n" + three_vertices + "f 1 \\\r\n 2\\\n3\nf 3 2 1\n");
    EXPECT_THAT(mesh.corner_vertices, ElementsAre(0, 1, 2, 2, 1, 0));
    EXPECT_THAT(mesh.face_lines, ElementsAre(6, 9));
}

TEST_F(Obj, ReadsUtf16) {
    std::string wide = "\xff\xfe";
    for (const char c : three_vertices + "f 1 2 3\r\n") wide += {c, 0};
    EXPECT_THAT(mesh_of("a.obj", wide).corner_vertices, ElementsAre(0, 1, 2));
}

TEST_F(Obj, BrokenFacesKeepTheirNumbersAndAreReported) {
    const Scene scene =
        load("a.obj", three_vertices +
                          "v 0 -1.#IND 1.#INF\nf 1 2 0\nf 1 2 99999999999999999999\nf 1 2 4\nf 1 "
                          "2\nf 1/7 2 3\nl 1 9\n");
    EXPECT_EQ(scene.meshes[0].face_count(), 5);
    EXPECT_TRUE(std::isnan(scene.meshes[0].positions[3].y));
    EXPECT_EQ(scene.meshes[0].positions[3].z, infinity);
    EXPECT_THAT(
        scene.warnings,
        ElementsAre(HasSubstr("line 9: there is no vt 7"),
                    "line 5: face 0 names a vertex that does not exist (likewise 1 later face)",
                    HasSubstr("line 7: face 2 has a corner that is NaN"),
                    HasSubstr("line 8: face 3 has fewer than three"),
                    HasSubstr("1 point or segment left out")));
}

TEST_F(Obj, RefusesWhatWouldShiftIds) {
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv one 0 0\n"),
                HasSubstr("line 2: expected a number, found \"one\""));
    EXPECT_THAT(refusal("a.obj", "v 0 0\nv 1 1 1\n"),
                HasSubstr("line 1: expected a number, found the end"));
    EXPECT_THAT(refusal("a.obj", "v 1,2,3\n"), HasSubstr("found \"1,2,3\""));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv1 0 0\n"), HasSubstr("line 2"));
    EXPECT_THAT(refusal("a.obj", three_vertices + "f 1 2 3x\n"), HasSubstr("line 4"));
    EXPECT_THAT(refusal("a.obj", three_vertices + "f 1 2"), HasSubstr("truncated"));
    EXPECT_THAT(refusal("a.obj", "<html>\n"), HasSubstr("found none"));
}

TEST_F(Obj, TheFirstOfSeveralFaultsIsTheOneReported) {
    std::string text;
    for (int i = 1; i <= 200000; ++i) text += i % 65000 == 0 ? "v x 0 0\n" : "v 0 0 0\n";
    EXPECT_THAT(refusal("a.obj", text), HasSubstr("line 65000:"));
}

TEST_F(Obj, PointsAndLinesAreKeptAndAnnounced) {
    const Scene cloud = load("a.obj", three_vertices);
    EXPECT_THAT(cloud.meshes[0].points, ElementsAre(0, 1, 2));
    EXPECT_THAT(cloud.warnings, ElementsAre(HasSubstr("only points")));
    EXPECT_THAT(mesh_of("a.obj", three_vertices + "l 1 2 -1\n").segments, ElementsAre(0, 1, 1, 2));
}

TEST_F(Obj, ReadsMaterialsAndTheirImages) {
    folder.write("old brick.ppm", two_pixels);
    folder.write("mask.pgm", std::string("P5 1 1 255\n\x40"));
    folder.write("my lib.mtl",
                 "newmtl Material #25\nKd 0 0 0\nmap_Kd -s 2 4 1 -o 0.5 0 -clamp on old "
                 "brick.ppm\nmap_d mask.pgm\n"
                 "newmtl glass # thin\nKd 0,5 0.25 1\nd 0.5\nnewmtl unused\nmap_Kd gone.png\n");
    const Scene scene = load(
        "a.obj", three_vertices +
                     "usemtl glass\nf 1 2 3\nusemtl Material #25\nf 1 2 3\nmtllib my lib.mtl\n");
    EXPECT_THAT(scene.warnings, IsEmpty());
    EXPECT_EQ(scene.files.size(), 4);
    const Material& glass = *scene.material_of(scene.meshes[0], 0);
    EXPECT_EQ(glass.base_color, glm::vec4(0.5, 0.25, 1, 0.5));
    EXPECT_EQ(glass.alpha_mode, AlphaMode::blend);
    const Material& brick = *scene.material_of(scene.meshes[0], 1);
    EXPECT_EQ(brick.base_color, glm::vec4(1));
    EXPECT_EQ(brick.alpha_mode, AlphaMode::cutout);
    EXPECT_EQ(brick.wrap_x, Wrap::clamp);
    EXPECT_EQ(brick.uv_to_image * dvec3(1, 1, 1), dvec3(2.5, -3, 1));
    EXPECT_THAT(scene.images.at(brick.image).pixels,
                ElementsAre(glm::u8vec4(255, 0, 0, 64), glm::u8vec4(0, 0, 255, 64)));
}

TEST_F(Obj, ABadImageCostsOnlyItself) {
    folder.write("a.mtl", "newmtl a\nmap_Kd junk.png\nnewmtl b\nmap_Kd vast.ppm\n");
    folder.write("b.mtl", "newmtl c\nKd red\nmap_Kd good.ppm\n");
    folder.write("junk.png", "not an image");
    folder.write("vast.ppm", "P6 20000 20000 255\n");
    folder.write("good.ppm", two_pixels);
    const std::string model = "mtllib a.mtl b.mtl\n" + three_vertices +
                              "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl c\nf 1 2 3\n";
    const Scene scene = load("a.obj", model);
    EXPECT_EQ(scene.images.size(), 1);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("b.mtl: line 2"), HasSubstr("junk.png"),
                                            HasSubstr("limit of 16,384")));
    EXPECT_THAT(load("a.obj", model, {.all_images = false}).images, IsEmpty());
}

}  // namespace
}  // namespace triscope
