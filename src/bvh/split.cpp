// The binned surface area heuristic of Wald, "On fast Construction of SAH-based Bounding Volume
// Hierarchies" (2007), judged on a sample of the items. Only the partition reads them all.

#include "bvh/split.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace triscope {
namespace {

constexpr size_t most_samples = 512;

/// Past this depth parts are simply halved, which ends any build within 28 more splits.
constexpr int heuristic_depth_limit = 48;

/// Boxes of evenly spread items, or of all if they are few.
struct Sample {
    explicit Sample(std::span<const Item> items)
        : count(std::min({items.size(), 24 + items.size() / 32, most_samples})) {
        const uint64_t step = (uint64_t{items.size()} << 32) / count;
        uint32_t scatter = 0;  // Keeps the sample from falling in step with the rows of a grid.
        for (size_t i = 0; i < count; ++i, scatter += 0x9e3779b9) {
            const LocalBox box = items[(i * step + scatter * ((step >> 32) - 1)) >> 32].box();
            boxes[i] = box;
            bounds.extend(box);
            keys.extend({box.key(), box.key()});
        }
    }

    size_t count;
    LocalBox bounds;
    LocalBox keys;
    union {  // Leaves the array uninitialised.
        LocalBox boxes[most_samples];
    };
};

/// Equal slices of the keys' range along each axis.
struct Bins {
    Float4 start, scale;

    Bins(const LocalBox& keys, int count) : start(keys.min) {
        const Float4 size = keys.max - keys.min;
        scale = size > 1e-30F ? (count * 0.9999F) / max4(size, Float4{} + 1e-30F) : Float4{};
    }

    Float4 place(const LocalBox& box) const { return (box.key() - start) * scale; }
};

/// Items whose place on `axis` is below `bin` go first.
struct Plane {
    int axis = -1;  ///< Negative if the keys coincide.
    int bin = 0;
    float first_area = 0, second_area = 0;
};

/// Half the surface of three boxes, a lane each.
Float4 half_areas(const std::array<LocalBox, 3>& boxes) {
    const Float4 a = boxes[0].max - boxes[0].min;
    const Float4 b = boxes[1].max - boxes[1].min;
    const Float4 c = boxes[2].max - boxes[2].min;
    const Float4 xy = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const Float4 x = __builtin_shufflevector(xy, c, 0, 1, 4, 4);
    const Float4 y = __builtin_shufflevector(xy, c, 2, 3, 5, 5);
    const Float4 z =
        __builtin_shufflevector(__builtin_shufflevector(a, b, 2, 6, 3, 7), c, 0, 1, 6, 6);
    return x * y + (x + y) * z;
}

/// The plane of least area × items, summed over its two sides. The lanes are the three axes.
template <int BinCount>
Plane cheapest_plane(const Sample& sample, const Bins& bins) {
    std::array<std::array<LocalBox, 3>, BinCount> boxes;
    std::array<std::array<int32_t, 4>, BinCount> counts{};
    std::array<Int4, most_samples> places;
    for (size_t i = 0; i < sample.count; ++i)
        places[i] = __builtin_convertvector(bins.place(sample.boxes[i]), Int4);
    for (size_t i = 0; i < sample.count; ++i) {
        const LocalBox box = sample.boxes[i];
        const std::array<int, 3> bin = {places[i][0], places[i][1], places[i][2]};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            boxes[bin[axis]][axis].extend(box);
            ++counts[bin[axis]][axis];
        }
    }

    struct Sweep {
        std::array<LocalBox, 3> boxes;
        Int4 count = {};
    };
    const auto take = [&](Sweep& sweep, int bin, Float4& area) {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) sweep.boxes[axis].extend(boxes[bin][axis]);
        sweep.count += std::bit_cast<Int4>(counts[bin]);
        area = half_areas(sweep.boxes);
        return area * __builtin_convertvector(sweep.count, Float4);
    };

    std::array<Float4, BinCount> first_areas, second_areas, second_costs;
    Sweep second;
    for (int bin = BinCount - 1; bin > 0; --bin)
        second_costs[bin] = take(second, bin, second_areas[bin]);

    Sweep first;
    Float4 best_cost = Float4{} + std::numeric_limits<float>::max();
    Int4 best_bin = {};
    for (int bin = 1; bin < BinCount; ++bin) {
        const Float4 cost = take(first, bin - 1, first_areas[bin]) + second_costs[bin];
        best_bin = cost < best_cost ? Int4{} + bin : best_bin;
        best_cost = min4(cost, best_cost);
    }

    // The first and last bins of an axis with any extent both hold an item.
    best_cost = bins.scale > 0 ? best_cost : Float4{} + std::numeric_limits<float>::max();
    int axis = best_cost[1] < best_cost[0] ? 1 : 0;
    axis = best_cost[2] < best_cost[axis] ? 2 : axis;
    if (bins.scale[axis] == 0) return {};
    const int bin = best_bin[axis];
    return {axis, bin, first_areas[bin][axis], second_areas[bin][axis]};
}

/// Moves the items that pass `goes_first` to the front and counts them, asking once an item. As in
/// Edelkamp and Weiß, "BlockQuicksort" (2016), no branch depends on an answer.
template <class Test>
size_t partition(std::span<Item> items, Test&& goes_first) {
    constexpr size_t block = 64;
    uint64_t low_strays = 0, high_strays = 0;  // A bit for each item on the wrong side.
    Item* low = items.data();                  // What lies between these two has not been asked.
    Item* high = low + items.size();
    Item* low_block = low;
    Item* high_block = high;
    while (low < high) {
        // Bit 0 is a block's item nearest the middle.
        if (low_strays == 0) {
            const size_t left = high - low;
            const Item* end = low + std::min(block, high_strays == 0 ? (left + 1) / 2 : left);
            for (; low < end; ++low) low_strays = 2 * low_strays + !goes_first(*low);
            low_block = low - 1;
        }
        if (high_strays == 0) {
            const Item* end = high - std::min<size_t>(block, high - low);
            while (high > end) high_strays = 2 * high_strays + goes_first(*--high);
            high_block = high;
        }
        for (; low_strays != 0 && high_strays != 0;
             low_strays &= low_strays - 1, high_strays &= high_strays - 1)
            std::swap(*(low_block - std::countr_zero(low_strays)),
                      high_block[std::countr_zero(high_strays)]);
    }
    // Strays are left on one side at most. The innermost go first, to the boundary.
    for (; low_strays != 0; low_strays &= low_strays - 1)
        std::swap(*(low_block - std::countr_zero(low_strays)), *--low);
    for (; high_strays != 0; high_strays &= high_strays - 1)
        std::swap(high_block[std::countr_zero(high_strays)], *low++);
    return low - items.data();
}

Part divide(Part& part, size_t first_count, float first_area, float second_area) {
    const Part second{part.items.subspan(first_count), second_area, part.depth + 1, part.unusual};
    part = {part.items.first(first_count), first_area, part.depth + 1, part.unusual};
    return second;
}

/// The halves claim less area than the whole, so that a node splits them all in turn.
Part halve(Part& part) {
    const float area = part.area > 0 ? part.area / 2 : 1;
    return divide(part, part.items.size() / 2, area, area);
}

}  // namespace

Part split(Part& part) {
    if (part.depth >= heuristic_depth_limit) return halve(part);
    const Sample sample(part.items);
    const bool few = sample.count <= 64;
    const Bins bins(sample.keys, few ? 8 : 16);
    const Plane plane = few ? cheapest_plane<8>(sample, bins) : cheapest_plane<16>(sample, bins);

    LocalBox bounds;
    const auto partition_along = [&]<int Axis> {
        const float limit = bins.start[Axis] + plane.bin / bins.scale[Axis];
        return partition(part.items, [&bounds, limit](const Item& item) {
            const LocalBox box = item.box();
            bounds.extend(box);
            return box.key()[Axis] < limit;
        });
    };
    const size_t first_count = plane.axis == 2   ? partition_along.operator()<2>()
                               : plane.axis == 1 ? partition_along.operator()<1>()
                                                 : partition_along.operator()<0>();

    // A few items far larger than the sample, or far from it, would swell every box above them.
    const Float4 size = sample.bounds.max - sample.bounds.min;
    const float margin = std::max({size[0], size[1], size[2]});
    const LocalBox usual{sample.bounds.min - margin, sample.bounds.max + margin};
    if (!usual.contains(bounds)) {
        const auto is_usual = [&](const Item& item) { return usual.contains(item.box()); };
        Part rest = divide(part, partition(part.items, is_usual), sample.bounds.half_area(),
                           bounds.half_area());
        rest.unusual = true;
        return rest;
    }
    if (plane.axis < 0 || first_count == 0 || first_count == part.items.size()) return halve(part);
    return divide(part, first_count, plane.first_area, plane.second_area);
}

}  // namespace triscope
