#include <random>

#include "fixtures.h"

namespace triscope {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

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
