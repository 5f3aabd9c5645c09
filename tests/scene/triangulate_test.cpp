#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "geometry/predicates.h"
#include "support/random.h"
#include "support/shapes.h"

namespace triscope {
namespace {

using Outline = std::vector<dvec2>;

Mesh polygon_mesh(const std::vector<dvec3>& points) {
    std::vector<uint32_t> face(points.size());
    std::iota(face.begin(), face.end(), 0);
    return std::move(scene_of(make_mesh(points, {face})).meshes[0]);
}

/// The signed areas of any triangles made by clipping corners add up to the outline's. So they
/// cover it exactly if none is turned over.
void expect_cover(const Outline& outline, const dmat4& placement = dmat4(1), int least_turn = 1) {
    std::vector<dvec3> points;
    points.reserve(outline.size());
    for (const dvec2& p : outline) points.push_back(transform_point(placement, {p, 0}));
    const Mesh mesh = polygon_mesh(points);
    ASSERT_EQ(mesh.triangle_count(), outline.size() - 2);
    double twice_area = 0;
    for (size_t i = 0; i < outline.size(); ++i) {
        const dvec2& next = outline[(i + 1) % outline.size()];
        twice_area += outline[i].x * next.y - outline[i].y * next.x;
    }
    double covered = 0;
    for (uint32_t t = 0; t < mesh.triangle_count(); ++t) {
        const auto at = [&](int k) { return outline[mesh.corner_of(t, k)]; };
        ASSERT_GE(orient2d(at(0), at(1), at(2)), least_turn) << "triangle " << t;
        covered += area({dvec3(at(0), 0), dvec3(at(1), 0), dvec3(at(2), 0)});
    }
    EXPECT_NEAR(covered, twice_area / 2, 1e-9 * covered);
}

void expect_cover_from_every_corner(Outline outline, int least_turn = 1) {
    for (size_t i = 0; i < outline.size(); ++i) {
        expect_cover(outline, dmat4(1), least_turn);
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    }
}

Outline random_star(Random& random, size_t corners) {
    Outline outline;
    for (size_t i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        outline.push_back(random.between(0.1, 1) * dvec2(std::cos(angle), std::sin(angle)));
    }
    return outline;
}

TEST(Triangulate, AConvexFaceIsAFanAboutItsFirstCorner) {
    const Mesh mesh = polygon_mesh({{0, 0, 0}, {2, 0, 0}, {3, 1, 0}, {1, 2, 0}, {-1, 1, 0}});
    EXPECT_THAT(mesh.triangulation.vertices, testing::ElementsAre(0, 1, 2, 0, 2, 3, 0, 3, 4));
}

TEST(Triangulate, CoversConcaveFaces) {
    expect_cover_from_every_corner({{0, 0}, {2, 1}, {4, 0}, {2, 4}});
    expect_cover_from_every_corner({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}});
    expect_cover_from_every_corner(
        {{3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 0}});
}

TEST(Triangulate, CornersOnAStraightRunMakeNoEmptyTriangle) {
    expect_cover_from_every_corner({{0, 0}, {1, 0}, {2, 0}, {1, 1}});
    expect_cover_from_every_corner({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {2, 1}});
    expect_cover_from_every_corner(
        {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}});
}

TEST(Triangulate, LeavesABridgedHoleOpen) {
    expect_cover_from_every_corner(
        {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}});
}

TEST(Triangulate, CoversAFaceWithRepeatedCornersAndASpike) {
    expect_cover_from_every_corner(
        {{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}}, 0);
    expect_cover_from_every_corner({{0, 0}, {2, 0}, {2, 1}, {4, 1}, {2, 1}, {2, 2}, {0, 2}}, 0);
}

TEST(Triangulate, CoversRandomFacesInAnyPlaneAtAnyScale) {
    Random random(3);
    for (int round = 0; round < 300; ++round) {
        const double scale = std::pow(10.0, random.between(-150, 150));
        const auto column = [&](double w) { return dvec4(scale * random.point(), w); };
        expect_cover(random_star(random, 4 + random.below(40)),
                     {column(0), column(0), column(0), column(1)});
    }
}

TEST(Triangulate, CoversHugeFaces) {
    Random random(4);
    expect_cover(random_star(random, 5000));
    const auto comb = [](int length) {
        Outline outline{{length, -1}};
        for (int x = length; x > 0; x -= 2)
            outline.insert(outline.end(), {{x, 50}, {x - 1, 50}, {x - 1, 0}, {x - 2, 0}});
        outline.emplace_back(0, -1);
        return outline;
    };
    expect_cover(comb(20000));
    expect_cover(comb(1000), {1, 1, 0, 0, -1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
}

TEST(Triangulate, AWarpedFaceKeepsItsFront) {
    Random random(5);
    for (int round = 0; round < 100; ++round) {
        std::vector<dvec3> points;
        for (const dvec2& p : random_star(random, 12)) points.emplace_back(p, 0.3 * p.x * p.y);
        const Mesh mesh = polygon_mesh(points);
        dvec3 front(0);
        for (size_t i = 0; i < 12; ++i) front += glm::cross(points[i], points[(i + 1) % 12]);
        for (size_t t = 0; t < mesh.triangle_count(); ++t)
            EXPECT_GT(glm::dot(unit_normal(mesh.triangles()[t]), front), 0);
    }
}

TEST(Triangulate, BrokenFacesKeepTheirCountOfTriangles) {
    Random random(6);
    std::vector<dvec3> points{dvec3(NAN)};
    for (int i = 0; i < 30; ++i) points.push_back(random.lattice_point(2));
    std::vector<std::vector<uint32_t>> faces(500);
    for (auto& face : faces)
        for (size_t i = random.below(12); i > 0; --i) face.push_back(random.below(32));
    const Scene scene = scene_of(make_mesh(points, faces));
    const Mesh& mesh = scene.meshes[0];
    for (uint32_t f = 0; f < faces.size(); ++f)
        EXPECT_EQ(mesh.first_triangle(f + 1) - mesh.first_triangle(f),
                  std::max<size_t>(faces[f].size(), 2) - 2);
}

}  // namespace
}  // namespace triscope
