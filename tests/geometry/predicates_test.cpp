#include "geometry/predicates.h"

#include <gtest/gtest.h>

#include "geometry/point_bounds.h"
#include "geometry/rational.h"
#include "support/random.h"

namespace triscope {
namespace {

TEST(Predicates, AgreeWithRationalsNearDegeneracy) {
    Random random(6);
    int degenerate = 0;
    for (const double scale : {1e-315, 1e-160, 1.0, 1e160, 1e300})
        for (int i = 0; i < 2000; ++i) {
            const auto point = [&] {
                return (i % 2 ? random.point() : random.lattice_point(2)) * scale;
            };
            Triangle t{point(), point(), point()};
            if (i % 4 < 2) t[2] = glm::mix(t[0], t[1], 0.25);
            const dvec3 d = interpolate(t, dvec3(0.5, 0.25, 0.25));

            const Rationals normal = rational_normal(t);
            const bool flat = rational_dot(normal, normal) == 0;
            ASSERT_EQ(orient2d(t[0], t[1], t[2]), sgn(normal[2]));
            ASSERT_EQ(orient3d(t[0], t[1], t[2], d),
                      sgn(rational_dot(normal, rational_difference(d, t[0]))));
            ASSERT_EQ(is_degenerate(t), flat);
            degenerate += flat;
            if (flat) continue;

            const mpq_class along = rational_dot(normal, rational(unit_normal(t)));
            ASSERT_GT(along, 0);
            ASSERT_NEAR(mpq_class(along * along / rational_dot(normal, normal)).get_d(), 1, 1e-14);
        }
    EXPECT_GT(degenerate, 500);
}

TEST(FiniteBounds, LeavesOutPointsThatAreNotFinite) {
    Numbers<3> points;
    for (int i = 0; i < 11; ++i) points.floats.emplace_back(i, -i, 2 * i);
    EXPECT_EQ(finite_bounds(points), (Box{dvec3(0, -10, 0), dvec3(10, 0, 20)}));
    points.floats[0] = {-50, std::nanf(""), 0};
    points.floats[10].z = infinity;
    EXPECT_EQ(finite_bounds(points), (Box{dvec3(1, -9, 2), dvec3(9, -1, 18)}));
    EXPECT_TRUE(finite_bounds({}).empty());
}

}  // namespace
}  // namespace triscope
