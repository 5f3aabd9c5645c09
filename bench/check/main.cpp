// bench_check FILE...: compares the self-intersections of each file with CGAL's. For a PLY file it
// also times load and the whole check against CGAL's read and self_intersections.

#include <fmt/core.h>

#include <set>

#include "bench/timing.h"
#include "cgal_peer.h"
#include "check/check.h"
#include "check/weld.h"
#include "geometry/predicates.h"
#include "io/load.h"

namespace triscope {
namespace {

struct Agreement {
    size_t ours = 0, theirs = 0, differing = 0;
    size_t set_aside = 0;  ///< Pairs whose shared vertex CGAL had to split, so cannot judge.
};

/// Both get the mesh's welded triangles, less duplicates and those of zero area.
void compare(const Mesh& mesh, Agreement& agreement) {
    const Buffer<uint32_t> places =
        WeldedMesh(mesh, {}, Progress::unwatched()).distinct_triangles();
    const TriangleList list{&mesh.positions, places};
    Mesh plain{.positions = mesh.positions};
    std::vector<std::array<size_t, 3>> ids;
    std::set<std::set<uint32_t>> seen;
    for (size_t i = 0; i < list.size(); ++i) {
        const uint32_t* t = &places[3 * i];
        if (!list.valid(i) || is_degenerate(list[i])) continue;
        if (!mesh.all_triangles() && !seen.emplace(t, t + 3).second) continue;
        plain.corner_vertices.insert(plain.corner_vertices.end(), t, t + 3);
        ids.push_back({t[0], t[1], t[2]});
    }
    std::vector<std::array<double, 3>> points(mesh.positions.size());
    for (size_t v = 0; v < points.size(); ++v)
        points[v] = {mesh.positions[v].x, mesh.positions[v].y, mesh.positions[v].z};

    const auto welded_ids = ids;
    const std::vector<TrianglePair> found = cgal_intersections(points, ids);
    std::set<TrianglePair> theirs(found.begin(), found.end());
    const auto shared = [](const auto& triangles, TrianglePair pair) {
        const auto in_second = [&](size_t v) {
            return std::ranges::count(triangles[pair[1]], v) > 0;
        };
        return std::ranges::count_if(triangles[pair[0]], in_second);
    };
    const auto was_split = [&](TrianglePair pair) {
        return shared(ids, pair) != shared(welded_ids, pair);
    };
    agreement.set_aside += std::erase_if(theirs, was_split);
    agreement.theirs += theirs.size();

    const Report report = check_scene(scene_of(std::move(plain)), {.max_findings = no_id});
    for (const Finding& finding : report[Defect::self_intersection].findings) {
        const TrianglePair pair{finding.faces[0], finding.faces[1]};
        if (was_split(pair)) continue;
        ++agreement.ours;
        agreement.differing += 1 - theirs.erase(pair);
    }
    agreement.differing += theirs.size();
}

bool measure_file(const std::string& path) {
    const Scene scene = load_scene(path);
    Agreement agreement;
    for (const Mesh& mesh : scene.meshes) compare(mesh, agreement);
    fmt::print("{}: {} triangles; pairs: ours {}, CGAL {}, differing {}, set aside {}\n", path,
               scene.triangle_count(), agreement.ours, agreement.theirs, agreement.differing,
               agreement.set_aside);
    if (scene.format == "ply") {
        const Race times = race(
            3, [&] { check_scene(load_scene(path)); }, [&] { cgal_read_and_intersect(path); });
        fmt::print(
            "  load and whole check {:.3f} s, CGAL {} read and self_intersections {:.3f} s: "
            "{:.1f}x\n",
            times.ours, cgal_version(), times.theirs, times.speedup());
    }
    return agreement.differing == 0;
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) {
    int status = argc > 1 ? 0 : 2;
    if (argc < 2) std::fputs("usage: bench_check FILE...\n", stderr);
    for (int i = 1; i < argc; ++i) {
        try {
            if (!triscope::measure_file(argv[i])) status = 1;
        } catch (const std::exception& error) {
            std::fprintf(stderr, "%s: %s\n", argv[i], error.what());
            status = 2;
        }
    }
    return status;
}
