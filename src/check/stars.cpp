#include "check/stars.h"

#include <numeric>

namespace triscope {

/// A counting sort. Afterwards a vertex's corners run from its start up to the next one's.
void Stars::sort_corners(std::span<const uint32_t> vertices, size_t vertex_count) {
    starts_.assign(vertex_count + 2, 0);
    for (const uint32_t vertex : vertices)
        if (vertex != no_id) ++starts_[size_t{vertex} + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    corners_.resize(starts_.back());
    for (uint32_t corner = 0; corner < vertices.size(); ++corner)
        if (vertices[corner] != no_id) corners_[starts_[vertices[corner] + 1]++] = corner;
}

}  // namespace triscope
