#include "render/copies.h"

#include <bit>
#include <cstring>
#include <vector>

namespace triscope::render {
namespace {

uint32_t point_hash(const dvec3& point) {
    constexpr uint64_t odd = 0x9e3779b97f4a7c15;
    // Adding zero gives -0 the bits of 0.
    const auto mixed = [](uint64_t hash, double x) {
        return std::rotl(hash ^ std::bit_cast<uint64_t>(x + 0.0), 29) * odd;
    };
    const uint64_t hash = mixed(mixed(mixed(0, point.x), point.y), point.z);
    return (hash ^ hash >> 32) * odd >> 32;
}

}  // namespace

DrawingOrder drawing_order(std::span<const dvec3> points, std::span<const uint16_t> indices,
                           bool opaque) {
    Buffer<uint32_t> hashes(points.size());
    std::ranges::transform(points, hashes.begin(), point_hash);
    const size_t count = indices.size() / 3;
    const auto corners = [&](size_t t) {
        return Triangle{points[indices[3 * t]], points[indices[3 * t + 1]],
                        points[indices[3 * t + 2]]};
    };

    // A table of the triangles seen, by the sum of their corners' hashes, in which order is lost.
    constexpr uint16_t vacant = 0xffff;
    Buffer<uint16_t> table(std::bit_ceil(8 * count));
    std::memset(table.data(), 0xff, table.size() * sizeof vacant);
    const size_t mask = table.size() - 1;
    Buffer<uint32_t> sums(count);
    const auto is_first = [&](size_t t, uint32_t sum) {
        sums[t] = sum;
        size_t slot = sum & mask;
        for (; table[slot] != vacant; slot = (slot + 1) & mask) {
            const uint16_t seen = table[slot];
            if (sums[seen] == sum && std::ranges::is_permutation(corners(t), corners(seen)))
                return false;
        }
        table[slot] = t;
        return true;
    };

    DrawingOrder order{Buffer<DrawingOrder::Turn>(count)};
    std::vector<DrawingOrder::Turn> copies;
    auto next = order.turns.begin();
    for (size_t t = 0; t < count; ++t) {
        const uint32_t a = hashes[indices[3 * t]];
        const uint32_t b = hashes[indices[3 * t + 1]];
        const uint32_t c = hashes[indices[3 * t + 2]];
        // The corner with the least hash leads. It is a toss-up, so it is found with no branch.
        const uint64_t least =
            std::min({4 * uint64_t{a}, 4 * uint64_t{b} + 1, 4 * uint64_t{c} + 2});
        const DrawingOrder::Turn turn{uint16_t(t), uint16_t(least & 3)};
        if (!opaque || is_first(t, a + b + c))
            *next++ = turn;
        else
            copies.push_back(turn);
    }
    std::ranges::copy(copies, next);
    order.copies = copies.size();
    return order;
}

}  // namespace triscope::render
