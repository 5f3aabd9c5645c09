#pragma once

#include "check/topology.h"

namespace triscope {

/// Faces joined across two-face edges whose windings agree.
struct Region {
    uint32_t first_face = 0;
    uint32_t face_count = 0;
    uint32_t component = 0;  ///< Faces joined across any edge; numbered by first face.
    /// The first region of those joined to it across conflicts. Together they are a part.
    uint32_t part = 0;
    bool flipped = false;  ///< Whether it is on the side of its part that has fewer faces.
};

/// How the usable faces of a mesh fall into regions, parts and components.
struct Parts {
    explicit Parts(const Topology& topology);

    Buffer<uint32_t> face_regions;  ///< `no_id` for an unusable face.
    std::vector<Region> regions;
    uint32_t component_count = 0;
    bool orientable = true;  ///< False if no choice of flips ends all conflicts.
    /// By part: whether both sides have as many faces, and whether it cannot be oriented.
    std::vector<bool> tied, twisted;

    const Region& region_of(uint32_t face) const { return regions[face_regions[face]]; }
};

}  // namespace triscope
