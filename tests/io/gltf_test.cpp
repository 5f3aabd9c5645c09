#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <webp/encode.h>

#include "io/gltf_builder.h"
#include "support/random.h"

namespace triscope {
namespace {

class Gltf : public Loading {
protected:
    Scene scene() const { return load("a.glb", file.glb()); }
    std::string refused() const { return refusal("a.glb", file.glb()); }

    GltfBuilder file;
};

void expect_near(const dvec3& got, const dvec3& wanted) {
    EXPECT_LT(max_norm(got - wanted), 1e-6) << got.x << ", " << got.y << ", " << got.z;
}

TEST_F(Gltf, RandomInterleavedMeshesReadBackFromEveryContainer) {
    Random random(1);
    for (const size_t count : {3, 40, 9000}) {
        file = {};
        std::vector<glm::vec3> rows(2 * count);
        for (glm::vec3& row : rows) row = random.point();
        std::vector<uint16_t> ids(3 * count);
        for (uint16_t& id : ids) id = random.below(count);
        file.primitive()["attributes"] = {{"POSITION", file.accessor("VEC3", count, rows)},
                                          {"NORMAL", 2}};
        file.json["accessors"][1]["componentType"] = 5126;
        file.json["bufferViews"][1]["byteStride"] = 24;
        file.json["accessors"][2] = file.json["accessors"][1];
        file.json["accessors"][2]["byteOffset"] = 12;
        file.primitive()["indices"] = file.accessor("SCALAR", ids.size(), ids);
        folder.write("data/é 100%.bin", file.buffer);
        for (const Mesh& mesh :
             {mesh_of("a.glb", file.glb()),
              mesh_of("a.gltf", file.gltf("data/%C3%A9%20100%25.bin")),
              mesh_of("a.GLTF", "\xef\xbb\xbf" + file.gltf("data\\é 100%.bin"))}) {
            EXPECT_TRUE(std::equal(ids.begin(), ids.end(), mesh.corner_vertices.begin(),
                                   mesh.corner_vertices.end()));
            for (size_t i = 0; i < count; ++i) {
                ASSERT_EQ(mesh.positions.floats.at(i), rows[2 * i]);
                ASSERT_EQ(mesh.normals.values.floats.at(i), rows[2 * i + 1]);
            }
        }
    }
}

TEST_F(Gltf, StripsFansAndLoops) {
    file.primitive()["attributes"]["POSITION"] = file.accessor("VEC3", 5, std::vector<float>(15));
    file.primitive()["indices"] = file.accessor<uint8_t>("SCALAR", 6, {0, 1, 2, 3, 3, 4});
    file.primitive()["mode"] = 5;
    EXPECT_THAT(scene().meshes[0].corner_vertices, ElementsAre(0, 1, 2, 1, 3, 2));
    file.primitive()["mode"] = 6;
    EXPECT_THAT(scene().meshes[0].corner_vertices, ElementsAre(1, 2, 0, 2, 3, 0, 3, 4, 0));
    file.primitive() = {{"attributes", {{"POSITION", 0}}}, {"mode", 2}};
    EXPECT_THAT(scene().meshes[0].segments, ElementsAre(0, 1, 1, 2, 2, 0));
}

TEST_F(Gltf, SparseAndNormalisedAccessors) {
    const size_t places = file.view({2});
    const size_t values = file.view(bytes_of<float>({7, 8, 9}));
    file.json["accessors"][0]["sparse"] = {
        {"count", 1},
        {"indices", {{"bufferView", places}, {"componentType", 5121}}},
        {"values", {{"bufferView", values}}}};
    file.primitive()["attributes"]["NORMAL"] =
        file.accessor<int8_t>("VEC3", 3, {-128, 0, 127, 0, 0, 0, 0, 0, 0});
    file.primitive()["attributes"]["COLOR_0"] =
        file.accessor("VEC3", 3, std::vector<uint8_t>(9, 51));
    file.json["accessors"][1]["normalized"] = file.json["accessors"][2]["normalized"] = true;
    const Mesh mesh = scene().meshes[0];
    EXPECT_EQ(mesh.triangles()[0], (Triangle{dvec3(0), {1, 0, 0}, {7, 8, 9}}));
    EXPECT_EQ(mesh.normals.values[0], dvec3(-1, 0, 1));
    EXPECT_EQ(mesh.colors.values[2], dvec4(0.2, 0.2, 0.2, 1));
}

TEST_F(Gltf, NodesAndCopiesArePlacedDepthFirstInDouble) {
    file.add(
        R"({"nodes": [{"children": [2, 1], "translation": [5000000.123, 0, 0]}, {"mesh": 0, "name": "last"},
        {"mesh": 0, "rotation": [0, 0, 0.7071, 0.7071], "scale": [2, 2, 2],
         "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]})");
    const Scene all = scene();
    ASSERT_EQ(all.instances.size(), 4);
    EXPECT_EQ(all.nodes[all.instances[3].node].name, "last");
    EXPECT_EQ(all.instances[3].to_world[3].x, 5000000.123);
    expect_near(transform_point(all.instances[1].to_world, {1, 0, 0}), {5000000.123, 4, 0});
}

TEST_F(Gltf, MorphsThenSkinsAndIgnoresTheMeshNode) {
    file.primitive()["targets"] = {{{"POSITION", 0}}};
    file.primitive()["attributes"]["NORMAL"] = 0;
    file.primitive()["attributes"]["JOINTS_0"] =
        file.accessor<uint8_t>("VEC4", 3, {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
    file.primitive()["attributes"]["WEIGHTS_0"] =
        file.accessor<float>("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
    file.json["meshes"][0]["weights"] = {1};
    file.add(
        R"({"scenes": [{"nodes": [0, 3]}], "skins": [{"joints": [1, 2]}], "nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 9]},
        {"translation": [0, 0, 4], "children": [2]}, {"rotation": [0, 0, 1, 0]}, {"mesh": 0, "weights": [0]}]})");
    const Scene all = scene();
    EXPECT_EQ(all.world_triangle(0, 0), (Triangle{dvec3(0, 0, 4), {-2, 0, 4}, {0, 0, 4}}));
    EXPECT_EQ(all.mesh_of(0).normals.values[1], dvec3(-1, 0, 0));
    EXPECT_EQ(all.mesh_of(0).unposed_positions[1], dvec3(1, 0, 0));
    EXPECT_EQ(all.world_triangle(1, 0), (Triangle{dvec3(0), {1, 0, 0}, {0, 1, 0}}));
}

TEST_F(Gltf, MaterialsWithWebpAndATextureTransform) {
    const std::array<uint8_t, 4> pixel{10, 20, 30, 40};
    uint8_t* webp = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &webp);
    file.json["images"] = {{{"bufferView", file.view({webp, webp + size})}}};
    WebPFree(webp);
    file.primitive()["material"] = 0;
    file.primitive()["attributes"]["TEXCOORD_1"] =
        file.accessor<float>("VEC2", 3, {0, 0.25, 0, 0, 0, 0});
    file.add(R"({"extensionsRequired": ["EXT_texture_webp"], "samplers": [{"wrapT": 33648}],
        "textures": [{"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}],
        "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {"baseColorFactor": [0.21404114, 0, 1, 0.5],
            "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
                {"texCoord": 1, "offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}}}}}]})");
    const Scene all = scene();
    const Material& material = all.materials.at(0);
    expect_near(material.base_color, {0.5, 0, 1});
    expect_near(material.uv_to_image * dvec3(1, 0, 1), {0, 0.5, 1});
    EXPECT_EQ(material.alpha_cutoff, 0.25);
    EXPECT_EQ(material.wrap_y, Wrap::mirror);
    EXPECT_THAT(all.images.at(material.image).pixels, ElementsAre(glm::u8vec4(10, 20, 30, 40)));
    EXPECT_EQ(all.meshes[0].uvs.values[0], dvec2(0, 0.25));

    file.json["images"][0]["bufferView"] = 0;
    EXPECT_THAT(scene().warnings, ElementsAre(HasSubstr("images[0]")));
}

TEST_F(Gltf, Meshopt) {
    EXPECT_EQ(load_scene(TRISCOPE_SEEDS "/gltf/meshopt.gltf").world_triangle(0, 0),
              (Triangle{dvec3(5, 0, 0), {6, 0, 0}, {6, 1, 0}}));
}

TEST_F(Gltf, Draco) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const int id = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<float, 9> corners{0, 0, 2, 3, 0, 2, 0, 4, 2};
    soup.SetAttributeValuesForFace(id, draco::FaceIndex(0), &corners[0], &corners[3], &corners[6]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());
    file.json["accessors"][0].erase("bufferView");
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.view({encoded.data(), encoded.size()})},
        {"attributes", {{"POSITION", 0}}}};
    const Scene all = scene();
    EXPECT_EQ(all.bounds, (Box{{0, 0, 2}, {3, 4, 2}}));
    EXPECT_EQ(area(all.meshes[0].triangles()[0]), 6);

    file.json["bufferViews"][1]["byteLength"] = encoded.size() / 2;
    EXPECT_THAT(refused(), HasSubstr("Draco data is damaged"));
}

TEST_F(Gltf, ReadsEscapesCommentsAndStrayCommas) {
    const Scene all =
        load("a.gltf", R"({"asset": {"version": "2.0"}, /* none */ "extras": [NaN, -1e3, null,],
        "nodes": [{"name": "\u00e9\u7f51\ud83d\ude00\"\\\/\n"}] // end
    })");
    EXPECT_EQ(all.nodes.at(0).name, "é网😀\"\\/\n");
    EXPECT_THAT(refusal("a.gltf", "{\"a\": 1\n \"b\": 2}"),
                HasSubstr("line 2, byte 9 of the JSON: expected a comma or }"));
    EXPECT_THAT(refusal("a.gltf", std::string(100000, '[')), HasSubstr("limit"));
}

TEST_F(Gltf, RefusalsNameTheCause) {
    const auto with = [&](const char* pointer, const char* value) {
        file = {};
        file.json[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
        return refused();
    };
    EXPECT_THAT(with("/extensionsRequired", R"(["ACME_shapes"])"), HasSubstr("ACME_shapes"));
    EXPECT_THAT(with("/accessors/0/count", "4"), HasSubstr("accessors[0]: expected 48 bytes"));
    EXPECT_THAT(with("/accessors/0/count", "null"),
                HasSubstr("accessors[0].count: expected a whole number"));
    EXPECT_THAT(with("/nodes/0/mesh", "1"),
                HasSubstr("nodes[0].mesh: expected an index into meshes"));
    EXPECT_THAT(with("/nodes/0/children", "[0]"), HasSubstr("cycle"));
    EXPECT_THAT(with("/buffers/0/byteLength", "99"), HasSubstr("truncated"));
    EXPECT_THAT(
        with("/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 999999999})"),
        HasSubstr("limit"));
}

}  // namespace
}  // namespace triscope
