#include "base/error.h"
#include "check/explore/destination.h"
#include "check/explore/field.h"
#include "check/explore/neighbours.h"
#include "check/explore/rows.h"
#include "check/explore/uv_layout.h"
#include "fixtures.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

/// Triangles of areas 2, 0.5 and 8, and one with a bad index.
std::shared_ptr<const Scene> four_faces() {
    Soup soup;
    for (const double side : {2, 1, 4}) soup.add({{0, 0, side}, {side, 0, side}, {0, side, side}});
    soup.faces.push_back({0, 1, 99});
    Mesh mesh = soup.mesh();
    mesh.groups = {{0, "=roof"}, {2, "Front door"}};
    mesh.properties.push_back({"area", Domain::face, {0.1F, 0.2F, 0.3F, 0.1}});
    return std::make_shared<const Scene>(scene_of(std::move(mesh)));
}

Face rows_of(const RowQuery& query) {
    const auto rows = query_rows(make_table(four_faces(), nullptr, 0, Domain::face), query,
                                 Progress::unwatched());
    return {rows.begin(), rows.end()};
}

TEST(Table, Sorts) {
    EXPECT_EQ(rows_of({.sort = "area"}), (Face{1, 0, 2, 3}));
    EXPECT_EQ(rows_of({.sort = "area", .descending = true}), (Face{2, 0, 1, 3}));
    EXPECT_EQ(rows_of({.sort = "aspect", .descending = true}), (Face{0, 1, 2, 3}));
}

TEST(Table, Filters) {
    const std::map<std::string, Face> cases{
        {"area>=2", {0, 2}},        {"AREA > 0.5 and area<8", {0}},
        {"area = nan", {3}},        {"area != 2, face < 3", {1, 2}},
        {"vertices has 1", {0, 3}}, {"2", {2}},
        {"group has DOOR", {2, 3}}, {"group != 'Front door'", {0, 1}},
        {"area_ = 0.1", {0, 3}}};
    for (const auto& [filter, rows] : cases) EXPECT_EQ(rows_of({filter}), rows) << filter;
    for (const char* bad :
         {"size > 1", "area >", "area > big", "area <> 1", "area has 1", "group < 1", "\""})
        EXPECT_THROW(rows_of({bad}), Error) << bad;
}

TEST(Table, ExportsEveryDigitAndNoFormula) {
    const ScratchFolder folder;
    write_table_csv(folder.path() / "t.csv", make_table(four_faces(), nullptr, 0, Domain::face),
                    Face{3, 0}, Progress::unwatched());
    EXPECT_EQ(folder.read("t.csv"),
              "face,vertices,area,aspect,group,area_\n3,0 1 99,nan,nan,Front door,0.1\n"
              "0,0 1 2,2,2,'=roof,0.10000000149011612\n");
}

TEST(Field, SpreadsValuesOverLevels) {
    const ColorField area =
        make_field(four_faces(), nullptr, Domain::face, "area", {}, Progress::unwatched());
    EXPECT_TRUE(area.logarithmic);
    EXPECT_THAT(area.levels, testing::ElementsAre(127, 0, 254, ColorField::no_level));
    EXPECT_DOUBLE_EQ(area.value_at(0.5), 2);
    const ColorField z =
        make_field(four_faces(), nullptr, Domain::vertex, "z", dvec2(1, 2), Progress::unwatched());
    EXPECT_EQ(z.counts[0], 3U);
    EXPECT_EQ(z.counts[254], 6U);
}

TEST(Neighbours, CrossSeams) {
    const Scene scene = scene_of(Soup::cube().unshared().mesh());
    const Mesh& mesh = scene.meshes[0];
    const Tree tree = build_tree(mesh.triangles());
    EXPECT_EQ(faces_around(mesh, tree, Face{0}), (Face{0, 1, 4, 5, 8, 9}));
    EXPECT_EQ(faces_along(mesh, tree, 0, 1), (Face{0, 9}));
    EXPECT_EQ(vertices_next_to(mesh, tree, 0).size(), 6U);
    EXPECT_EQ(rings_around(mesh, tree, Face{0}, 2).size(), 12U);
}

TEST(Destination, ReadsWhatPeopleType) {
    using Kind = Destination::Kind;
    for (const char* text : {"1207", " Face 1207", "f1207", "#1207", "1,207", "face: 1,207"}) {
        EXPECT_EQ(parse_destination(text).kind, Kind::face) << text;
        EXPECT_EQ(parse_destination(text).ids[0], 1207U) << text;
    }
    for (const char* text :
         {"1,200,-0.5", "1 2e2 -.5", "(1.0f, 200.0f, -0.5f)", "v 1 200 −0.5", "[1; 200; -5E-1]"})
        EXPECT_EQ(parse_destination(text).point, dvec3(1, 200, -0.5)) << text;
    EXPECT_EQ(parse_destination("tri 1,074,743").ids[0], 1'074'743U);
    EXPECT_EQ(parse_destination("line 7,391").kind, Kind::line);
    EXPECT_EQ(parse_destination("mesh 2 · vertex 5").mesh, 2U);
    EXPECT_EQ(parse_destination("edge 3–4 instance 1").ids[1], 4U);
    for (const char* bad :
         {"", "face", "-1", "1.5", "1 2", "door 3", "face 1 vertex 2", "1e999 0 0", "mesh 1"})
        EXPECT_THROW(parse_destination(bad), Error) << bad;
}

TEST(Destination, FindsTheNearestElement) {
    const Scene scene = scene_of(cube_mesh());
    const Destination corner = element_near(scene, {1.001, 0.999, 1}, Progress::unwatched());
    EXPECT_EQ(corner.kind, Destination::Kind::vertex);
    EXPECT_EQ(corner.ids[0], 7U);
    const Destination top = element_near(scene, {0.5, -0.25, 3}, Progress::unwatched());
    EXPECT_EQ(top.ids[0], 2U);
    EXPECT_EQ(top.point, dvec3(0.5, -0.25, 1));
}

TEST(UvLayout, ShowsTheTextureTheRightWayUp) {
    Scene scene = scene_of(cube_mesh());
    scene.images.push_back({"", 1, 2, {{255, 0, 0, 255}, {0, 0, 255, 255}}});
    scene.materials.push_back({.image = 0, .uv_to_image = dmat3(1, 0, 0, 0, -1, 0, 0, 1, 1)});
    const auto shared = std::make_shared<const Scene>(std::move(scene));
    const Image picture = draw_uv_layout({shared, 0, shared->materials.data()},
                                         {dvec2(0.5), 0.25, {4, 4}}, {}, Progress::unwatched());
    EXPECT_EQ(picture.pixels.front().r, 255);
    EXPECT_EQ(picture.pixels.back().b, 255);
}

}  // namespace
}  // namespace triscope
