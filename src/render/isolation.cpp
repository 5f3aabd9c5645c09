#include "render/isolation.h"

namespace triscope::render {

std::span<const uint64_t> Isolation::within(uint32_t instance) const {
    return {std::ranges::lower_bound(*isolated_, scene_.triangles_before[instance]),
            std::ranges::lower_bound(*isolated_, scene_.triangles_before[instance + 1])};
}

const std::vector<uint16_t>& Isolation::triangles(uint32_t instance, const Chunk& chunk) {
    const auto [entry, fresh] = triangles_.try_emplace({instance, &chunk});
    std::vector<uint16_t>& found = entry->second;
    if (!fresh) return found;

    std::vector<bool>& mask = masks_[instance];
    if (mask.empty()) {
        mask.resize(scene_.mesh_of(instance).triangle_count());
        for (const uint64_t t : within(instance))
            mask[t - scene_.triangles_before[instance]] = true;
    }
    for (uint32_t i = 0; i < chunk.count; ++i)
        if (mask[chunk.triangles[i]]) found.push_back(i);
    return found;
}

}  // namespace triscope::render
