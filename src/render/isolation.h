#pragma once

#include <map>

#include "render/chunk.h"
#include "scene/scene.h"

namespace triscope::render {

/// Which of each chunk's triangles are among `Visibility::isolated`, worked out when first asked.
class Isolation {
public:
    Isolation(const Scene& scene, std::shared_ptr<const std::vector<uint64_t>> isolated)
        : scene_(scene), isolated_(std::move(isolated)) {}

    bool touches(uint32_t instance) const { return !within(instance).empty(); }
    /// Their places in the chunk.
    const std::vector<uint16_t>& triangles(uint32_t instance, const Chunk& chunk);

private:
    std::span<const uint64_t> within(uint32_t instance) const;

    const Scene& scene_;
    std::shared_ptr<const std::vector<uint64_t>> isolated_;
    std::map<uint32_t, std::vector<bool>> masks_;
    std::map<std::pair<uint32_t, const Chunk*>, std::vector<uint16_t>> triangles_;
};

}  // namespace triscope::render
