#include <random>

#include "fixtures.h"

namespace triscope {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A strip of quads around a circle, closed with or without a half twist.
Soup band(uint32_t quads, bool twisted) {
    Soup soup;
    for (uint32_t i = 0; i < quads; ++i) {
        const dvec3 out = on_circle(1.0 * i / quads),
                    tilt = on_circle(twisted ? 0.5 * i / quads : 0);
        for (const double side : {-0.2, 0.2})
            soup.points.push_back(out + side * (tilt.y * out + dvec3(0, 0, tilt.x)));
        const uint32_t a = 2 * i, b = (a + 2) % (2 * quads), swap = twisted && b == 0;
        soup.faces.push_back({a, b + swap, b + 1 - swap, a + 1});
    }
    return soup;
}

TEST(Check, CleanCubeAtAnyScale) {
    for (const double scale : {1e-300, 1e-100, 1e-9, 1.0, 1e9, 1e100, 1e300}) {
        const Report report = Soup::cube(scale).check();
        EXPECT_EQ(counts_of(report), Counts{}) << scale;
        EXPECT_TRUE(report.summary.closed);
        EXPECT_EQ(report.summary.genus, 0U);
        EXPECT_EQ(counts_of(Soup::cube(scale).reversed().check()), (Counts{{"inside_out", 1}}))
            << scale;
    }
    const Summary far = Soup::cube(1, dvec3(5e9, -7e9, 1e9)).check().summary;
    EXPECT_EQ(far.volume, 8);
    EXPECT_EQ(far.area, 24);
}

TEST(Check, NoSurface) {
    const Summary summary = Soup{}.check().summary;
    EXPECT_FALSE(summary.closed || summary.volume || summary.genus);
    EXPECT_EQ(counts_of(Soup{{{0, 0, 0}, {1, 0, 0}}, {{}, {0}, {0, 1}}}.check()),
              (Counts{{"degenerate_face", 3}}));
}

/// Plants defects at faces that do not touch, and expects exactly those.
TEST(Check, FindsWhatIsPlanted) {
    for (uint32_t seed = 0; seed < 24; ++seed) {
        std::mt19937 random(seed);
        const double scale = std::pow(10.0, static_cast<int>(random() % 61) - 30);
        const dvec3 center = dvec3(1, -2, 3) * scale * std::pow(10.0, random() % 7);
        Soup soup = Soup::of(ball_mesh(3, scale, center));
        std::ranges::shuffle(soup.faces, random);
        std::vector<bool> taken(soup.points.size());
        uint32_t cursor = 0;
        const auto free_face = [&] {
            while (std::ranges::any_of(soup.faces[cursor], [&](uint32_t v) { return taken[v]; }))
                ++cursor;
            for (const uint32_t v : soup.faces[cursor]) taken[v] = true;
            return cursor;
        };
        Counts expected;
        std::map<Defect, std::vector<Face>> places;
        const auto plant = [&](Defect kind, const Face& faces, const Counts& effects) {
            places[kind].push_back(faces);
            ++expected[info_of(kind).name];
            for (const auto& [name, count] : effects) expected[name] += count;
        };
        for (int i = 0; i < 12; ++i) {
            const uint32_t face = free_face(), added = soup.faces.size();
            const Face ids = soup.faces[face];
            const dvec3 a = soup.points[ids[0]], b = soup.points[ids[1]], c = soup.points[ids[2]];
            const dvec3 middle = (a + b + c) / 3.0, up = 0.01 * (middle - center);
            switch (random() % 7) {
                case 0:
                    std::ranges::reverse(soup.faces[face]);
                    plant(Defect::flipped_face, {face}, {{"winding_conflict", 3}});
                    break;
                case 1:
                    soup.faces[face][1] = 1'000'000;
                    plant(Defect::bad_index, {face}, {{"hole", 1}, {"boundary_edge", 3}});
                    break;
                case 2:
                    plant(Defect::duplicate_face, {soup.add({c, b, a})}, {{"nonmanifold_edge", 3}});
                    break;
                case 3: plant(Defect::degenerate_face, {soup.add({a, b, a})}, {}); break;
                case 4:
                    plant(Defect::nonfinite_vertex, {soup.add({a, b, dvec3(not_a_number)})}, {});
                    break;
                case 5:
                    soup.add({middle - up, middle + up, middle + up + 0.1 * (a - middle)});
                    plant(Defect::self_intersection, {face, added},
                          {{"hole", 1}, {"boundary_edge", 3}});
                    break;
                default: soup.points.push_back(middle); plant(Defect::unused_vertex, {}, {});
            }
        }
        const Report report = soup.check();
        EXPECT_EQ(counts_of(report), expected) << seed;
        for (const auto& [kind, faces] : places) EXPECT_EQ(faces_of(report, kind), faces) << seed;
    }
}

TEST(Check, SolidsThatTouch) {
    const Report hinge = (Soup::cube() + Soup::cube(1, {2, 2, 0})).check();
    EXPECT_EQ(counts_of(hinge), (Counts{{"nonmanifold_edge", 1}}));
    EXPECT_EQ(hinge.summary.volume, 16);
    EXPECT_EQ(hinge.summary.genus, std::nullopt);
    const Report pinch = (Soup::cube() + Soup::cube(1, {2, 2, 2})).check();
    EXPECT_EQ(counts_of(pinch), (Counts{{"nonmanifold_vertex", 1}}));
    EXPECT_EQ(pinch[Defect::nonmanifold_vertex].findings[0].point, dvec3(1));
    EXPECT_EQ(counts_of((Soup::cube() + Soup::cube(1, {2, 2, 0}).reversed()).check()),
              (Counts{{"nonmanifold_edge", 1}, {"inside_out", 1}}));
}

TEST(Check, Cavities) {
    const auto inside_out = [](const Soup& soup) { return soup.check()[Defect::inside_out].count; };
    const Soup hollow = Soup::cube(4) + Soup::cube(3).reversed();
    EXPECT_EQ((hollow + Soup::cube(2) + Soup::cube(1).reversed()).check().summary.volume,
              8 * (64 - 27 + 8 - 1));
    EXPECT_EQ(inside_out(hollow + Soup::cube(2).reversed()), 1U);
    EXPECT_EQ(inside_out(hollow.reversed()), 1U);
    EXPECT_EQ(inside_out(Soup::cube() + Soup::cube(1, {5, 0, 0}).reversed()), 1U);
    EXPECT_EQ(inside_out(Soup::cube() + Soup::cube(0.5, {1, 0, 0}).reversed()), 1U);
    EXPECT_EQ(inside_out(Soup::cube() + Soup::cube(0.5, {0.5, 0, 0}).reversed()), 0U);
    Soup leaky = hollow;
    leaky.faces.erase(leaky.faces.begin() + 10);
    EXPECT_EQ(inside_out(leaky), 0U);
    EXPECT_EQ(hollow.reversed().check().summary.volume_note, "a part is inside out");
}

TEST(Check, EvenSplitBlamesTheInwardSide) {
    Soup soup = Soup::cube();
    for (int face = 0; face < 6; ++face) std::ranges::reverse(soup.faces[face]);
    const Report report = soup.check();
    EXPECT_EQ(faces_of(report, Defect::flipped_face),
              (std::vector<Face>{{0}, {1}, {2}, {3}, {4}, {5}}));
    EXPECT_EQ(report[Defect::inside_out].count, 0U);
}

TEST(Check, OneSidedSurface) {
    EXPECT_EQ(counts_of(band(20, false).check()), (Counts{{"boundary_edge", 40}, {"hole", 2}}));
    Soup strip = band(20, true);
    const Report report = strip.check();
    EXPECT_EQ(report[Defect::winding_conflict].count, 1U);
    EXPECT_EQ(report[Defect::flipped_face].count, 0U);
    EXPECT_EQ(report[Defect::hole].count, 1U);
    EXPECT_THAT(report.summary.genus_note, testing::HasSubstr("one-sided"));
    std::ranges::reverse(strip.faces[7]);
    EXPECT_EQ(faces_of(strip.check(), Defect::flipped_face), std::vector<Face>{{7}});
}

TEST(Check, TorusHasGenusOne) {
    Soup torus;
    const auto id = [](uint32_t i, uint32_t j) { return i % 12 * 8 + j % 8; };
    for (uint32_t i = 0; i < 12; ++i) {
        for (uint32_t j = 0; j < 8; ++j) {
            const dvec3 tube = on_circle(j / 8.0);
            torus.points.push_back(on_circle(i / 12.0) * (3 + tube.x) + dvec3(0, 0, tube.y));
            torus.faces.push_back({id(i, j), id(i + 1, j), id(i + 1, j + 1), id(i, j + 1)});
        }
    }
    EXPECT_EQ(counts_of(torus.check()), Counts{});
    EXPECT_EQ((torus + Soup::cube(0.5)).check().summary.genus, 1U);
    torus.faces.pop_back();
    EXPECT_EQ(torus.check().summary.genus, std::nullopt);
    EXPECT_THAT(torus.check().summary.genus_note, testing::HasSubstr("it is 1 with"));
}

TEST(Check, Polygons) {
    const auto counts = [](const std::vector<dvec3>& corners) {
        Soup soup;
        soup.add(corners);
        Counts found = counts_of(soup.check());
        found.erase("hole");
        return found;
    };
    EXPECT_EQ(counts({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 1, 0}}), (Counts{{"boundary_edge", 4}}));
    EXPECT_EQ(counts({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}}), (Counts{{"boundary_edge", 3}}));
    EXPECT_EQ(counts({{0, 0, 0}, {1, 0, 0}, {1, 1, 0.1}, {0, 1, 0}}),
              (Counts{{"boundary_edge", 4}, {"nonplanar_face", 1}}));
    EXPECT_EQ(counts({{0, 0, 0}, {1, 0, 0}, {1, 1e-4, 0}, {0, 1e-4, 0}}),
              (Counts{{"boundary_edge", 4}, {"sliver", 1}}));
    EXPECT_EQ(counts({{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}}),
              (Counts{{"boundary_edge", 4}, {"degenerate_face", 1}}));
    EXPECT_EQ(counts({{0, 0, 0}, {1, 1, 1}, {2, 2, 2 + 0x1p-51}}),
              (Counts{{"boundary_edge", 3}, {"sliver", 1}}));
    // A frame whose hole is reached along a slit.
    EXPECT_EQ(counts({{0, 0, 0},
                      {3, 0, 0},
                      {3, 3, 0},
                      {0, 3, 0},
                      {0, 0, 0},
                      {1, 1, 0},
                      {1, 2, 0},
                      {2, 2, 0},
                      {2, 1, 0},
                      {1, 1, 0}}),
              (Counts{{"boundary_edge", 8}}));
}

TEST(Check, WeldModes) {
    Soup soup = Soup::cube(1, {1, 1, 1}).unshared();
    soup.points[0] = dvec3(-0.0);
    EXPECT_EQ(counts_of(soup.check()), Counts{});
    const Report by_index = soup.check({.weld = parse_weld("index")});
    EXPECT_EQ(counts_of(by_index), (Counts{{"boundary_edge", 36}, {"hole", 12}, {"crack", 36}}));
    EXPECT_EQ(by_index.summary.closing_weld, 0);
    EXPECT_EQ(soup.check({.weld = {.distance = 10}}).summary.components, 0U);
    for (const char* bad : {"", "near", "-1", "nan", "inf"}) EXPECT_ANY_THROW(parse_weld(bad));
}

TEST(Check, FacesThatAWeldCollapsesAreDegenerate) {
    Soup soup = Soup::cube();
    const uint32_t speck = soup.add({{5, 0, 0}, {5.01, 0, 0}, {5, 0.01, 0}});
    const Report report = soup.check({.weld = {.distance = 0.1}});
    EXPECT_EQ(counts_of(report), (Counts{{"degenerate_face", 1}}));
    EXPECT_EQ(faces_of(report, Defect::degenerate_face), std::vector<Face>{{speck}});
    EXPECT_EQ(report[Defect::degenerate_face].findings.at(0).detail, "the weld collapses it");
    EXPECT_EQ(counts_of(soup.check({.weld = {.distance = 10}})),
              (Counts{{"degenerate_face", soup.faces.size()}}));
}

TEST(Check, SaysWhichWeldClosesCracks) {
    for (const double scale : {1e-12, 1.0, 1e12}) {
        Soup soup = Soup::of(ball_mesh(2, scale)).unshared();
        std::mt19937 random(5);
        std::uniform_real_distribution<double> jitter(-1e-8 * scale, 1e-8 * scale);
        for (dvec3& point : soup.points)
            point += dvec3(jitter(random), jitter(random), jitter(random));
        const Report report = soup.check();
        EXPECT_EQ(report[Defect::crack].count, soup.points.size());
        const double distance = report.summary.closing_weld.value_or(0);
        EXPECT_LT(distance, 1e-7 * scale);
        EXPECT_EQ(counts_of(soup.check({.weld = {.distance = distance}})), Counts{});
        soup.faces.pop_back();
        EXPECT_EQ(soup.check().summary.closing_weld, std::nullopt);
    }
}

TEST(Check, SmallHoleInLargeMeshIsNoCrack) {
    Soup speck = Soup::cube(1e-7);
    speck.faces.pop_back();
    EXPECT_EQ(counts_of((speck + Soup::cube(1, {5, 0, 0})).check()),
              (Counts{{"boundary_edge", 3}, {"hole", 1}}));
}

TEST(Check, NormalsAndUvs) {
    Mesh mesh = cube_mesh();
    for (const dvec3& point : mesh.positions.doubles)
        mesh.normals.values.doubles.push_back(unit(point));
    auto& normals = mesh.normals.values.doubles;
    normals[1] = dvec3(0);
    normals[2].x = not_a_number;
    normals[4] *= 2;
    normals[7] *= -1;
    mesh.uvs = {{.doubles = {{0, 0}, {1, 0}, {0, 1}}}, Domain::corner};
    for (uint32_t corner = 0; corner < 36; ++corner) mesh.uvs.indices.push_back(corner % 3);
    std::swap(mesh.uvs.indices[9], mesh.uvs.indices[10]);
    mesh.uvs.indices[15] = 1;
    Scene scene = scene_of(mesh);
    const Report report = check_scene(scene);
    EXPECT_EQ(counts_of(report),
              (Counts{{"bad_normal", 4}, {"uv_flipped", 1}, {"uv_degenerate", 1}}));
    EXPECT_EQ(report[Defect::bad_normal].findings[3].detail, "normal 7 points against the face");
    EXPECT_EQ(faces_of(report, Defect::uv_flipped), std::vector<Face>{{3}});
    scene.uv_origin_top = true;
    EXPECT_EQ(check_scene(scene)[Defect::uv_flipped].count, 10U);
}

TEST(Check, InstancesAddUpButDefectsCountOnce) {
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

TEST(Check, AreaUnderANearlyRigidTransform) {
    Soup square;
    square.add({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    Scene scene = scene_of(square.mesh());
    scene.instances[0].to_world[0][0] = 1 + 1e-7;
    EXPECT_NEAR(check_scene(scene).summary.area, 1 + 1e-7, 1e-13);
}

TEST(Check, MaterialSeamsAreNotHoles) {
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

TEST(Check, CapsFindingsButNotCountsOrMarks) {
    const Soup copies{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, std::vector<Face>(10'000, {0, 1, 2})};
    const Report report = copies.check({.max_findings = 5, .keep_marks = true});
    EXPECT_EQ(counts_of(report), (Counts{{"duplicate_face", 9999}, {"nonmanifold_edge", 3}}));
    EXPECT_EQ(faces_of(report, Defect::duplicate_face),
              (std::vector<Face>{{1}, {2}, {3}, {4}, {5}}));
    EXPECT_EQ(report[Defect::duplicate_face].marks.size(), 9999U);
}

TEST(Check, CanBeCancelled) {
    Progress progress;
    progress.cancel();
    EXPECT_THROW(check_scene(scene_of(cube_mesh()), {}, progress), Cancelled);
}

}  // namespace
}  // namespace triscope
