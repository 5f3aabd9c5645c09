// Many rays at a time: in packets where neighbours stay together, and otherwise as a wavefront.

#include <numeric>
#include <utility>

#include "base/parallel.h"
#include "bvh/search.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bvh/batch_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bvh/packet-inl.h"
#include "bvh/wavefront-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// Casts what it can in packets, and returns the numbers of the other rays.
HWY_NOINLINE HWY_FLATTEN std::vector<uint32_t> cast_packets(const Query& query, const Site& start,
                                                            std::span<const Ray> rays, Hit* hits) {
    std::vector<uint32_t> rest;
    Packet packet(query, start);
    // Each packet in a row that fails doubles the number of rays passed over before the next try.
    size_t pause = packet_size;
    for (size_t next = 0; next < rays.size();) {
        for (size_t i = next + packet_size; i < std::min(next + 2 * packet_size, rays.size()); ++i)
            fetch_ray(rays[i], hits[i]);
        if (next + packet_size <= rays.size() && packet.cast(&rays[next], hits + next)) {
            next += packet_size;
            pause = packet_size;
            continue;
        }
        const size_t count = std::min(pause, rays.size() - next);
        rest.resize(rest.size() + count);
        std::iota(rest.end() - count, rest.end(), next);
        next += count;
        pause *= 2;
    }
    return rest;
}

HWY_FLATTEN void cast_batch(const Query& query, std::span<const Ray> rays, Hit* hits) {
    const std::optional<Site> start = query.instanced() ? query.top() : query.site_of(0);
    if (!start) return void(std::fill_n(hits, rays.size(), Hit()));
    const std::vector<uint32_t> rest = cast_packets(query, *start, rays, hits);
    if (rest.empty()) return;
    if (query.instanced())
        Wavefront<true>(query, *start).cast(rays.data(), hits, rest);
    else
        Wavefront<false>(query, *start).cast(rays.data(), hits, rest);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triscope {

HWY_EXPORT(cast_batch);

void nearest_hits(const World& world, std::span<const Ray> rays, std::span<Hit> hits,
                  const HitFilter& filter) {
    parallel_for(rays.size(), 4096, [&](size_t begin, size_t end) {
        HWY_DYNAMIC_DISPATCH(cast_batch)
        ({world, filter}, rays.subspan(begin, end - begin), &hits[begin]);
    });
}

}  // namespace triscope
#endif
