#include "bvh/gather.h"

#include <atomic>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "geometry/point_bounds.h"

namespace triscope {
namespace {

static_assert(sizeof(Item) == Tree::item_floats * sizeof(float));

/// A point where the vertices are dense, which is where floats should be finest.
dvec3 median_point(const Numbers<3>& positions) {
    std::vector<dvec3> sample;
    for (size_t i = 0; i < positions.size(); i += positions.size() / 64 + 1)
        if (is_finite(positions[i])) sample.push_back(positions[i]);
    dvec3 median(0);
    for (int axis = 0; axis < 3 && !sample.empty(); ++axis) {
        const auto middle = sample.begin() + sample.size() / 2;
        std::nth_element(sample.begin(), middle, sample.end(),
                         [axis](const dvec3& a, const dvec3& b) { return a[axis] < b[axis]; });
        median[axis] = (*middle)[axis];
    }
    return median;
}

LocalFrame frame_for(const Numbers<3>& positions, const Box& bounds) {
    dvec3 origin = median_point(positions);
    // Floats near zero stay where they are, and those far from it are within a factor of two of
    // the origin, so either way subtracting it is exact.
    const double size = max_norm(bounds.size());
    for (int axis = 0; axis < 3; ++axis)
        if (size == infinity || (!positions.floats.empty() && std::abs(origin[axis]) <= 4 * size))
            origin[axis] = 0;
    int exponent = 0;
    std::frexp(std::max(max_norm(bounds.min - origin), max_norm(bounds.max - origin)), &exponent);
    return {origin, std::ldexp(1.0, std::min(-exponent, 1000))};
}

/// Whether taking floats to the frame rounds none of them.
bool is_lossless(const Numbers<3>& positions, const LocalFrame& frame) {
    if (positions.floats.empty() || frame.scale > 0x1p100) return false;
    if (frame.scale >= 1) return true;
    std::atomic<bool> underflows = false;
    const auto least = static_cast<float>(0x1p-126 / frame.scale);
    parallel_for(positions.size(), 1 << 16, [&](size_t begin, size_t end) {
        int tiny = 0;
        for (const float x : std::span(&positions.floats[begin].x, 3 * (end - begin)))
            tiny |= int{x != 0} & int{std::abs(x) < least};
        if (tiny) underflows = true;
    });
    return !underflows;
}

/// Fills the items from `begin` to `end`, giving invalid triangles the id `no_id`. True if there
/// were none.
template <class ToLocal>
bool convert(const TriangleList& triangles, size_t begin, size_t end, Item* items,
             const ToLocal to_local) {
    const size_t vertex_count = triangles.positions->size();
    const uint32_t* ids = triangles.vertex_ids.data();
    bool all_valid = true;
    for (size_t i = begin; i < end; ++i) {
        bool valid = std::max({ids[3 * i], ids[3 * i + 1], ids[3 * i + 2]}) < vertex_count;
        if (valid) {
            Float4 sum = {};
#pragma GCC unroll 3
            for (int k = 0; k < 3; ++k) {
                const Float4 local = to_local(ids[3 * i + k]);
                std::memcpy(&items[i].values[3 * k], &local, sizeof local);
                sum += local;
            }
            valid = std::isfinite(sum[0] + sum[1] + sum[2]);
        }
        items[i].values[9] = glm::uintBitsToFloat(valid ? i : no_id);
        all_valid &= valid;
    }
    return all_valid;
}

bool convert(const TriangleList& triangles, const Tree& tree, size_t begin, size_t end,
             Item* items) {
    const LocalFrame frame = tree.frame;

    if (!tree.lossless)
        return convert(triangles, begin, end, items,
                       [=, &points = *triangles.positions](uint32_t id) {
                           return to_float4(points[id], frame.origin, frame.scale);
                       });
    const Float4 origin = to_float4(frame.origin);
    const auto scale = static_cast<float>(frame.scale);
    return convert(triangles, begin, end, items,
                   [=, points = triangles.positions->floats.data()](uint32_t id) {
                       return (to_float4(points[id]) - origin) * scale;
                   });
}

}  // namespace

std::span<Item> gather_items(const TriangleList& triangles, Tree& tree) {
    const size_t count = triangles.size();
    if (count > bvh_item_limit)
        fail("a mesh of {} is past the limit of {}", counted(count, "triangle"),
             with_commas(bvh_item_limit));
    if (count == 0) return {};
    const Numbers<3>& positions = *triangles.positions;
    const Box bounds = triangles.bounds ? *triangles.bounds : finite_bounds(positions);
    if (bounds.empty()) return {};
    tree.frame = frame_for(positions, bounds);
    tree.lossless = is_lossless(positions, tree.frame);

    // A leaf's last row is loaded a full vector at a time, so the last leaf needs room after it.
    tree.leaves.resize(count * Tree::item_floats + leaf_width);
    std::fill_n(tree.leaves.end() - leaf_width, leaf_width, 0.0F);
    std::span items(reinterpret_cast<Item*>(tree.leaves.data()), count);

    std::atomic<bool> all_valid = true;
    parallel_for(count, 1 << 16, [&](size_t begin, size_t end) {
        if (!convert(triangles, tree, begin, end, items.data())) all_valid = false;
    });

    if (!all_valid) {
        const auto end = std::remove_if(items.begin(), items.end(),
                                        [](const Item& item) { return item.id() == no_id; });
        items = items.first(end - items.begin());
    }
    if (!items.empty()) tree.bounds = bounds;
    return items;
}

}  // namespace triscope
