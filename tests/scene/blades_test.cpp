#include "scene/blades.h"

#include <gtest/gtest.h>

#include <random>

#include "geometry/predicates.h"
#include "support/shapes.h"

namespace triscope {
namespace {

TEST(Blades, HaveTheTrianglesNormalAndAnglesAtAnyShapeAndScale) {
    std::mt19937 engine(1);
    std::uniform_real_distribution<double> number(-1, 1);
    for (int i = 0; i < 3000; ++i) {
        const double scale = std::array{1e-200, 1.0, 1e200}[i % 3];
        const dvec3 squash = scale * dvec3(1, dvec2(std::pow(0.1, i % 10)));
        std::vector<dvec3> points(3);
        for (dvec3& p : points) p = squash * dvec3{number(engine), number(engine), number(engine)};
        const Mesh mesh = make_mesh(points, {{0, 1, 2}});
        const Triangle triangle = mesh.triangles()[0];
        Blades blades{};
        find_blades(mesh.triangles(), {&blades, 1});
        ASSERT_LT(max_norm(blades.normal - unit_normal(triangle)), 1e-10);
        for (int k = 0; k < 3; ++k) ASSERT_NEAR(blades.angles[k], corner_angle(triangle, k), 1e-13);
    }
}

TEST(Blades, AreZeroForABadTriangle) {
    const Mesh mesh = make_mesh({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, infinity, 0}},
                                {{0, 1, 2}, {0, 1, 1}, {0, 1, 3}, {0, 1, 4}});
    std::array<Blades, 4> all{};
    find_blades(mesh.triangles(), all);
    for (const Blades& blades : all) EXPECT_EQ(blades.normal, dvec3(0));
}

}  // namespace
}  // namespace triscope
