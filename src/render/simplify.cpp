#include "render/simplify.h"

namespace triscope::render {
namespace {

/// Numbers distinct triples in the order they are first seen.
class TripleNumbers {
public:
    /// The triple's number, and whether it is new.
    std::pair<uint32_t, bool> find(const glm::uvec3& triple) {
        if (2 * triples_.size() >= slots_.size()) {
            slots_.assign(std::max<size_t>(64, 4 * slots_.size()), no_id);
            for (size_t i = 0; i < triples_.size(); ++i) slot(triples_[i]) = i;
        }
        uint32_t& number = slot(triple);
        if (number != no_id) return {number, false};
        number = triples_.size();
        triples_.push_back(triple);
        return {number, true};
    }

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

}  // namespace

Simplified simplified(const Surface& surface, const Box& bounds, double cell) {
    const Numbers<3>& positions = *surface.triangles.positions;
    Simplified result;
    Buffer<dvec3>& means = result.positions.doubles;
    Buffer<uint32_t> members;
    Buffer<uint32_t> clusters(positions.size(), no_id);
    TripleNumbers cells;
    for (size_t v = 0; v < positions.size(); ++v) {
        const dvec3 point = positions[v];
        if (!is_finite(point)) continue;
        const auto [cluster, fresh] =
            cells.find(glm::clamp((point - bounds.min) / cell, 0.0, double(no_id)));
        if (fresh) {
            means.push_back(point);
            members.push_back(0);
        }
        means[cluster] += (point - means[cluster]) / double(++members[cluster]);
        clusters[v] = cluster;
    }

    TripleNumbers kept;
    for (size_t t = 0; t < surface.triangles.size(); ++t) {
        glm::uvec3 ids;
        for (int k = 0; k < 3; ++k) {
            const uint32_t vertex = surface.triangles.vertex_ids[3 * t + k];
            ids[k] = vertex < clusters.size() ? clusters[vertex] : no_id;
        }
        if (ids.x == ids.y || ids.y == ids.z || ids.z == ids.x) continue;
        if (std::max({ids.x, ids.y, ids.z}) == no_id) continue;
        // The two sides of a collapsed wall are different triangles; rotations of one are not.
        glm::uvec3 key = ids;
        while (key.x > key.y || key.x > key.z) key = {key.y, key.z, key.x};
        if (!kept.find(key).second) continue;
        result.vertex_ids.insert(result.vertex_ids.end(), {ids.x, ids.y, ids.z});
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
