#include <glm/gtc/matrix_transform.hpp>

#include "bvh/stage.h"
#include "support/random.h"
#include "support/shapes.h"

namespace triscope {
namespace {

auto key_of(const Hit& hit) {
    return std::tuple(hit.instance, hit.triangle, hit.t, hit.t_error, hit.w, hit.u, hit.v,
                      hit.front_face);
}

/// Every way of casting must give brute force's answer, bit for bit.
void expect_brute_force(const Stage& stage, const std::vector<Ray>& rays) {
    std::vector<std::vector<Hit>> wanted;
    wanted.reserve(rays.size());
    for (const Ray& ray : rays) wanted.push_back(stage.brute_force(ray));
    EXPECT_GT(std::count_if(wanted.begin(), wanted.end(), [](auto& w) { return !w.empty(); }),
              rays.size() / 8);

    on_every_target([&] {
        std::vector<Hit> batch(rays.size());
        nearest_hits(stage.world, rays, batch);
        for (size_t i = 0; i < rays.size(); ++i) {
            ASSERT_EQ(every_hit(stage.world, rays[i]).size(), wanted[i].size()) << "ray " << i;
            const auto hit = nearest_hit(stage.world, rays[i]);
            ASSERT_EQ(hit.has_value(), !wanted[i].empty()) << "ray " << i;
            ASSERT_EQ(batch[i].instance != no_id, hit.has_value()) << "ray " << i;
            if (!hit) continue;
            ASSERT_EQ(key_of(*hit), key_of(wanted[i][0])) << "ray " << i;
            ASSERT_EQ(key_of(batch[i]), key_of(*hit)) << "ray " << i;
        }
    });
}

/// Rays at corners and edges: from near and far, along axes, from the surface, and cut short.
std::vector<Ray> awkward_rays(const Stage& stage, size_t count) {
    Random random(count);
    const auto any_border = [&] {
        uint32_t id = 0;
        do {
            id = random.below(stage.mesh.triangle_count());
        } while (!stage.mesh.triangles().valid(id));
        return random.border_point(stage.corners(random.below(stage.placements.size()), id));
    };
    std::vector<Ray> rays;
    while (rays.size() < count) {
        const dvec3 target = any_border();
        const double size = max_norm(any_border() - target);
        Ray ray{target + size * random.point()};
        const uint32_t kind = random.below(6);
        if (kind == 0) ray.origin = target + size * 1e7 * random.point();
        if (kind == 1) ray.origin = target + size * random.lattice_point(1);
        if (kind == 2) ray.origin = any_border();
        ray.direction = random.below(2) ? target - ray.origin : -(ray.origin - target);  // ±0
        ray.tmin = std::array{0.0, 0.0, 1.0, -infinity}[random.below(4)];
        ray.tmax = std::array{infinity, infinity, 1.0}[random.below(3)];
        ray.cull_back = random.below(5) == 0;
        if (!ray_fault(ray)) rays.push_back(ray);
    }
    return rays;
}

/// Each ray and fifteen more, close enough to it for a batch to cast them as a packet.
std::vector<Ray> bundles_around(const std::vector<Ray>& leaders) {
    Random random(leaders.size());
    std::vector<Ray> rays;
    for (const Ray& leader : leaders) {
        const double spread = std::array{0x1p-50, 0x1p-24, 0x1p-6}[random.below(3)];
        for (int i = 0; i < 16; ++i) {
            Ray ray = leader;
            if (i % 2 == 1) ray.direction *= 1.0 + spread * random.point();
            if (i % 4 >= 2) ray.origin += spread * max_norm(ray.direction) * random.point();
            if (i >= 12) ray.tmin = 0, ray.tmax = i - 12;
            rays.push_back(ray);
        }
    }
    return rays;
}

void expect_brute_force(const Stage& stage, size_t ray_count = 300) {
    expect_brute_force(stage, awkward_rays(stage, ray_count));
    expect_brute_force(stage, bundles_around(awkward_rays(stage, 3 + ray_count / 40)));
}

Mesh soup(size_t count, const std::function<Triangle(size_t)>& make) {
    Mesh mesh;
    for (size_t i = 0; i < count; ++i)
        for (const dvec3& corner : make(i)) {
            mesh.corner_vertices.push_back(mesh.positions.size());
            mesh.positions.doubles.push_back(corner);
        }
    return mesh;
}

TEST(BruteForce, ClosedMeshesAtAnyScaleAndOffset) {
    for (const double scale : {1e-9, 1.0, 1e9})
        for (const double offset : {0.0, 1e8})
            expect_brute_force(Stage(ball_mesh(3, scale, dvec3(1, -2, 3) * offset * scale)));
    for (const double scale : {1e-310, 1e-200, 1e290})
        expect_brute_force(Stage(ball_mesh(2, scale)), 50);
}

TEST(BruteForce, FloatMeshesAreHeldWithoutLoss) {
    for (const double offset : {0.0, 3.0, 1000.0}) {
        Mesh mesh = ball_mesh(3, 1, dvec3(offset, 0, -offset));
        for (const dvec3& p : std::exchange(mesh.positions.doubles, {}))
            mesh.positions.floats.emplace_back(p);
        const Stage stage(std::move(mesh));
        EXPECT_TRUE(stage.world.trees[0].lossless);
        expect_brute_force(stage);
    }
}

TEST(BruteForce, LatticeSoupFullOfTiesAndFlatBoxes) {
    Random random(7);
    expect_brute_force(
        Stage(soup(
            300,
            [&](size_t) {
                const dvec3 at = random.lattice_point(3);
                return Triangle{at, at + random.lattice_point(1), at + random.lattice_point(1)};
            })),
        1000);
}

TEST(BruteForce, LongThinTriangles) {
    Random random(8);
    expect_brute_force(Stage(soup(500, [&](size_t) {
        const dvec3 at = random.point();
        return Triangle{at, at + 1e-7 * random.point(), random.point()};
    })));
}

TEST(BruteForce, SmallObjectInAHugeRoom) {
    const Mesh ball = ball_mesh(3, 1e-4, dvec3(7, 8, 9));
    const Mesh room = ball_mesh(0, 1e5);
    expect_brute_force(Stage(soup(
        780, [&](size_t i) { return i < 12 ? room.triangles()[i] : ball.triangles()[i - 12]; })));
}

TEST(BruteForce, InvalidTrianglesAreLeftOut) {
    Mesh mesh = ball_mesh(2);
    mesh.corner_vertices[4] = no_id;
    mesh.corner_vertices[40] = mesh.positions.size();
    mesh.positions.doubles[0].y = std::nan("");
    mesh.positions.doubles[20].x = infinity;
    expect_brute_force(Stage(std::move(mesh)));
}

TEST(BruteForce, InstancesTurnedStretchedMirroredAndFlattened) {
    Random random(9);
    for (const double offset : {0.0, 1e9}) {
        std::vector<dmat4> places = {dmat4(1), dmat4(1)};
        for (const dvec3 scale : {dvec3(1), dvec3(-1, 1, 1), dvec3(3, 1e-3, 1), dvec3(1, 1, 0),
                                  dvec3(1, 1e-12, 1), dvec3(1e-4), dvec3(0)})
            for (int copy = 0; copy < 2; ++copy) {
                const dmat4 moved = glm::translate(dmat4(1), 2.0 * random.point() + offset);
                places.push_back(glm::scale(glm::rotate(moved, copy * 1.0, random.point()), scale));
            }
        expect_brute_force(Stage(ball_mesh(1), places), 500);
        expect_brute_force(Stage(ball_mesh(1), {places.at(5)}));
    }
}

TEST(BruteForce, RaysTooExtremeForDoublesToPlace) {
    const Stage stage(cube_mesh());
    expect_brute_force(stage, {{dvec3(0.5, 0.25, 1e300), dvec3(0, 0, -1)},
                               {dvec3(0.5, 0.25, 5), dvec3(0, 0, -1e-320)},
                               {dvec3(0.5, 0.25, 5), dvec3(0, 0, -1e308)},
                               {dvec3(1e20), dvec3(-1)},
                               {dvec3(0), dvec3(1, 0, 0), infinity, infinity},
                               {dvec3(0), dvec3(1, 0, 0), -infinity, -infinity},
                               {dvec3(0), dvec3(1, 0, 0), -5, -1}});
}

TEST(BruteForce, CameraRaysInOrder) {
    for (const bool perspective : {true, false}) {
        std::vector<Ray> rays;
        for (int y = -16; y <= 16; ++y)
            for (int x = -16; x <= 16; ++x)
                rays.push_back(perspective ? Ray{dvec3(0, 0, 5), dvec3(x, y, -64)}
                                           : Ray{dvec3(x / 16.0, y / 16.0, 5), dvec3(0, 0, -1)});
        expect_brute_force(Stage(ball_mesh(3)), rays);
        expect_brute_force(Stage(cube_mesh(), {glm::translate(dmat4(1), dvec3(0.5))}), rays);
    }
}

TEST(BruteForce, InteriorHitsCulledMirroredAndCutShort) {
    Random random(11);
    const dmat4 mirror = glm::scale(glm::rotate(dmat4(1), 1.0, dvec3(1, 2, 3)), dvec3(-2, 2, 2));
    std::vector<Ray> rays(40);
    for (Ray& ray : rays) {
        ray.origin = 3.0 * random.point();
        ray.direction = 0.5 * random.point() - ray.origin;
        ray.cull_back = random.below(2) == 0;
        ray.tmin = std::array{0.0, 0.7, -infinity}[random.below(3)];
        ray.tmax = std::array{infinity, 0.8}[random.below(2)];
    }
    for (const auto& places : {std::vector{mirror}, std::vector{dmat4(1), mirror}}) {
        const Stage stage(ball_mesh(2), places);
        expect_brute_force(stage, rays);
        expect_brute_force(stage, bundles_around(rays));
    }
}

TEST(BruteForce, PacketsThatStraddleAnAxisOrADiagonal) {
    std::vector<Ray> rays;
    for (const dvec3 middle : {dvec3(0, 0.3, 1), dvec3(1, 1, 0.3), dvec3(0.3, -1, 1), dvec3(-1)})
        for (const double step : {0x1p-52, 0x1p-26, 0x1p-6})
            for (int i = -8; i < 8; ++i)
                rays.push_back({-3.0 * middle, middle + step * i * dvec3(1, 0.5, -0.25)});
    expect_brute_force(Stage(ball_mesh(3)), rays);
}

TEST(BruteForce, FiltersHoldInPacketsAndWavefronts) {
    std::vector<dmat4> places(4);
    for (int i = 0; i < 4; ++i) places[i] = glm::translate(dmat4(1), dvec3(0.3 * i, 0, -i));
    const Stage stage(ball_mesh(2), places);
    const HitFilter filter{[](uint32_t instance) { return instance == 1; },
                           [](const Hit& hit) { return hit.triangle % 3 == 0; }};
    for (const auto& rays : {awkward_rays(stage, 100), bundles_around(awkward_rays(stage, 10))}) {
        std::vector<Hit> batch(rays.size());
        nearest_hits(stage.world, rays, batch, filter);
        for (size_t i = 0; i < rays.size(); ++i) {
            std::vector<Hit> wanted = stage.brute_force(rays[i]);
            std::erase_if(wanted, [&](const Hit& hit) {
                return filter.hides_instance(hit.instance) || filter.rejects(hit);
            });
            ASSERT_EQ(batch[i].instance == no_id, wanted.empty()) << "ray " << i;
            if (!wanted.empty()) {
                ASSERT_EQ(key_of(batch[i]), key_of(wanted[0])) << "ray " << i;
            }
        }
    }
}

int depth_of(const Tree& tree, NodeRef node = Tree::root()) {
    int deepest = 0;
    for (const TreeChild& child : tree.children(node))
        deepest = std::max(deepest, 1 + depth_of(tree, child.ref));
    return deepest;
}

TEST(Build, EndsAtBoundedDepth) {
    const Triangle one = {dvec3(0), dvec3(1, 0, 0), dvec3(0, 1, 0)};
    const Stage stack(soup(10000, [&](size_t) { return one; }));
    EXPECT_LE(depth_of(stack.world.trees[0]), 5);
    EXPECT_EQ(nearest_hit(stack.world, {dvec3(0.25, 0.25, 1)}).value().triangle, 0);

    const Stage growing(soup(400, [&](size_t i) {
        return transformed(glm::translate(glm::scale(dmat4(1), dvec3(std::pow(1.5, i))), dvec3(1)),
                           one);
    }));
    EXPECT_LE(depth_of(growing.world.trees[0]), deepest_tree);
    expect_brute_force(growing, 50);
}

TEST(Build, HoldsEveryTriangleOnceAtEverySize) {
    Random random(12);
    for (const size_t count : {1, 8, 9, 127, 128, 129, 137, 250, 2049, 5000}) {
        // Some are far larger than the rest, and get leaves of their own.
        const Stage stage(soup(count, [&](size_t i) {
            const dvec3 at = random.point();
            const double size = i % 97 == 50 ? 1000 : 0.01;
            return Triangle{at, at + size * random.point(), at + size * random.point()};
        }));
        const Tree& tree = stage.world.trees[0];
        std::vector<int> times(count);
        for_each_near(tree, tree.bounds, [&](uint32_t item) { ++times.at(item); });
        EXPECT_EQ(times, std::vector(count, 1)) << count;
        EXPECT_EQ(depth_of(tree), tree.depth) << count;
    }
}

TEST(Build, OfNothingHitsNothing) {
    EXPECT_FALSE(nearest_hit(Stage(Mesh()).world, {}));
    EXPECT_FALSE(nearest_hit(Stage(cube_mesh(), {}).world, {}));
}

TEST(Build, CanBeCancelled) {
    const Mesh mesh = ball_mesh(5);
    Progress progress;
    progress.cancel();
    EXPECT_THROW(build_tree(mesh.triangles(), progress), Cancelled);
}

}  // namespace
}  // namespace triscope
