#pragma once

#include <atomic>
#include <bit>
#include <vector>

#include "check/stars.h"

// Finding equal items with a hash table that all threads fill.

namespace triscope {

/// Folds `value` into `hash`. The result is never zero.
inline uint64_t hash_with(uint64_t hash, uint64_t value) {
    const __uint128_t product = __uint128_t{hash ^ value ^ 0x2545f4914f6cdd1d} * 0x9e3779b97f4a7c15;
    return (static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product)) | 1;
}

/// For each of `count` items the least that equals it, or `no_id` where its hash is zero. The
/// answer does not depend on the order in which threads take them. Each task has its own copy of
/// `hash_of`, which may keep scratch space.
template <class Hash, class Equal>
Buffer<uint32_t> first_equal(size_t count, const Hash& hash_of, const Equal& equal) {
    // A slot holds the least item of its kind so far. The bits that ids leave free hold some of
    // its hash, which spares most calls of `equal`.
    const auto id_bits = static_cast<uint32_t>(std::bit_ceil(uint64_t{count} + 1) - 1);
    Buffer<uint32_t> table(std::min<size_t>(2 * count + 1, no_id));
    parallel_for(table.size(), 16 * check_block, [&](size_t begin, size_t end) {
        std::fill(table.data() + begin, table.data() + end, no_id);
    });
    const auto home = [&](uint64_t hash) { return (hash >> 32) * table.size() >> 32; };

    // Of two equal items that meet, the greater is pointed at the lesser.
    Buffer<uint32_t> firsts(count);
    const auto insert = [&](uint32_t item, uint64_t hash) {
        const uint32_t own = (static_cast<uint32_t>(hash) & ~id_bits) | item;
        for (size_t slot = home(hash);; slot = slot + 1 < table.size() ? slot + 1 : 0) {
            const std::atomic_ref<uint32_t> entry(table[slot]);
            uint32_t held = entry.load(std::memory_order_relaxed);
            if (held == no_id && entry.compare_exchange_strong(held, own)) return;
            if ((held ^ own) > id_bits || !equal(held & id_bits, item)) continue;
            while (own < held && !entry.compare_exchange_weak(held, own)) continue;
            firsts[std::max(own, held) & id_bits] = std::min(own, held) & id_bits;
            return;
        }
    };
    parallel_for(count, check_block, [&](size_t begin, size_t end) {
        std::vector<uint64_t> hashes(end - begin);
        Hash own_hash = hash_of;
        for (size_t i = begin; i < end; ++i) hashes[i - begin] = own_hash(i);
        for (size_t i = begin; i < end; ++i) {
            if (i + 16 < end) __builtin_prefetch(&table[home(hashes[i + 16 - begin])]);
            firsts[i] = hashes[i - begin] == 0 ? no_id : i;
            if (firsts[i] != no_id) insert(i, hashes[i - begin]);
        }
    });
    for (uint32_t& first : firsts)
        if (first != no_id) first = firsts[first];
    return firsts;
}

}  // namespace triscope
