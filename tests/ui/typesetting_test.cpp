#include <gtest/gtest.h>

#include "ui/line_breaks.h"
#include "ui/painter.h"

namespace triscope {
namespace {

TEST(Fitting, FormulasStayOnOneLine) {
    const auto broken = [](std::string_view line, float width) {
        return broken_lines(line, width,
                            [](std::string_view text) { return static_cast<float>(text.size()); });
    };
    EXPECT_EQ(broken("Move it to V2 = (2, 5, 0) now", 20), "Move it to\nV2 = (2, 5, 0) now");
    EXPECT_EQ(broken("so here u + v = 1.4", 14), "so here\nu + v = 1.4");
    EXPECT_EQ(broken("V2 = (2, 5, 0)", 10), "V2 =\n(2, 5, 0)");
    EXPECT_EQ(broken("(20, 50, 10)", 8), "(20, 50,\n10)");
    EXPECT_EQ(broken("a longword", 5), "a\nlongw\nord");
}

TEST(ImagePainter, PaintsShapesAndLabelsAtAnySize) {
    Drawing drawing{.size = {100, 50}};
    drawing.polygon({{0, 0}, {20, 0}, {20, 10.125}, {0, 10.125}}, rgb(0xff0000));
    drawing.label({70, 30}, "V0 · ε", rgb(0x00ff00), dvec2(0), false);
    Image image{.width = 400, .height = 200};
    image.pixels.assign(400 * 200, rgb(0));
    paint_on_image(image, drawing, palette_for(true));

    EXPECT_EQ(image.pixels[39 * 400 + 79], rgb(0xff0000));
    EXPECT_EQ(image.pixels[40 * 400 + 79], rgb(0x800000));
    EXPECT_EQ(image.pixels[39 * 400 + 80], rgb(0));
    EXPECT_GT(std::count(image.pixels.begin(), image.pixels.end(), rgb(0x00ff00)), 200);
}

}  // namespace
}  // namespace triscope
