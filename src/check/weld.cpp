#include "check/weld.h"

#include <atomic>
#include <bit>

#include "base/parallel.h"
#include "check/point_tree.h"

namespace triscope {
namespace {

/// Folds `value` into `hash`. The result is never zero.
uint64_t hash_with(uint64_t hash, uint64_t value) {
    const __uint128_t product = __uint128_t{hash ^ value ^ 0x2545f4914f6cdd1d} * 0x9e3779b97f4a7c15;
    return (static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product)) | 1;
}

/// For each item the least that equals it, or `no_id` where the hash is zero. Threads fill one
/// open-addressed table, whose slots end up holding the least item whatever the order.
template <class Equal>
Buffer<uint32_t> first_equal(const Buffer<uint64_t>& hashes, const Equal& equal) {
    const size_t count = hashes.size();
    Buffer<uint32_t> table(std::min<size_t>(2 * count + 1, no_id));
    parallel_for(table.size(), 16 * check_block, [&](size_t begin, size_t end) {
        std::fill(table.data() + begin, table.data() + end, no_id);
    });
    const auto home = [&](size_t i) { return (hashes[i] >> 32) * table.size() >> 32; };
    const auto insert = [&](uint32_t item) {
        for (size_t slot = home(item);; slot = slot + 1 < table.size() ? slot + 1 : 0) {
            const std::atomic_ref<uint32_t> entry(table[slot]);
            uint32_t held = entry.load(std::memory_order_relaxed);
            while (held == no_id || (hashes[held] == hashes[item] && equal(held, item)))
                if (held < item || entry.compare_exchange_weak(held, item)) return slot;
        }
    };

    Buffer<uint32_t> firsts(count);
    parallel_for(count, check_block, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            if (i + 16 < end) __builtin_prefetch(&table[home(i + 16)]);
            firsts[i] = hashes[i] == 0 ? no_id : insert(i);
        }
    });
    parallel_for(count, check_block, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            if (firsts[i] != no_id) firsts[i] = table[firsts[i]];
    });
    return firsts;
}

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

/// Makes `set` the sorted places of a face. `no_id` stands for those it lacks.
void gather_places(const Mesh& mesh, std::span<const uint32_t> places, uint32_t face,
                   std::vector<uint32_t>& set) {
    set.clear();
    for (const uint32_t v : mesh.face_vertices(face))
        set.push_back(v < places.size() ? places[v] : no_id);
    if (set.size() == 3) {
        const auto [low, high] = std::minmax({set[0], set[1], set[2]});
        set[1] = set[0] ^ set[1] ^ set[2] ^ low ^ high;
        set[0] = low;
        set[2] = high;
    } else {
        std::sort(set.begin(), set.end());
    }
    set.erase(std::unique(set.begin(), set.end()), set.end());
}

}  // namespace

Buffer<uint32_t> weld_vertices(const Mesh& mesh, double distance, const Progress& progress) {
    const Numbers<3>& positions = mesh.positions;
    Buffer<uint64_t> hashes(positions.size());
    parallel_for(hashes.size(), check_block, [&](size_t begin, size_t end) {
        for (size_t v = begin; v < end; ++v) {
            const dvec3 p = positions[v] + 0.0;  // −0 becomes 0.
            uint64_t hash = 0;
            for (int axis = 0; axis < 3; ++axis)
                hash = hash_with(hash, std::rotl(std::bit_cast<uint64_t>(p[axis]), 32));
            hashes[v] = is_finite(p) ? hash : 0;
        }
    });
    Buffer<uint32_t> places =
        first_equal(hashes, [&](uint32_t a, uint32_t b) { return positions[a] == positions[b]; });
    if (distance > 0) merge_near_places(mesh, distance, progress, places);
    return places;
}

Buffer<uint32_t> original_faces(const Mesh& mesh, std::span<const uint32_t> places) {
    Buffer<uint64_t> hashes(mesh.face_count());
    parallel_for(hashes.size(), check_block, [&](size_t begin, size_t end) {
        std::vector<uint32_t> set;
        for (size_t face = begin; face < end; ++face) {
            gather_places(mesh, places, face, set);
            const bool usable = set.size() >= 3 && set.back() != no_id;
            hashes[face] =
                usable ? std::accumulate(set.begin(), set.end(), uint64_t{0}, hash_with) : 0;
        }
    });
    return first_equal(hashes, [&](uint32_t a, uint32_t b) {
        std::vector<uint32_t> first, second;
        gather_places(mesh, places, a, first);
        gather_places(mesh, places, b, second);
        return first == second;
    });
}

}  // namespace triscope
