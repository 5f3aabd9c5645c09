// Near the leaves, full SIMD lanes are worth more than the best planes. So items are cut by rank
// along their longest axis, which needs no branch that depends on them.

#include "bvh/leaves.h"

#include <algorithm>
#include <bit>

namespace triscope {
namespace {

constexpr uint32_t most_group_items = node_width * leaf_width;

class LeafMaker {
public:
    explicit LeafMaker(std::span<Item> items) : rows_(reinterpret_cast<float*>(items.data())) {
        for (uint32_t i = 0; i < items.size(); ++i) {
            items_[i] = items[i];
            boxes_[i] = items[i].box();
            order_[i] = i;
        }
    }

    /// Makes `leaves` leaves of the `count` items from `first` in the present order.
    void cut(uint32_t first, uint32_t count, uint32_t leaves, LeafGroup& group) {
        if (leaves == 1) return write_leaf(first, count, group);
        if (leaves < count) sort_along_longest_axis(&order_[first], count);
        const uint32_t first_count = count * (leaves / 2) / leaves;
        cut(first, first_count, leaves / 2, group);
        cut(first + first_count, count - first_count, leaves - leaves / 2, group);
    }

private:
    void sort_along_longest_axis(uint32_t* order, uint32_t count) const {
        LocalBox keys;
        for (uint32_t i = 0; i < count; ++i) {
            const Float4 key = boxes_[order[i]].key();
            keys.extend({key, key});
        }
        const Float4 size = keys.max - keys.min;
        int axis = size[1] > size[0] ? 1 : 0;
        axis = size[2] > size[axis] ? 2 : axis;

        // Eight bits of position above seven that name the item: all differ, and eight fit a
        // vector.
        using Short8 = int16_t __attribute__((vector_size(16)));
        const float scale = 255 / std::max(size[axis], 1e-30F);
        const float start = keys.min[axis];
        std::array<int16_t, most_group_items> codes{};
        for (uint32_t i = 0; i < count; ++i) {
            const LocalBox& box = boxes_[order[i]];
            const auto step = static_cast<int>((box.min[axis] + box.max[axis] - start) * scale);
            codes[i] = static_cast<int16_t>(step << 7 | order[i]);
        }

        // An item's place is the number of smaller codes.
        for (uint32_t base = 0; base < count; base += 32) {
            std::array<Short8, 4> own;
            std::memcpy(&own, &codes[base], sizeof own);
            std::array<Short8, 4> ranks{};
            for (uint32_t i = 0; i < count; ++i) {
#pragma GCC unroll 4
                for (int k = 0; k < 4; ++k) ranks[k] -= own[k] > codes[i];
            }
            const auto places = std::bit_cast<std::array<int16_t, 32>>(ranks);
            for (uint32_t i = base; i < std::min(count, base + 32); ++i)
                order[places[i - base]] = codes[i] & 127;
        }
    }

    void write_leaf(uint32_t first, size_t count, LeafGroup& group) {
        float* rows = rows_ + first * std::size(items_[0].values);
        LocalBox box;
        for (size_t lane = 0; lane < count; ++lane) {
            const uint32_t i = order_[first + lane];
            box.extend(boxes_[i]);
#pragma GCC unroll 10
            for (size_t row = 0; row < std::size(items_[i].values); ++row)
                rows[row * count + lane] = items_[i].values[row];
        }
        group.sizes[group.count] = count;
        group.boxes[group.count++] = box;
    }

    float* rows_;
    std::array<Item, most_group_items> items_;
    std::array<uint32_t, most_group_items> order_;
    union {  // Leaves the array uninitialised.
        LocalBox boxes_[most_group_items];
    };
};

}  // namespace

LeafGroup make_leaves(std::span<Item> items, uint32_t leaf_size) {
    LeafGroup group;
    LeafMaker(items).cut(0, items.size(), (items.size() + leaf_size - 1) / leaf_size, group);
    return group;
}

}  // namespace triscope
