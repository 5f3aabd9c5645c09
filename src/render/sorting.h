#pragma once

#include <span>
#include <vector>

#include "base/parallel.h"
#include "geometry/triangle.h"

// Choosing and sorting millions of numbers on all threads. Neither result depends on how many
// threads there are.

namespace triscope::render {

/// The numbers below `count` that `keep` accepts, in rising order.
template <class Keep>
Buffer<uint32_t> numbers_where(size_t count, const Keep& keep) {
    constexpr size_t block = 1 << 16;
    std::vector<std::vector<uint32_t>> parts(block_count(count, block));
    parallel_for(count, block, [&](size_t begin, size_t end) {
        Buffer<uint32_t> part(end - begin);
        size_t kept = 0;
        for (size_t i = begin; i < end; ++i) {
            part[kept] = i;
            kept += keep(i) ? 1 : 0;
        }
        parts[begin / block].assign(part.data(), part.data() + kept);
    });
    size_t total = 0;
    for (const auto& part : parts) total += part.size();
    Buffer<uint32_t> numbers(total);
    auto next = numbers.begin();
    for (const auto& part : parts) next = std::copy(part.begin(), part.end(), next);
    return numbers;
}

/// Items in the order of their keys, and within a key in the order they came.
struct Buckets {
    Buffer<uint32_t> items;
    Buffer<uint32_t> starts;  ///< For each key, then the end.

    std::span<const uint32_t> of(size_t key) const {
        return {items.data() + starts[key], items.data() + starts[key + 1]};
    }
};

/// Sorts `item_at(0)` to `item_at(count - 1)` by counting. `key_of(item)` is below `keys`, or is
/// `no_id` to leave the item out.
template <class ItemAt, class KeyOf>
Buckets sorted_into_buckets(size_t count, size_t keys, const ItemAt& item_at, const KeyOf& key_of) {
    // Each stripe of the items has counters of its own.
    const size_t stripe = std::max({count / 8 + 1, 4 * keys, size_t{1} << 16});
    const size_t stripes = block_count(count, stripe);
    Buffer<uint32_t> counters(stripes * keys, 0);
    const auto for_each_item = [&](const auto& visit) {
        parallel_for(count, stripe, [&](size_t begin, size_t end) {
            uint32_t* own = counters.data() + begin / stripe * keys;
            for (size_t i = begin; i < end; ++i) {
                const uint32_t item = item_at(i);
                if (const uint32_t key = key_of(item); key != no_id) visit(item, own[key]++);
            }
        });
    };
    for_each_item([](uint32_t /*item*/, uint32_t /*rank*/) {});

    Buckets buckets{{}, Buffer<uint32_t>(keys + 1)};
    uint32_t total = 0;
    for (size_t key = 0; key < keys; ++key) {
        buckets.starts[key] = total;
        for (size_t s = 0; s < stripes; ++s)
            total += std::exchange(counters[s * keys + key], total);
    }
    buckets.starts[keys] = total;
    buckets.items.resize(total);
    for_each_item([&](uint32_t item, uint32_t rank) { buckets.items[rank] = item; });
    return buckets;
}

}  // namespace triscope::render
