#include <random>
#include <set>

#include "check/report_text.h"
#include "fixtures.h"

namespace triscope {
namespace {

/// Polygons of 0 to 6 corners on a few points, some of them repeated, missing or not finite.
Soup broken_soup(uint32_t seed, const std::vector<double>& coordinates) {
    std::mt19937 random(seed);
    const auto any = [&] { return coordinates[random() % coordinates.size()]; };
    Soup soup;
    for (uint32_t i = 0; i < 5 + seed % 12; ++i) soup.points.push_back({any(), any(), any()});
    soup.points[random() % soup.points.size()].y *= seed % 3 == 0 ? infinity : 1;
    soup.faces.resize(1 + seed % 23);
    for (Face& face : soup.faces) {
        face.resize(seed % 2 == 0 ? 3 : random() % 7);
        for (uint32_t& v : face) v = random() % 40 == 0 ? 99 : random() % soup.points.size();
    }
    return soup;
}

/// The kinds that follow from counting the uses of each edge, found the slow way.
Counts edge_counts(const Soup& soup) {
    using Spot = std::array<double, 3>;
    std::map<std::pair<Spot, Spot>, std::array<int, 2>> runs;
    std::set<std::set<Spot>> seen;
    Counts counts{{"boundary_edge", 0},
                  {"nonmanifold_edge", 0},
                  {"winding_conflict", 0},
                  {"duplicate_face", 0}};
    for (const Face& face : soup.faces) {
        std::vector<Spot> spots;
        for (const uint32_t v : face)
            if (v < soup.points.size() && is_finite(soup.points[v]))
                spots.push_back({soup.points[v].x, soup.points[v].y, soup.points[v].z});
        const std::set<Spot> distinct(spots.begin(), spots.end());
        if (spots.size() < face.size() || distinct.size() < 3) continue;
        counts["duplicate_face"] += seen.insert(distinct).second ? 0 : 1;
        for (size_t k = 0; k < spots.size(); ++k) {
            const Spot &a = spots[k], &b = spots[(k + 1) % spots.size()];
            if (a != b) ++runs[std::minmax(a, b)][a < b ? 0 : 1];
        }
    }
    for (const auto& [edge, ways] : runs) {
        if (ways[0] + ways[1] == 1) ++counts["boundary_edge"];
        if (ways[0] + ways[1] > 2) ++counts["nonmanifold_edge"];
        if (ways[0] + ways[1] == 2 && ways[0] != 1) ++counts["winding_conflict"];
    }
    return counts;
}

TEST(BrokenMeshes, EdgeCountsMatchAPlainCensus) {
    const std::vector<std::vector<double>> palettes{
        {-0.0, 0.0, 1, 2}, {0, 1e-7, 0.1, 0.3}, {-1.7e308, 1.7e308, 5e-324, 0, 1}};
    for (uint32_t seed = 0; seed < 450; ++seed) {
        const Soup soup = broken_soup(seed, palettes[seed / 150]);
        const Scene scene = scene_of(soup.mesh());
        const Report report = check_scene(scene, {.keep_marks = true});
        Counts found = counts_of(report);
        for (const auto& [name, count] : edge_counts(soup))
            EXPECT_EQ(found[name], count) << name << " " << seed;
        // A weld adds the faces that it collapses, and takes none away.
        for (const char* weld : {"index", "1e-6", "1", "1e308"}) {
            const Report other = check_scene(scene, {parse_weld(weld)});
            const KindReport& degenerate = other[Defect::degenerate_face];
            const auto collapsed =
                std::ranges::count(degenerate.findings, "the weld collapses it", &Finding::detail);
            EXPECT_EQ(degenerate.count - collapsed, found["degenerate_face"]) << seed;
            EXPECT_THAT(report_text(scene, other, 3), testing::HasSubstr(verdict_text(other)));
        }
    }
}

}  // namespace
}  // namespace triscope
