#include <random>

#include "fixtures.h"

namespace triscope {
namespace {

TEST(Welding, Modes) {
    Soup soup = Soup::cube(1, {1, 1, 1}).unshared();
    soup.points[0] = dvec3(-0.0);
    EXPECT_EQ(counts_of(soup.check()), Counts{});
    const Report by_index = soup.check({.weld = parse_weld("index")});
    EXPECT_EQ(counts_of(by_index), (Counts{{"boundary_edge", 36}, {"hole", 12}, {"crack", 36}}));
    EXPECT_EQ(by_index.summary.closing_weld, 0);
    EXPECT_EQ(soup.check({.weld = {.distance = 10}}).summary.components, 0U);
    for (const char* bad : {"", "near", "-1", "nan", "inf"}) EXPECT_ANY_THROW(parse_weld(bad));
}

TEST(Welding, FacesThatAWeldCollapsesAreDegenerate) {
    Soup soup = Soup::cube();
    const uint32_t speck = soup.add({{5, 0, 0}, {5.01, 0, 0}, {5, 0.01, 0}});
    const Report report = soup.check({.weld = {.distance = 0.1}});
    EXPECT_EQ(counts_of(report), (Counts{{"degenerate_face", 1}}));
    EXPECT_EQ(faces_of(report, Defect::degenerate_face), std::vector<Face>{{speck}});
    EXPECT_EQ(report[Defect::degenerate_face].findings.at(0).detail, "the weld collapses it");
    EXPECT_EQ(counts_of(soup.check({.weld = {.distance = 10}})),
              (Counts{{"degenerate_face", soup.faces.size()}}));
}

TEST(Welding, SaysWhichWeldClosesCracks) {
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

TEST(Welding, SmallHoleInLargeMeshIsNoCrack) {
    Soup speck = Soup::cube(1e-7);
    speck.faces.pop_back();
    EXPECT_EQ(counts_of((speck + Soup::cube(1, {5, 0, 0})).check()),
              (Counts{{"boundary_edge", 3}, {"hole", 1}}));
}

}  // namespace
}  // namespace triscope
