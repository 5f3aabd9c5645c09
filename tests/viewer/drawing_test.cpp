#include "viewer/drawing.h"

#include <gmock/gmock.h>

#include "viewer/number_text.h"
#include "viewer/triangle_diagram.h"

namespace triscope {
namespace {

using testing::HasSubstr;

TEST(Drawings, LabelsNeverOverlapOrLeaveTheDrawing) {
    Drawing drawing{.size = {300, 200}};
    for (int i = 0; i < 30; ++i) drawing.label({290 - i % 3, 5 + i % 2}, "label", Rgba(255));
    const auto placed = place_labels(drawing, [](const std::string&) { return dvec2(30, 12); });
    EXPECT_GE(placed.size(), 3U);
    for (const PlacedLabel& a : placed) {
        EXPECT_TRUE(a.min.x >= 0 && a.min.y >= 0 && a.max.x <= 300 && a.max.y <= 200);
        for (const PlacedLabel& b : placed)
            EXPECT_TRUE(&a == &b || a.max.x <= b.min.x || b.max.x <= a.min.x ||
                        a.max.y <= b.min.y || b.max.y <= a.min.y);
    }
}

TEST(Drawings, ALabelWithNoRoomOnItsSideKeepsOffDotsAndArrows) {
    Drawing drawing{.size = {200, 100}};
    drawing.dot({100, 16}, Rgba(255), 4.5, true);
    drawing.line({108, 16}, {190, 16}, {.arrow = true});
    drawing.label({100, 16}, "V2", Rgba(255), {0, -1}, false);
    const auto placed = place_labels(drawing, [](const std::string&) { return dvec2(16, 14); });
    EXPECT_LE(placed.at(0).max.x, 100 - 7);
    EXPECT_FALSE(placed[0].far);
}

TEST(Drawings, HugeAndNonFiniteShapesAreCutDown) {
    Drawing drawing{.size = {100, 100}};
    drawing.line({50, 50}, {1e18, 50}, {.dashed = true});
    drawing.polygon({{0, 0}, {NAN, 1}, {5, 5}}, Rgba(255));
    drawing.label({50, 50}, "a<b", Rgba(255));
    EXPECT_THAT(plain_shapes(drawing, palette_for(true)).shapes.size(),
                testing::AllOf(testing::Gt(4U), testing::Lt(12U)));
    const std::string svg = svg_text(drawing, palette_for(true));
    EXPECT_THAT(svg, HasSubstr(">a&#60;b<"));
    EXPECT_THAT(svg, testing::Not(HasSubstr("nan")));
}

TEST(Drawings, TheDiagramKeepsATrianglesShapeAtAnyScale) {
    for (const double scale : {1e-150, 1.0, 1e150}) {
        const FlatTriangle flat =
            fit_triangle({dvec3(0), dvec3(0, 3 * scale, 0), dvec3(0, 0, 4 * scale)}, {300, 200});
        const double base = glm::distance(flat[1], flat[2]);
        EXPECT_NEAR(glm::distance(flat[0], flat[1]) / base, 0.6, 1e-12);
        EXPECT_NEAR(glm::distance(flat[0], flat[2]) / base, 0.8, 1e-12);
    }
}

TEST(Numbers, FitTheirColumnAndNeverRoundToZero) {
    EXPECT_EQ(short_number(0.5), "0.5");
    EXPECT_EQ(short_number(-1.0 / 3), "-0.333333");
    EXPECT_EQ(short_number(1.23456e-20), "1.23e-20");
    EXPECT_EQ(short_number(5000000.123, 17), "5000000.123");
    EXPECT_EQ(short_number(-0.0), "0");
}

TEST(Numbers, LoseDigitsOrGoWhole) {
    EXPECT_EQ(fitted_number(-0.885, 6), "-0.885");
    EXPECT_EQ(fitted_number(-0.885, 4), "-0.9");
    EXPECT_EQ(fitted_number(-0.885, 3), "…");
    EXPECT_EQ(fitted_number(infinity, 4), "inf");
    EXPECT_EQ(fitted_number(infinity, 3), "…");
}

}  // namespace
}  // namespace triscope
