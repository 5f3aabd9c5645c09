// Manifoldness, orientation and genus.

#include "fixtures.h"

namespace triscope {
namespace {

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

TEST(Solids, SolidsThatTouch) {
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

TEST(Solids, Cavities) {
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

TEST(Solids, EvenSplitBlamesTheInwardSide) {
    Soup soup = Soup::cube();
    for (int face = 0; face < 6; ++face) std::ranges::reverse(soup.faces[face]);
    const Report report = soup.check();
    EXPECT_EQ(faces_of(report, Defect::flipped_face),
              (std::vector<Face>{{0}, {1}, {2}, {3}, {4}, {5}}));
    EXPECT_EQ(report[Defect::inside_out].count, 0U);
}

TEST(Solids, OneSidedSurface) {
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

TEST(Solids, TorusHasGenusOne) {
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

}  // namespace
}  // namespace triscope
