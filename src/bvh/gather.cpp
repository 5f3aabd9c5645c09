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
    // Floats near zero stay where they are, so that the leaves hold them exactly.
    const double size = max_norm(bounds.size());
    for (int axis = 0; axis < 3; ++axis)
        if (size == infinity || (!positions.floats.empty() && std::abs(origin[axis]) <= 4 * size))
            origin[axis] = 0;
    int exponent = 0;
    std::frexp(std::max(max_norm(bounds.min - origin), max_norm(bounds.max - origin)), &exponent);
    return {origin, std::ldexp(1.0, std::min(-exponent, 1000))};
}

struct Tally {
    bool all_valid = true;
    bool lossless = true;
};

/// Fills the items from `begin` to `end`, giving invalid triangles the id `no_id`.
template <class Scalar>
Tally convert(std::span<const glm::vec<3, Scalar>> positions, std::span<const uint32_t> vertex_ids,
              const LocalFrame frame, size_t begin, size_t end, Item* items) {
    Tally tally;
    const double unscale = 1 / frame.scale;
    for (size_t i = begin; i < end; ++i) {
        bool valid = true;
        for (int k = 0; k < 3; ++k) {
            const uint32_t id = vertex_ids[3 * i + k];
            valid &= id < positions.size();
            const dvec3 point = positions[valid ? id : 0];
            const glm::vec3 local = (point - frame.origin) * frame.scale;
            std::memcpy(&items[i].values[3 * k], &local, sizeof local);
            valid &= std::isfinite(local.x + local.y + local.z);
            if (tally.lossless && valid)
                tally.lossless = dvec3(local) * unscale + frame.origin == point;
        }
        items[i].values[9] = glm::uintBitsToFloat(valid ? i : no_id);
        tally.all_valid &= valid;
    }
    return tally;
}

}  // namespace

std::span<Item> gather_items(const TriangleList& triangles, Tree& tree) {
    const size_t count = triangles.size();
    if (count > bvh_item_limit)
        fail("a mesh of {} is past the limit of {}", counted(count, "triangle"),
             with_commas(bvh_item_limit));
    if (count == 0) return {};
    const Numbers<3>& positions = *triangles.positions;
    const Box bounds = finite_bounds(positions);
    if (bounds.empty()) return {};
    tree.frame = frame_for(positions, bounds);

    // A leaf's last row is loaded a full vector at a time, so the last leaf needs room after it.
    tree.leaves.resize(count * Tree::item_floats + bvh_width);
    std::fill_n(tree.leaves.end() - bvh_width, bvh_width, 0.0F);
    std::span items(reinterpret_cast<Item*>(tree.leaves.data()), count);

    std::atomic<bool> all_valid = true;
    std::atomic<bool> lossless = true;
    parallel_for(count, 1 << 16, [&](size_t begin, size_t end) {
        const auto ids = triangles.vertex_ids;
        const Tally tally =
            positions.floats.empty()
                ? convert<double>(positions.doubles, ids, tree.frame, begin, end, items.data())
                : convert<float>(positions.floats, ids, tree.frame, begin, end, items.data());
        if (!tally.all_valid) all_valid = false;
        if (!tally.lossless) lossless = false;
    });
    tree.lossless = lossless;

    if (!all_valid) {
        const auto end = std::remove_if(items.begin(), items.end(), [](const Item& item) {
            return glm::floatBitsToUint(item.values[9]) == no_id;
        });
        items = items.first(end - items.begin());
    }
    if (!items.empty()) tree.bounds = bounds;
    return items;
}

}  // namespace triscope
