#include "io/loading.h"

namespace triscope {
namespace {

using Ply = Loading;
using Stl = Loading;
using Off = Loading;

const std::string ply_triangle =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float "
    "z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 "
    "1 2\n";

TEST_F(Ply, KeepsColoursCornerUvsPropertiesEdgesAndStrips) {
    const Scene scene = load_scene(TRISCOPE_SEEDS "/ply/text.ply");
    const Mesh& mesh = scene.meshes[0];
    EXPECT_THAT(mesh.corner_vertices, ElementsAre(0, 1, 2, 0, 1, 2, 3, 0, 1, 3, 1, 2, 3, 1, 2, 3));
    EXPECT_THAT(mesh.face_lines, ElementsAre(26, 27, 29, 29, 29));
    EXPECT_EQ(mesh.colors.values[1], dvec4(0, 1, 0, 1));
    EXPECT_EQ(mesh.corner_values(mesh.uvs, 0), (std::array{dvec2(0, 0), dvec2(1, 0), dvec2(1, 1)}));
    EXPECT_FALSE(mesh.corner_values(mesh.uvs, 1));
    EXPECT_EQ(mesh.properties.at(0).name, "quality");
    EXPECT_THAT(mesh.properties[0].values, ElementsAre(0.5, 1, 2, 3));
    EXPECT_THAT(mesh.segments, ElementsAre(0, 2));
    EXPECT_TRUE(scene.material_of(mesh, 0));
    EXPECT_FALSE(scene.material_of(mesh, 1));
}

TEST_F(Ply, BinaryKeepsFloatsAndFaceProperties) {
    for (const char* name : {TRISCOPE_SEEDS "/ply/little.ply", TRISCOPE_SEEDS "/ply/big.ply"}) {
        const Scene scene = load_scene(name);
        const Mesh& mesh = scene.meshes[0];
        EXPECT_EQ(mesh.positions.floats.at(2), glm::vec3(1, 1, 0));
        EXPECT_EQ(mesh.normals.values[3], dvec3(0, 0, 1));
        EXPECT_EQ(mesh.properties.at(0).domain, Domain::face);
        EXPECT_THAT(mesh.properties[0].values, ElementsAre(1, 1));
    }
}

TEST_F(Ply, BinaryDataMayStartWithALineFeedAfterAnyLineEnd) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
        const std::string header =
            "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty uchar x\nproperty "
            "uchar y\nend_header\n";
        EXPECT_EQ(mesh_of("a.ply", replaced(header, "\n", end) + "\n\r").positions[0],
                  dvec3(10, 13, 0));
    }
}

TEST_F(Ply, RecordsMayLieOnAnyLines) {
    const std::string text =
        replaced(ply_triangle, "0 0 0\n1 0 0\n0 1 0\n3 0", "0 0 0 1\n0 0 0 1 0 3.0\n0");
    EXPECT_EQ(mesh_of("a.ply", text).triangles()[0], mesh_of("a.ply", ply_triangle).triangles()[0]);
}

TEST_F(Ply, IsKnownByItsContent) { EXPECT_EQ(load("scan.dat", ply_triangle).format, "ply"); }

TEST_F(Ply, RefusalsSayWhere) {
    const auto with = [&](const char* from, const char* to) {
        return refusal("a.ply", replaced(ply_triangle, from, to));
    };
    EXPECT_THAT(with("face 1", "face 2"),
                HasSubstr("line 13: expected 2 face lines, but the file ends after 1"));
    EXPECT_THAT(with("vertex 3", "vertex 4"), HasSubstr("line 13: expected the end of vertex 3"));
    EXPECT_THAT(with("vertex 3", "vertex 2"), HasSubstr("line 12"));
    EXPECT_THAT(with("vertex 3", "vertex -3"), HasSubstr("line 3"));
    EXPECT_THAT(with("float y", "real y"), HasSubstr("line 5: expected a type"));
    EXPECT_THAT(with("0 1 2", "0 1.5 2"),
                HasSubstr("line 13: expected a vertex number, found \"1.5\""));
    EXPECT_THAT(with("ascii", "binary_big_endian"),
                AllOf(HasSubstr("byte"), HasSubstr("truncated")));
}

std::string stl_with_spare_word(std::string header, uint16_t word, uint32_t count = 1) {
    header.resize(80);
    return header + bytes_of<uint32_t>({count}) +
           bytes_of<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + bytes_of<uint16_t>({word});
}

TEST_F(Stl, ReadsBothConventionsOfColour) {
    EXPECT_EQ(mesh_of("a.stl", stl_with_spare_word("", 0x801f)).colors.values[0],
              dvec4(0, 0, 1, 1));
    EXPECT_EQ(mesh_of("a.stl", stl_with_spare_word("COLOR=3333", 0x001f)).colors.values[0],
              dvec4(1, 0, 0, 1));
    EXPECT_EQ(mesh_of("a.stl", stl_with_spare_word("COLOR=3333", 0x8000)).colors.values[0],
              dvec4(0.2, 0.2, 0.2, 1));
    EXPECT_TRUE(mesh_of("a.stl", stl_with_spare_word("", 0x2020)).colors.empty());
}

TEST_F(Stl, ChecksTheCountAgainstTheSize) {
    EXPECT_EQ(load("a.stl", stl_with_spare_word("solid", 0, 0)).triangle_count(), 1);
    EXPECT_THAT(load("a.stl", stl_with_spare_word("solid", 0) + "padding").warnings,
                ElementsAre(HasSubstr("7 bytes")));
    EXPECT_THAT(refusal("a.stl", stl_with_spare_word("solid", 0, 0xffffffff)),
                HasSubstr("truncated"));
}

TEST_F(Stl, SolidsAreGroupsOfOneMesh) {
    const Scene scene = load_scene(TRISCOPE_SEEDS "/stl/text.stl");
    const Mesh& mesh = scene.meshes.at(0);
    EXPECT_THAT(mesh.face_lines, ElementsAre(2, 10));
    EXPECT_EQ(*value_at(mesh.groups, 0), "first part");
    EXPECT_EQ(mesh.normals.domain, Domain::face);
    EXPECT_EQ(mesh.positions[5], dvec3(0, 1, 1));
}

TEST_F(Stl, RefusesMalformedText) {
    const std::string facet =
        "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n";
    EXPECT_THAT(refusal("a.stl", "solid\n" + facet + "vertex 1 1 0\n"),
                HasSubstr("line 7: expected endloop"));
    EXPECT_THAT(refusal("a.stl", "solid\n" + facet + "endloop\nendfacet\n"),
                HasSubstr("line 8: expected endsolid"));
}

TEST_F(Off, ReadsEveryKindOfVertex) {
    const Scene scene = load_scene(TRISCOPE_SEEDS "/off/everything.off");
    const Mesh& mesh = scene.meshes[0];
    EXPECT_EQ(mesh.positions[1], dvec3(1, 0, 0));
    EXPECT_EQ(mesh.normals.values[1], dvec3(0, 0, 1));
    EXPECT_EQ(mesh.colors.values[1], dvec4(0, 1, 0, 1));
    EXPECT_EQ(mesh.uvs.values[1], dvec2(1, 0));
}

TEST_F(Off, ReadsFaceColours) {
    const Scene scene = load_scene(TRISCOPE_SEEDS "/off/plain.off");
    EXPECT_EQ(scene.meshes[0].colors.domain, Domain::face);
    EXPECT_THAT(scene.meshes[0].colors.values.doubles, ElementsAre(dvec4(1, 0, 0, 1), dvec4(1)));
}

TEST_F(Off, TheKeywordMayBeGluedMissingOrSmall) {
    for (const std::string start : {"OFF3 1 0", "OFF 3 1 0", "3 1 0", "# note\noff\n\n3 1"})
        EXPECT_EQ(load("a.off", start + "\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2").triangle_count(), 1)
            << start;
}

}  // namespace
}  // namespace triscope
