#include <gmpxx.h>

#include <random>
#include <set>

#include "fixtures.h"
#include "pick/picker.h"

namespace triscope {
namespace {

// The oracle shares no reasoning with the product: it constructs the common part of two triangles
// in rational numbers, and looks for a corner of it outside what they share.

using Exact = std::array<mpq_class, 3>;

Exact exact(const dvec3& p) { return {p.x, p.y, p.z}; }
Exact operator-(const Exact& a, const Exact& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
mpq_class inner(const Exact& a, const Exact& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Exact outer(const Exact& a, const Exact& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

void keep_front(std::vector<Exact>& polygon, const Exact& origin, const Exact& normal) {
    std::vector<Exact> kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const Exact &p = polygon[i], &q = polygon[(i + 1) % polygon.size()];
        const mpq_class from = inner(p - origin, normal), to = inner(q - origin, normal);
        if (from >= 0) kept.push_back(p);
        if (sgn(from) * sgn(to) >= 0) continue;
        const mpq_class t = from / (from - to);
        kept.push_back(
            {p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1]), p[2] + t * (q[2] - p[2])});
    }
    polygon = kept;
}

bool oracle_meets(const std::vector<Exact>& a, const std::vector<Exact>& b) {
    const Exact normal = outer(a[1] - a[0], a[2] - a[0]);
    std::vector<Exact> common = b, shared;
    keep_front(common, a[0], normal);
    keep_front(common, a[0], Exact{} - normal);
    for (int k = 0; k < 3; ++k) keep_front(common, a[k], outer(normal, a[(k + 1) % 3] - a[k]));
    for (const Exact& corner : a)
        if (std::ranges::count(b, corner) > 0) shared.push_back(corner);
    return std::ranges::any_of(common, [&](const Exact& p) {
        if (shared.size() == 2) return outer(p - shared[0], shared[1] - shared[0]) != Exact{};
        return shared.empty() || p != shared[0];
    });
}

void expect_as_brute_force(const Soup& soup, uint32_t seed) {
    std::vector<std::vector<Exact>> triangles;
    std::vector<Box> boxes;
    std::set<std::set<Exact>> seen;
    std::vector<Face> expected;
    for (const Face& face : soup.faces) {
        const Triangle t{soup.points[face[0]], soup.points[face[1]], soup.points[face[2]]};
        const auto& e = triangles.emplace_back(std::vector{exact(t[0]), exact(t[1]), exact(t[2])});
        const bool counts =
            outer(e[1] - e[0], e[2] - e[0]) != Exact{} && seen.emplace(e.begin(), e.end()).second;
        boxes.push_back(counts ? bounds(t) : Box{});
    }
    for (uint32_t i = 0; i < boxes.size(); ++i)
        for (uint32_t j = i + 1; j < boxes.size(); ++j)
            if (boxes[i].overlaps(boxes[j]) && oracle_meets(triangles[i], triangles[j]))
                expected.push_back({i, j});
    const Report report = soup.check({.max_findings = 1'000'000});
    ASSERT_EQ(faces_of(report, Defect::self_intersection), expected) << "seed " << seed;
    EXPECT_EQ(soup.check({.max_findings = 3})[Defect::self_intersection].count, expected.size());
    for (const Finding& finding : report[Defect::self_intersection].findings) {
        const dvec3 point = finding.point.value_or(dvec3(infinity));
        const dvec3 slack(1e-6 * std::max(max_norm(boxes[finding.faces[0]].size()),
                                          max_norm(boxes[finding.faces[1]].size())));
        for (const uint32_t face : finding.faces)
            EXPECT_TRUE(boxes[face].overlaps({point - slack, point + slack})) << "seed " << seed;
    }
}

/// Points of a small lattice touch, line up and lie in one plane all the time. Odd seeds round them
/// off it, so that they only nearly do.
Soup lattice_soup(uint32_t seed, uint32_t faces, uint32_t size, uint32_t hubs) {
    std::mt19937 random(seed);
    const double scale = std::ldexp(seed % 2 ? 0.1 : 1, static_cast<int>(random() % 81) - 40);
    const dvec3 offset(random() % 1000, 0, 0);
    Soup soup;
    for (uint32_t i = 0; i < 3 * faces; ++i) {
        const dvec3 p(random() % size, random() % size, seed % 3 == 0 ? 0 : random() % size);
        soup.points.push_back((offset + p + dvec3(0, 0, seed % 5 == 0 ? p.x : 0)) * scale);
        if (i % 3 == 2) soup.faces.push_back({i - 2, i - 1, i});
    }
    for (uint32_t i = 0; i < faces; ++i)
        for (uint32_t k = 0; k < hubs; ++k)
            if (random() % 8 > 0) soup.faces[i][(i + k) % 3] = k;
    return soup;
}

TEST(Intersections, AgreeWithBruteForceOnLattices) {
    for (uint32_t seed = 0; seed < 24; ++seed)
        expect_as_brute_force(lattice_soup(seed, 36, 3 + seed % 4, 0), seed);
}

TEST(Intersections, AgreeWithBruteForceInCrowds) {
    for (uint32_t seed = 0; seed < 3; ++seed) {
        expect_as_brute_force(lattice_soup(seed, 80, 9, 1), seed);
        expect_as_brute_force(lattice_soup(seed, 90, 14, 2), seed);
    }
}

TEST(Intersections, AgreeWithBruteForceAmongNeedles) {
    for (uint32_t seed = 0; seed < 4; ++seed) {
        std::mt19937 random(seed);
        Soup soup = Soup::of(ball_mesh(1, 3, dvec3(4)));
        const auto point = [&] { return dvec3(random() % 8, random() % 8, random() % 8); };
        for (int i = 0; i < 70; ++i) {
            const dvec3 from = point(), to = point();
            soup.add({from, to, to + point() / 1024.0});
        }
        expect_as_brute_force(soup, seed);
    }
}

/// Closed surfaces, where each vertex has a wheel of faces, and some wheels fold or wind twice.
TEST(Intersections, AgreeWithBruteForceOnCrumpledBalls) {
    for (uint32_t seed = 0; seed < 8; ++seed) {
        std::mt19937 random(seed);
        Soup soup = Soup::of(ball_mesh(seed % 2 + 1, 8));
        for (dvec3& point : soup.points) {
            point = glm::round(point + dvec3(random() % 3, random() % 3, random() % 3));
            if (seed % 4 < 2) point.z = std::min(point.z, 0.0);
        }
        expect_as_brute_force(soup, seed);
    }
    for (const uint32_t rounds : {1, 2}) {
        Soup wheel{{dvec3(0)}};
        for (uint32_t i = 0; i < 7; ++i) {
            wheel.points.push_back(on_circle(rounds * i / 7.0, 0.01 * i));
            wheel.faces.push_back({0, 1 + i, 1 + (i + 1) % 7});
        }
        EXPECT_EQ(wheel.check()[Defect::self_intersection].count > 0, rounds == 2);
        expect_as_brute_force(wheel, rounds);
    }
}

TEST(Intersections, ThePickersTreeFindsTheSame) {
    const Soup balls = Soup::of(ball_mesh(2)) + Soup::of(ball_mesh(2, 1, {0.5, 0.25, 0}));
    const Picker picker(std::make_shared<const Scene>(scene_of(balls.unshared().mesh())));
    const auto found = faces_of(check_scene(picker.scene(), {.world = &picker.world()}),
                                Defect::self_intersection);
    EXPECT_FALSE(found.empty());
    EXPECT_EQ(found, faces_of(balls.check(), Defect::self_intersection));
}

TEST(Intersections, PolygonsCountOnceAndShareNoDiagonals) {
    const auto pairs = [](const std::vector<dvec3>& other) {
        Soup soup;
        soup.add({{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}});
        soup.add(other);
        return soup.check()[Defect::self_intersection].count;
    };
    EXPECT_EQ(pairs({{-1, 1, -1}, {3, 1, -1}, {3, 1, 1}, {-1, 1, 1}}), 1U);
    EXPECT_EQ(pairs({{0, 0, 0}, {2, 2, 0}, {1, 1, 1}}), 1U);
    EXPECT_EQ(pairs({{2, 0, 0}, {0, 2, 0}, {1, 1, 1}}), 1U);
    EXPECT_EQ(pairs({{2, 0, 0}, {0, 0, 0}, {0, 0, 0}, {1, 0, 1}}), 0U);
    EXPECT_EQ(pairs({{2, 0, 0}, {2, 0, 0}, {0, 0, 0}, {1, -1, 0}}), 0U);
}

// With a test for each pair of overlapping boxes, these would take minutes.

TEST(Intersections, ConeOfManyFaces) {
    constexpr uint32_t sides = 30'000;
    Soup cone{{{0, 0, 1}, {0, 0, 0}}};
    for (uint32_t i = 0; i < sides; ++i) {
        cone.points.push_back(on_circle(1.0 * i / sides));
        cone.faces.push_back({0, 2 + i, 2 + (i + 1) % sides});
        cone.faces.push_back({1, 2 + (i + 1) % sides, 2 + i});
    }
    EXPECT_EQ(counts_of(cone.check()), (Counts{{"sliver", 2 * sides}}));
    const dvec3 spot = 0.5 * on_circle(7.5 / sides);
    const uint32_t pin =
        cone.add({spot - dvec3(0, 0, 1e-6), spot + dvec3(0, 0, 1e-6), spot * 1.000001});
    EXPECT_EQ(faces_of(cone.check(), Defect::self_intersection), (std::vector<Face>{{15, pin}}));
}

TEST(Intersections, BookOfManyPages) {
    constexpr uint32_t pages = 30'000;
    Soup book{{{0, 0, 0}, {0, 0, 1}}};
    for (uint32_t i = 0; i <= pages; ++i) {
        book.points.push_back(i < pages ? on_circle(1.0 * i / pages) : 2.0 * book.points[2 + 1234]);
        book.faces.push_back({0, 1, 2 + i});
    }
    const Report report = book.check();
    EXPECT_EQ(report[Defect::nonmanifold_edge].count, 1U);
    EXPECT_EQ(faces_of(report, Defect::self_intersection), (std::vector<Face>{{1234, pages}}));
}

}  // namespace
}  // namespace triscope
