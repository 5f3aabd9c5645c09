#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "base/error.h"
#include "learn/blend.h"
#include "learn/edits.h"
#include "learn/playground.h"
#include "learn/readings.h"
#include "learn/words.h"

namespace triscope::learn {
namespace {

Figure figure_after(std::string_view edits) {
    Figure figure = preset_figure("centre");
    apply_edits(figure, edits);
    return figure;
}

TEST(Presets, ShowWhatTheyAreNamedFor) {
    const std::map<std::string_view, std::string_view> claims = {
        {"centre", "verdict = hit and weights = 1/3, 1/3, 1/3"},
        {"outside-v0v1", "reason = v_below_0"},
        {"outside-v1v2", "reason = sum_above_1"},
        {"outside-v2v0", "reason = u_below_0"},
        {"vertex", "verdict = hit and w <= 0 and v <= 0"},
        {"shared-edge", "hits = 2"},
        {"parallel", "reason = parallel"},
        {"away", "reason = before_tmin"},
        {"back-face", "reason = backface"},
        {"degenerate", "reason = degenerate"},
        {"tiny", "verdict = hit and kernel_reason = below_epsilon and area < 1e-16"},
        {"huge", "verdict = hit and area > 1e18"}};
    ASSERT_EQ(presets().size(), claims.size());
    for (const Preset& preset : presets())
        EXPECT_EQ(Claim(claims.at(preset.name)).objection(preset_figure(preset.name)), std::nullopt)
            << preset.name;
}

TEST(Figure, MovingThePointKeepsTAndDetAndNeverRoundsOffAnEdge) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> any(-1, 1);
    for (int i = 0; i < 300; ++i) {
        const double scale = std::pow(10, i % 19 - 9);
        const auto point = [&] { return scale * dvec3{any(random), any(random), any(random)}; };
        Figure figure;
        set_triangles(figure, {{point(), point(), point()}});
        figure.ray.origin = 3.0 * point();
        figure.ray.direction = figure.triangle()[0] - figure.ray.origin;
        const Trace before = trace(figure.test());

        dvec3 weights(0);
        weights[i % 3] = (i % 11) / 10.0;
        weights[(i + 1) % 3] = 1 - weights[i % 3];
        move_point(figure, weights);
        const Trace after = trace(figure.test());
        EXPECT_EQ(after.reason, Reason::hit) << i;
        EXPECT_LT(max_norm(*figure.weights() - weights), 1e-7);
        EXPECT_NEAR(after.t, before.t, 1e-7);
        EXPECT_NEAR(after.det / before.det, 1, 1e-7);
    }
}

TEST(Figure, APointCanBeSetFromAnyRayButNotOnATriangleWithNoArea) {
    for (const char* start : {"preset parallel", "origin 9, 9, 0; direction 1, 0, 0",
                              "origin 1, 1, 0", "preset away"}) {
        const Figure figure = figure_after(std::string(start) + "; weights 0.2, 0.3, 0.5");
        EXPECT_LT(max_norm(*figure.weights() - dvec3(0.2, 0.3, 0.5)), 1e-12) << start;
    }
    EXPECT_THROW(figure_after("preset degenerate; u 0.5"), Error);
}

TEST(Figure, NeighboursKeepTheirSharedCorners) {
    const Figure figure = figure_after("preset shared-edge; v1 7, 0, 1");
    EXPECT_EQ(figure.triangles[1][0], dvec3(7, 0, 1));
    EXPECT_EQ(figure.scene().meshes[0].positions.size(), 4U);
}

TEST(Figure, AMirroredOneKeepsItsCornersAndItsFront) {
    const Figure figure = figure_after("mirrored on; cull on");
    EXPECT_EQ(figure.triangle(), preset_figure("centre").triangle());
    EXPECT_EQ(classify(figure.test()), Reason::backface);
    EXPECT_FALSE(figure.picker->nearest(figure.ray));
}

TEST(Edits, ARefusedOneChangesNothing) {
    for (const char* bad :
         {"direction 0, 0, 0", "origin 1, 2", "tmax -1", "v0 1e200, 0, 0", "weights 1, 1, 1",
          "study 1", "scale 0", "epsilon -1", "colors 2 0 0 0 0 0 0 0 0", "origin nan, 0, 0",
          "u 1/0", "export x.png", "tmax 5; kernel quick", "mesh /etc/passwd"}) {
        Figure figure = preset_figure("centre");
        EXPECT_THROW(apply_edits(figure, bad), Error) << bad;
        EXPECT_TRUE(figure == preset_figure("centre")) << bad;
    }
}

TEST(Edits, RebuildAFigureExactly) {
    for (const char* edits : {"preset tiny; tmin -inf; tmax 0.1; cull on", "mesh sample; study 77",
                              "preset shared-edge; study 1; mirrored on; u 1/7; normals 1 2 3 4 5 "
                              "6 7 8 9; uvs 0 1 2 3 4 5; colors 0 0 0 1 1 1 .5 .5 .5"}) {
        const Figure figure = figure_after(edits);
        Figure rebuilt = preset_figure("back-face");
        for (const auto& [name, value] : edits_of(figure)) apply_edit(rebuilt, name, value);
        EXPECT_TRUE(rebuilt == figure) << edits;
    }
}

TEST(Playground, UndoesAWholeDragAtOnce) {
    Playground playground(preset_figure("centre"));
    playground.change(figure_after("tmax 9"));
    playground.change(playground.figure());  // The handle is taken hold of, but has not moved.
    for (const char* place : {"u 0.1", "u 0.2", "u 0.3"})
        playground.change(figure_after(place), true);
    playground.undo();
    EXPECT_TRUE(playground.figure() == figure_after("tmax 9"));
    playground.redo();
    EXPECT_TRUE(playground.figure() == figure_after("u 0.3"));
    playground.reset();
    EXPECT_FALSE(playground.can_reset());
    playground.undo();
    EXPECT_TRUE(playground.figure() == figure_after("u 0.3"));
}

TEST(Blend, NamesTheSevenRegionsAndTheirBorders) {
    EXPECT_EQ(region_text({0.2, 0.3, 0.5}), "inside the triangle");
    EXPECT_EQ(region_text({-0.2, 0.7, 0.5}), "beyond the edge V1V2");
    EXPECT_EQ(region_text({0.7, -0.2, 0.5}), "beyond the edge V2V0");
    EXPECT_EQ(region_text({0.7, 0.5, -0.2}), "beyond the edge V0V1");
    EXPECT_EQ(region_text({1.4, -0.2, -0.2}), "behind the corner V0");
    EXPECT_EQ(region_text({-0.2, 1.4, -0.2}), "behind the corner V1");
    EXPECT_EQ(region_text({-0.2, -0.2, 1.4}), "behind the corner V2");
    EXPECT_EQ(region_text({0.5, 0, 0.5}), "on the edge V2V0");
    EXPECT_EQ(region_text({0, 1, 0}), "on the corner V1");
}

TEST(Blend, SignedAreasAreThoseOfThePieces) {
    const Figure figure = figure_after("weights -0.3, 0.7, 0.6");
    const Triangle v = figure.triangle();
    const dvec3 point = figure.ray.at(trace(figure.test()).t);
    for (int k = 0; k < 3; ++k)
        EXPECT_NEAR(reading_named(fmt::format("area{}", k)).of(figure)[0],
                    glm::cross(v[(k + 1) % 3] - point, v[(k + 2) % 3] - point).z / 2, 1e-12);
}

TEST(Blend, ScreenWeightsPlaceThePointWhereTheCameraSeesIt) {
    const Figure figure = figure_after("origin -1, -2.5, 2; weights 0.2, 0.3, 0.5");
    const Perspective view = perspective_of(figure).value();
    const dvec3 on_screen = view.screen_weights(*figure.weights());
    // The same blend of the corners, each slid along its line of sight to depth 1, is on the ray.
    Triangle slid = figure.triangle();
    for (int k = 0; k < 3; ++k) slid[k] = (slid[k] - figure.ray.origin) / view.depths[k];
    EXPECT_LT(angle_between(interpolate(slid, on_screen), figure.ray.direction), 1e-12);
    EXPECT_GT(max_norm(on_screen - *figure.weights()), 0.05);
    EXPECT_FALSE(perspective_of(figure_after("origin 1, 1, 0.1")));
}

TEST(Words, NumbersAreReadAsPeopleTypeThem) {
    for (const char* text :
         {"0.25,-2,1e3", "(1/4, −2, 1000)", " [ .25  -2.0  +1e3 ] ", "1 / 4, -4/2, 1000"})
        EXPECT_EQ(read_vector(text), dvec3(0.25, -2, 1000)) << text;
    EXPECT_THAT([] { read_number("0,5"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("0.5")));
    EXPECT_EQ(prose_numbers(dvec4(-0.0, -2e-9, 1.0 / 3, 1e11)), "(0, −2e−9, 0.3333, 1e11)");
}

}  // namespace
}  // namespace triscope::learn
