#include <gtest/gtest.h>

#include <glm/gtc/matrix_transform.hpp>

#include "geometry/box.h"
#include "support/random.h"

namespace triscope {
namespace {

TEST(Transform, OfABoxIsTheBoundsOfItsCornersExactly) {
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const dmat4 m(glm::dmat4x3(random.point(), random.point(), 1e-9 * random.point(),
                                   1e3 * random.point()));
        Box box, wanted;
        box.extend(random.point());
        box.extend(random.point());
        for (int k = 0; k < 8; ++k) wanted.extend(transform_point(m, box.corner(k)));
        ASSERT_EQ(transformed(m, box), wanted);
    }
    EXPECT_TRUE(transformed(dmat4(2), Box()).empty());
}

TEST(Transform, MirrorsAtAnyScale) {
    const dmat4 turn = glm::rotate(dmat4(1), 1.0, dvec3(1, 2, 3));
    for (const double scale : {1e-300, 1e-105, 1.0, 1e105, 1e300}) {
        EXPECT_FALSE(is_mirror(glm::scale(turn, dvec3(scale)))) << scale;
        EXPECT_TRUE(is_mirror(glm::scale(turn, dvec3(scale, -scale, scale)))) << scale;
        EXPECT_TRUE(is_mirror(glm::scale(turn, dvec3(-1 / scale, scale, scale)))) << scale;
    }
}

}  // namespace
}  // namespace triscope
