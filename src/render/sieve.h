#pragma once

#include "bvh/float4.h"
#include "render/instance_record.h"

// Software OpenGL takes as long over a triangle that leaves no mark as over one that shows, and
// most triangles of a dense mesh leave none: they fall between samples, or lie behind others. The
// sieve finds these in a tenth of the time. It allows for all that the driver may round, and keeps
// a triangle when in doubt, so the picture is the same without it.

namespace triscope::render {

/// Serves one pass. Whatever it keeps must be drawn.
class Sieve {
public:
    Sieve(const Frame& frame, const View& view);

    /// The places of those among a chunk's first `count` triangles that may show, valid until the
    /// next call. Nothing if they are too large to be worth sifting, or too near the eye.
    std::optional<std::span<const uint16_t>> sift(const Chunk& chunk, uint32_t count,
                                                  const Packing& packing,
                                                  const InstanceRecord& instance);

private:
    /// How a chunk's vertices come to the grid of samples, which lie at x and y = 1, 2, 3, ...
    /// A point there has x, y, and a depth that runs from 1 at the near plane to 0 far away.
    struct Mapping {
        std::array<Float4, 4> columns;  ///< From an offset to the anchor; divide by the last lane.
        float margin;                   ///< The most that OpenGL's x or y may differ from ours.
        float depth_margin;
    };
    std::optional<Mapping> mapping_for(const Chunk& chunk, const Packing& packing,
                                       const InstanceRecord& instance) const;
    void project(const Chunk& chunk, const InstanceRecord& instance, const Mapping& mapping);
    /// Whether a triangle may show at a sample in its box. If it `hides`, that is noted too.
    bool may_show(const uint16_t* corners, const Mapping& mapping, bool hides);
    /// The samples near a triangle run from one past lanes 0 and 1 to lanes 2 and 3.
    Int4 samples_near(const uint16_t* corners, float margin) const;

    glm::ivec2 size_;
    dmat4 view_to_grid_;
    double snap_;       ///< The step to which OpenGL rounds corners.
    bool whole_faces_;  ///< Whether no triangle is culled or cut.
    /// At each sample, a depth that the picture is sure to reach. Made when first needed.
    Buffer<float> reached_;
    Buffer<Float4> points_;
    Buffer<uint16_t> kept_;
};

}  // namespace triscope::render
