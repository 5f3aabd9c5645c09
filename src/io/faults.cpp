#include "io/faults.h"

#include <atomic>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"

namespace triscope {
namespace {

bool has_bad_index(const Mesh& mesh) {
    std::atomic<bool> found = false;
    const uint32_t count = mesh.positions.size();
    parallel_for(mesh.corner_vertices.size(), 1 << 18, [&](size_t begin, size_t end) {
        const uint32_t* id = mesh.corner_vertices.data();
        uint32_t bad = 0;
        // Blocks of a fixed size are what compilers vectorise.
        for (; begin + 64 <= end; begin += 64)
            for (size_t i = 0; i < 64; ++i) bad |= id[begin + i] >= count;
        for (; begin < end; ++begin) bad |= id[begin] >= count;
        if (bad) found = true;
    });
    return found;
}

/// Faces with one kind of fault.
struct FaultTally {
    const char* fault;
    size_t count = 0;
    uint32_t first = 0;

    void add(uint32_t face) {
        if (count++ == 0) first = face;
    }
};

void report_faces(Import& import, const Mesh& mesh, const std::string& prefix) {
    const bool check_corners = mesh.nonfinite_vertices > 0 || has_bad_index(mesh);
    if (!check_corners && mesh.all_triangles()) return;
    FaultTally bad{"names a vertex that does not exist"};
    FaultTally nonfinite{"has a corner that is NaN or infinite"};
    FaultTally few{"has fewer than three corners"};
    for (uint32_t face = 0; face < mesh.face_count(); ++face) {
        const auto ids = mesh.face_vertices(face);
        if (ids.size() < 3) few.add(face);
        if (!check_corners) continue;
        if (std::any_of(ids.begin(), ids.end(),
                        [&](uint32_t id) { return id >= mesh.positions.size(); }))
            bad.add(face);
        else if (std::any_of(ids.begin(), ids.end(),
                             [&](uint32_t id) { return !is_finite(mesh.positions[id]); }))
            nonfinite.add(face);
    }
    for (const FaultTally& tally : {bad, nonfinite, few}) {
        if (tally.count == 0) continue;
        const std::string line =
            mesh.face_lines.empty() ? "" : fmt::format("line {}: ", mesh.face_lines[tally.first]);
        const std::string others =
            tally.count == 1
                ? ""
                : fmt::format(" (likewise {})", counted(tally.count - 1, "later face"));
        import.warn(
            fmt::format("{}{}face {} {}{}", prefix, line, tally.first, tally.fault, others));
    }
    if (nonfinite.count == 0 && mesh.nonfinite_vertices > 0)
        import.warn(fmt::format("{}NaN or infinity in {}", prefix,
                                counted(mesh.nonfinite_vertices, "vertex", "vertices")));
}

/// Drops the points or segments, of `size` ids each, that name a missing vertex.
size_t drop_bad_items(Buffer<uint32_t>& ids, size_t size, size_t vertex_count) {
    size_t kept = 0;
    for (size_t i = 0; i + size <= ids.size(); i += size)
        if (ids[i] < vertex_count && ids[i + size - 1] < vertex_count)
            for (size_t k = 0; k < size; ++k) ids[kept++] = ids[i + k];
    const size_t dropped = (ids.size() - kept) / size;
    ids.resize(kept);
    return dropped;
}

}  // namespace

void report_faults(Import& import) {
    Scene& scene = import.scene;
    size_t points = 0;
    size_t segments = 0;
    for (size_t i = 0; i < scene.meshes.size(); ++i) {
        Mesh& mesh = scene.meshes[i];
        const std::string prefix = scene.meshes.size() > 1 ? fmt::format("mesh {}: ", i) : "";
        report_faces(import, mesh, prefix);
        if (const size_t dropped = drop_bad_items(mesh.points, 1, mesh.positions.size()) +
                                   drop_bad_items(mesh.segments, 2, mesh.positions.size()))
            import.warn(fmt::format("{}{} left out for naming a vertex that does not exist", prefix,
                                    counted(dropped, "point or segment", "points or segments")));
        points += mesh.points.size();
        segments += mesh.segments.size() / 2;
    }
    if (scene.triangle_count() > 0) return;
    if (scene.instances.empty() || points + segments == 0)
        import.warn("the file places no faces, lines or points in its scene");
    else
        import.warn(fmt::format("the file holds only {}, which are drawn but cannot be picked",
                                segments == 0 ? "points"
                                : points == 0 ? "lines"
                                              : "points and lines"));
}

}  // namespace triscope
