#pragma once

#include <functional>
#include <mutex>

#include "check/tally.h"

namespace triscope {

/// Two triangles that meet, and their faces. The lower comes first.
struct Crossing {
    std::array<uint32_t, 2> faces, triangles;

    auto operator<=>(const Crossing&) const = default;
};

/// Counts the pairs of faces that cross, and keeps no more of them than will be listed.
class Crossings {
public:
    explicit Crossings(const Tally& tally) : tally_(tally), crossed_(tally.mesh.face_count()) {}

    /// Empties `found`. Threads may call this at the same time.
    void take(std::vector<Crossing>& found);

    /// Adds them all to the tally. `locate` gives a point where two triangles meet.
    void report(const std::function<dvec3(uint32_t, uint32_t)>& locate);

private:
    const Tally& tally_;
    std::mutex mutex_;
    std::vector<bool> crossed_;  ///< By face.
    std::vector<Crossing> lowest_;
    /// All are kept, because their faces may meet again through other triangles.
    std::vector<Crossing> of_polygons_;
    uint64_t count_ = 0;
};

}  // namespace triscope
