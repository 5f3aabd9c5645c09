#include "geometry/moller_trumbore.h"

#include <gtest/gtest.h>

#include <set>

#include "geometry/rational.h"
#include "support/random.h"

namespace triscope {
namespace {

const Triangle unit_triangle = {dvec3(0), dvec3(1, 0, 0), dvec3(0, 1, 0)};

/// Holds all three faces of the kernel to the oracle, and returns the reason.
Reason expect_rational(const Ray& ray, const Triangle& triangle) {
    const RationalAnswer want = rational_answer(ray, triangle);
    const auto hit = intersect(ray, triangle);
    const Trace working = trace(ray, triangle);
    EXPECT_EQ(name(classify(ray, triangle)), name(want.reason));
    EXPECT_EQ(name(working.reason), name(want.reason));
    EXPECT_EQ(hit.has_value(), want.reason == Reason::hit);
    if (!hit || want.reason != Reason::hit) return want.reason;

    if (std::isfinite(hit->t)) {
        EXPECT_LE(abs(want.t - hit->t), hit->t_error);
    }
    EXPECT_NEAR(hit->u, want.u.get_d(), 3e-10);
    EXPECT_NEAR(hit->v, want.v.get_d(), 3e-10);
    EXPECT_EQ(hit->u == 0, want.u == 0);
    EXPECT_EQ(hit->v == 0, want.v == 0);
    EXPECT_EQ(hit->w == 0, want.u + want.v == 1);
    EXPECT_EQ(hit->front_face, want.front_face);
    EXPECT_EQ(dvec3(working.t, working.u, working.v), dvec3(hit->t, hit->u, hit->v));
    return want.reason;
}

TEST(Kernel, TracesAWorkedExample) {
    const Trace working =
        trace({dvec3(0), dvec3(0, 0, 1)}, {dvec3(-1, -1, 5), dvec3(1, -1, 5), dvec3(0, 1, 5)});
    EXPECT_EQ(working.reason, Reason::hit);
    EXPECT_EQ(working.p, dvec3(-2, 1, 0));
    EXPECT_EQ(working.q, dvec3(0, -10, -2));
    EXPECT_EQ(dvec4(working.det, working.t, working.u, working.v), dvec4(-4, 5, 0.25, 0.5));
    EXPECT_FALSE(working.needed_exact);
}

TEST(Kernel, TracesTheSameNumbersThroughTheExactStage) {
    const Trace working = trace({dvec3(0.5, 0.5, 3), dvec3(0, 0, -4)}, unit_triangle);
    EXPECT_TRUE(working.needed_exact);
    EXPECT_EQ(dvec4(working.det, working.t, working.u, working.w), dvec4(4, 0.75, 0.5, 0));
}

TEST(Kernel, GivesEveryReasonAsRationalsDoOnALattice) {
    Random random(1);
    std::set<Reason> seen;
    for (int i = 0; i < 20000 && !HasFailure(); ++i) {
        const Triangle triangle{random.lattice_point(2), random.lattice_point(2),
                                random.lattice_point(2)};
        const Ray ray{random.lattice_point(2), random.lattice_point(2), 0, 1, i % 4 == 0};
        if (!ray_fault(ray)) seen.insert(expect_rational(ray, triangle));
    }
    EXPECT_EQ(seen.size(), reason_names.size() - 1);  // All but below_epsilon.
}

TEST(Kernel, AgreesWithRationalsAtEdgesAtAnyScaleAndOffset) {
    Random random(2);
    for (const double scale : {1e-310, 1e-120, 1e-9, 1.0, 1e9, 1e120, 1e300})
        for (const double offset : {0.0, 1e6}) {
            int hits = 0;
            for (int i = 0; i < 1000 && !HasFailure(); ++i) {
                const auto point = [&] { return (random.point() + offset) * scale; };
                const Triangle triangle{point(), point(), point()};
                Ray ray{point()};
                ray.direction = random.border_point(triangle) - ray.origin;
                if (i % 3 == 0) ray.tmax = 1;  // As near to the hit as can be.
                hits += expect_rational(ray, triangle) == Reason::hit;
            }
            EXPECT_GT(hits, 200) << scale;
        }
}

TEST(Kernel, AgreesWithRationalsOnSliversAndGrazingRays) {
    Random random(3);
    for (int i = 0; i < 5000 && !HasFailure(); ++i) {
        Triangle triangle{random.point(), random.point(), random.point()};
        const double thin = std::ldexp(1.0, -static_cast<int>(random.below(60)));
        Ray ray{random.point()};
        if (i % 2 == 0)
            triangle[2] = glm::mix(triangle[0], triangle[1], 0.3) + thin * random.point();
        else
            ray.origin = interpolate(triangle, dvec3(2, -3, 2)) + thin * random.point();
        ray.direction = interpolate(triangle, dvec3(0.2, 0.3, 0.5)) - ray.origin;
        expect_rational(ray, triangle);
    }
}

TEST(Kernel, AgreesWithRationalsWhenMagnitudesAreMixed) {
    Random random(4);
    const auto wild = [&] {
        dvec3 p = random.point();
        for (int k = 0; k < 3; ++k)
            p[k] = std::ldexp(p[k], static_cast<int>(random.below(2000)) - 1050);
        return p;
    };
    for (int i = 0; i < 1500 && !HasFailure(); ++i) {
        const Triangle triangle{wild(), wild(), wild()};
        const Ray ray{wild(), wild(), -infinity};
        if (!ray_fault(ray)) expect_rational(ray, triangle);
    }
}

TEST(Kernel, AMirroredTriangleHasItsFrontOnTheOtherSide) {
    const Ray from_above{dvec3(0.25, 0.25, 1), dvec3(0, 0, -1), 0, infinity, true};
    const Ray from_below{dvec3(0.25, 0.25, -1), dvec3(0, 0, 1), 0, infinity, true};
    EXPECT_EQ(classify(from_above, unit_triangle, true), Reason::backface);
    EXPECT_TRUE(intersect(from_below, unit_triangle, true).value().front_face);
}

TEST(Kernel, OrdersHitsThatDoublesCannotTellApart) {
    Random random(5);
    int ties = 0;
    for (int i = 0; i < 3000; ++i) {
        const Triangle a{random.point(), random.point(), random.point()};
        Triangle b{a[1], a[2], a[0]};
        if (i % 4 != 0) b[0].x = std::nextafter(b[0].x, random.between(-9, 9));
        Ray ray{random.point()};
        ray.direction = interpolate(a, dvec3(0.2, 0.3, 0.5)) - ray.origin;
        const int want = sgn(rational_answer(ray, a).t - rational_answer(ray, b).t);
        ASSERT_EQ(compare_along(ray, a, intersect(ray, a).value(), b, intersect(ray, b).value()),
                  want);
        ties += want == 0;
    }
    EXPECT_EQ(ties, 750);
}

}  // namespace
}  // namespace triscope
