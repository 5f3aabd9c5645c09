#include "render/isolation.h"

namespace triscope::render {

std::span<const uint64_t> Isolation::within(uint32_t instance) const {
    return {std::ranges::lower_bound(*isolated_, scene_.triangles_before[instance]),
            std::ranges::lower_bound(*isolated_, scene_.triangles_before[instance + 1])};
}

const Isolation::Ranges& Isolation::ranges(uint32_t instance, const Chunk& chunk) {
    const auto [entry, fresh] = ranges_.try_emplace({instance, &chunk});
    Ranges& found = entry->second;
    if (!fresh) return found;

    std::vector<bool>& mask = masks_[instance];
    if (mask.empty()) {
        mask.resize(scene_.mesh_of(instance).triangle_count());
        for (const uint64_t t : within(instance))
            mask[t - scene_.triangles_before[instance]] = true;
    }
    for (size_t i = 0; i < chunk.triangles.size(); ++i) {
        if (!mask[chunk.triangles[i]]) continue;
        if (i == 0 || !mask[chunk.triangles[i - 1]]) {
            found.firsts.push_back(3 * i);
            found.counts.push_back(0);
        }
        found.counts.back() += 3;
        ++found.triangles;
    }
    return found;
}

}  // namespace triscope::render
