#include "check/weld.h"

#include <numeric>

#include "check/first_equal.h"
#include "check/point_tree.h"

namespace triscope {
namespace {

void merge_near_places(const Mesh& mesh, double distance, const Progress& progress,
                       Buffer<uint32_t>& places) {
    std::vector<uint32_t> distinct;
    std::vector<dvec3> points;
    for (uint32_t v = 0; v < places.size(); ++v) {
        if (places[v] != v) continue;
        distinct.push_back(v);
        points.push_back(mesh.positions[v]);
    }
    DisjointSets clusters = PointTree(points).clusters(distance, progress);
    for (uint32_t i = 0; i < distinct.size(); ++i) places[distinct[i]] = distinct[clusters.find(i)];
    for (uint32_t& place : places)
        if (place != no_id) place = places[place];
}

Buffer<uint32_t> weld_vertices(const Mesh& mesh, double distance, const Progress& progress) {
    const Numbers<3>& positions = mesh.positions;
    const auto hash_of = [&](uint32_t v) {
        const dvec3 p = positions[v] + 0.0;  // −0 becomes 0.
        uint64_t hash = 0;
        for (const double coordinate : {p.x, p.y, p.z})
            hash = hash_with(hash, std::rotl(std::bit_cast<uint64_t>(coordinate), 32));
        return is_finite(p) ? hash : 0;
    };
    Buffer<uint32_t> places = first_equal(positions.size(), hash_of, [&](uint32_t a, uint32_t b) {
        return positions[a] == positions[b];
    });
    if (distance > 0) merge_near_places(mesh, distance, progress, places);
    return places;
}

/// The ids of `WeldedMesh::triangles`, or none if they are the mesh's own.
Buffer<uint32_t> weld_triangles(const Mesh& mesh, std::span<const uint32_t> places) {
    const std::span<const uint32_t> ids = mesh.triangles().vertex_ids;
    const auto welded = [places, ids, are_faces = mesh.all_triangles()](size_t i) {
        const auto place = [&](uint32_t v) { return v < places.size() ? places[v] : no_id; };
        const glm::uvec3 t(place(ids[3 * i]), place(ids[3 * i + 1]), place(ids[3 * i + 2]));
        const bool collapsed = are_faces && (t.x == t.y || t.y == t.z || t.z == t.x);
        return collapsed || std::max(std::max(t.x, t.y), t.z) == no_id ? glm::uvec3(no_id) : t;
    };
    std::atomic<bool> changed = false;
    parallel_for(ids.size() / 3, check_block, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end && !changed.load(std::memory_order_relaxed); ++i)
            if (welded(i) != glm::uvec3(ids[3 * i], ids[3 * i + 1], ids[3 * i + 2])) changed = true;
    });
    Buffer<uint32_t> result(changed ? ids.size() : 0);
    parallel_for(result.size() / 3, check_block, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const glm::uvec3 t = welded(i);
            std::copy_n(&t.x, 3, &result[3 * i]);
        }
    });
    return result;
}

/// The sorted places of a face, each once. `no_id` stands for those it lacks. The answer lasts
/// until the next call with the same `room`.
std::span<const uint32_t> place_set(const WeldedMesh& welded, uint32_t face,
                                    std::vector<uint32_t>& room) {
    room.clear();
    for (const uint32_t v : welded.mesh.face_vertices(face))
        room.push_back(v < welded.places.size() ? welded.places[v] : no_id);
    std::sort(room.begin(), room.end());
    return {room.begin(), std::unique(room.begin(), room.end())};
}

/// `welded` has all but its `originals`.
Buffer<uint32_t> original_faces(const WeldedMesh& welded) {
    // No two triangles of a wheel are on the same places.
    Buffer<uint32_t> originals(welded.mesh.face_count()), suspects;
    const bool are_faces = welded.mesh.all_triangles();
    for (uint32_t face = 0; face < originals.size(); ++face) {
        const uint32_t place = are_faces ? welded.triangle_places(face)[0] : no_id;
        if (place == no_id || !welded.stars.is_wheel(place)) suspects.push_back(face);
        originals[face] = face;
    }

    const auto hash_of = [&, room = std::vector<uint32_t>()](uint32_t i) mutable {
        const auto set = place_set(welded, suspects[i], room);
        const bool usable = set.size() >= 3 && set.back() != no_id;
        return usable ? std::accumulate(set.begin(), set.end(), uint64_t{0}, hash_with) : 0;
    };
    const auto firsts = first_equal(suspects.size(), hash_of, [&](uint32_t a, uint32_t b) {
        std::vector<uint32_t> first, second;
        return std::ranges::equal(place_set(welded, suspects[a], first),
                                  place_set(welded, suspects[b], second));
    });
    for (size_t i = 0; i < suspects.size(); ++i)
        originals[suspects[i]] = firsts[i] == no_id ? no_id : suspects[firsts[i]];
    return originals;
}

}  // namespace

WeldedMesh::WeldedMesh(const Mesh& source, const Weld& how, const Progress& progress)
    : mesh(source),
      weld(how),
      places(weld_vertices(mesh, weld.distance, progress)),
      changed_corners_(weld_triangles(mesh, places)),
      triangles{&mesh.positions,
                changed_corners_.empty() ? mesh.triangles().vertex_ids : changed_corners_},
      stars(triangles.vertex_ids, places.size(), TriangleSteps{}, progress),
      originals(original_faces(*this)) {}

Buffer<uint32_t> WeldedMesh::distinct_triangles() const {
    Buffer<uint32_t> ids(triangles.vertex_ids.size());
    parallel_for(triangles.size(), check_block, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            std::ranges::copy(is_distinct(i) ? triangle_places(i) : std::array{no_id, no_id, no_id},
                              &ids[3 * i]);
    });
    return ids;
}

}  // namespace triscope
