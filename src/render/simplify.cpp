#include "render/simplify.h"

#include <bit>

#include "render/sorting.h"

namespace triscope::render {
namespace {

/// Numbers distinct triples in the order they are first seen.
class TripleNumbers {
public:
    explicit TripleNumbers(size_t expected) : slots_(std::bit_ceil(2 * expected + 64), no_id) {
        triples_.reserve(expected);
    }

    /// The triple's number, and whether it is new.
    std::pair<uint32_t, bool> find(const glm::uvec3& triple) {
        if (2 * triples_.size() >= slots_.size()) {
            slots_.assign(4 * slots_.size(), no_id);
            for (size_t i = 0; i < triples_.size(); ++i) slot(triples_[i]) = i;
        }
        uint32_t& number = slot(triple);
        if (number != no_id) return {number, false};
        number = triples_.size();
        triples_.push_back(triple);
        return {number, true};
    }

    const glm::uvec3& operator[](size_t number) const { return triples_[number]; }

private:
    uint32_t& slot(const glm::uvec3& triple) {
        constexpr uint64_t golden = 0x9e3779b97f4a7c15;
        for (size_t at = ((triple.x * golden + triple.y) * golden + triple.z) * golden >> 32;;
             ++at) {
            uint32_t& number = slots_[at & (slots_.size() - 1)];
            if (number == no_id || triples_[number] == triple) return number;
        }
    }

    Buffer<uint32_t> slots_;
    Buffer<glm::uvec3> triples_;
};

/// The vertices that lie in each cell of a grid.
struct Clusters {
    TripleNumbers cells{0};
    Buffer<dvec4> sums;  ///< Of their positions in the grid, and then their number.

    uint32_t of(const glm::uvec3& cell) {
        const auto [cluster, fresh] = cells.find(cell);
        if (fresh) sums.emplace_back(0);
        return cluster;
    }
};

/// Returns each vertex's cluster, or `no_id` if it is not finite, and fills in the clusters' means.
Buffer<uint32_t> cluster_vertices(const Numbers<3>& positions, const Box& bounds, double cell,
                                  Buffer<dvec3>& means) {
    // Each block of vertices is clustered by itself, and then the blocks' clusters are merged.
    constexpr size_t block = 1 << 17;
    Buffer<uint32_t> clusters(positions.size());
    std::vector<Clusters> parts(block_count(positions.size(), block));
    parallel_for(positions.size(), block, [&](size_t begin, size_t end) {
        Clusters& part = parts[begin / block];
        const double per_unit = 1 / cell;
        glm::uvec3 last_cell(no_id);
        uint32_t cluster = no_id;
        for (size_t v = begin; v < end; ++v) {
            const dvec3 point = (positions[v] - bounds.min) * per_unit;
            clusters[v] = no_id;
            if (!(max_norm(point) < 0x1p31 && is_finite(point))) continue;
            const glm::uvec3 here = glm::ivec3(point);
            if (here != last_cell) cluster = part.of(last_cell = here);
            part.sums[cluster] += dvec4(point, 1);
            clusters[v] = cluster;
        }
    });

    size_t most = 0;
    for (const Clusters& part : parts) most += part.sums.size();
    Clusters all{TripleNumbers(most)};
    std::vector<std::vector<uint32_t>> merged(parts.size());
    for (size_t p = 0; p < parts.size(); ++p) {
        const Clusters part = std::move(parts[p]);
        for (size_t i = 0; i < part.sums.size(); ++i) {
            merged[p].push_back(all.of(part.cells[i]));
            all.sums[merged[p].back()] += part.sums[i];
        }
    }
    parallel_for(positions.size(), block, [&](size_t begin, size_t end) {
        const std::vector<uint32_t>& numbers = merged[begin / block];
        for (size_t v = begin; v < end; ++v)
            if (clusters[v] != no_id) clusters[v] = numbers[clusters[v]];
    });
    means.reserve(all.sums.size());
    for (const dvec4& sum : all.sums) means.push_back(bounds.min + dvec3(sum) / sum.w * cell);
    return clusters;
}

}  // namespace

Simplified simplified(const Surface& surface, const Box& bounds, double cell, Progress& progress) {
    Simplified result;
    const Buffer<uint32_t> clusters =
        cluster_vertices(*surface.triangles.positions, bounds, cell, result.positions.doubles);
    progress.throw_if_cancelled();
    const auto corners = [clusters = std::span(clusters),
                          vertex_ids = surface.triangles.vertex_ids](size_t triangle) {
        const uint32_t* ids = &vertex_ids[3 * triangle];
        if (std::max({ids[0], ids[1], ids[2]}) >= clusters.size()) return glm::uvec3(no_id);
        return glm::uvec3(clusters[ids[0]], clusters[ids[1]], clusters[ids[2]]);
    };
    const auto has_three_corners = [corners](size_t triangle) {
        const glm::uvec3 ids = corners(triangle);
        return std::min({ids.x ^ ids.y, ids.y ^ ids.z, ids.z ^ ids.x, ~ids.x, ~ids.y, ~ids.z}) != 0;
    };

    const Buffer<uint32_t> open = numbers_where(surface.triangles.size(), has_three_corners);
    TripleNumbers kept(open.size());
    result.vertex_ids.reserve(3 * open.size());
    result.sources.reserve(open.size());
    for (const uint32_t t : open) {
        // The two sides of a collapsed wall are different triangles; rotations of one are not.
        const glm::uvec3 ids = corners(t);
        glm::uvec3 key = ids;
        while (key.x > key.y || key.x > key.z) key = {key.y, key.z, key.x};
        if (!kept.find(key).second) continue;
        for (int k = 0; k < 3; ++k) result.vertex_ids.push_back(ids[k]);
        result.sources.push_back(surface.source(t));
    }
    return result;
}

double typical_side(const TriangleList& triangles) {
    std::vector<double> sides;
    for (size_t t = 0; t < triangles.size(); t += triangles.size() / 255 + 1) {
        const auto v = triangles.valid(t);
        if (!v) continue;
        std::array lengths{magnitude((*v)[0] - (*v)[1]), magnitude((*v)[1] - (*v)[2]),
                           magnitude((*v)[2] - (*v)[0])};
        std::ranges::sort(lengths);
        if (lengths[0] > 0) sides.push_back(lengths[0]);
    }
    std::ranges::sort(sides);
    return sides.empty() ? 0 : sides[sides.size() / 2];
}

}  // namespace triscope::render
