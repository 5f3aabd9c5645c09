#include "render/mesh_normals.h"

#include "base/pipeline.h"
#include "render/packed_normal.h"
#include "scene/fan.h"

// Listing the fan of every vertex takes several times as long as adding up its blades, and the sums
// alone show that most vertices are smooth. So only the others have their fans listed.

namespace triscope::render {
namespace {

constexpr size_t vertex_block = 1 << 15;

/// What is kept of the blades around a vertex.
struct FanSum {
    glm::vec3 normals;  ///< Each times its angle.
    float angles;
    float least_angle;

    void add(const glm::vec3& normal, float angle) {
        normals += angle * normal;
        angles += angle;
        least_angle = std::min(least_angle, angle);
    }

    /// The mean, if no blade can lean too far from it. With each blade's angle a and lean θ,
    /// Σ a·(1 − cos θ) is `angles` less the length of `normals`, and no term can pass that.
    std::optional<glm::vec3> surely_shared() const {
        if (angles == 0) return glm::vec3(0);
        const float length = glm::length(normals);
        // A fan that passes has under 200 blades, so this covers the rounding of its sums.
        const float most = 1.001f * angles - length;
        if (!(most < least_angle * float(1 - smooth_cosine))) return std::nullopt;
        return normals * (1 / length);
    }
};

}  // namespace

MeshNormals::MeshNormals(const TriangleList& triangles, Progress& progress)
    : by_vertex_(triangles.positions->size()) {
    sum_blades(triangles, progress);
    walk_fans(triangles, progress);
}

void MeshNormals::sum_blades(const TriangleList& triangles, Progress& progress) {
    Buffer<FanSum> sums(by_vertex_.size());
    parallel_for(sums.size(), 4 * vertex_block, [&](size_t begin, size_t end) {
        std::fill(sums.data() + begin, sums.data() + end, FanSum{glm::vec3(0), 0, 4});
    });
    const auto work_out = [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        const size_t count = end - begin;
        Buffer<char> bytes(count * sizeof(Blades));
        find_blades({triangles.positions, triangles.vertex_ids.subspan(3 * begin, 3 * count)},
                    {reinterpret_cast<Blades*>(bytes.data()), count});
        return bytes;
    };
    const uint32_t* next_ids = triangles.vertex_ids.data();
    const auto add_up = [&](const Buffer<char>& bytes) {
        const uint32_t* ids = next_ids;
        for (const auto& [normal, angles] : std::span(reinterpret_cast<const Blades*>(bytes.data()),
                                                      bytes.size() / sizeof(Blades))) {
            if (normal != dvec3(0)) {
                const glm::vec3 rounded = normal;
                sums[ids[0]].add(rounded, angles.x);
                sums[ids[1]].add(rounded, angles.y);
                sums[ids[2]].add(rounded, angles.z);
            }
            ids += 3;
        }
        next_ids = ids;
    };
    parallel_in_order(triangles.size(), 1 << 12, work_out, add_up);
    parallel_for(sums.size(), vertex_block, [&](size_t begin, size_t end) {
        for (size_t vertex = begin; vertex < end; ++vertex) {
            const auto shared = sums[vertex].surely_shared();
            by_vertex_[vertex] = shared ? packed_normal(*shared) : has_fan;
        }
    });
}

void MeshNormals::walk_fans(const TriangleList& triangles, Progress& progress) {
    const std::span<uint32_t> by_vertex = by_vertex_;
    const auto has_its_fan = [by_vertex](size_t vertex) {
        return vertex < by_vertex.size() && by_vertex[vertex] >= has_fan;
    };
    const Buffer<uint32_t> vertices = numbers_where(by_vertex.size(), has_its_fan);
    if (vertices.empty()) return;
    for (size_t fan = 0; fan < vertices.size(); ++fan) by_vertex[vertices[fan]] = has_fan + fan;
    const auto ids = triangles.vertex_ids;
    const Buffer<uint32_t> places =
        numbers_where(ids.size(), [=](size_t place) { return has_its_fan(ids[place]); });
    fans_ = sorted_into_buckets(
        places.size(), vertices.size(), [&](size_t i) { return places[i]; },
        [&](uint32_t place) { return by_vertex[ids[place]] - has_fan; });

    by_corner_.resize(places.size());
    parallel_for(vertices.size(), 1 << 9, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        const uint32_t first = fans_.starts[begin];
        const std::vector<Blade> blades =
            blades_at(triangles, {&fans_.items[first], fans_.starts[end] - first});
        for (size_t key = begin; key < end; ++key) {
            const uint32_t start = fans_.starts[key];
            const auto fan = std::span(blades).subspan(start - first, fans_.of(key).size());
            const auto shared = shared_normal(fan);
            if (shared) by_vertex[vertices[key]] = packed_normal(*shared);
            for (size_t i = 0; i < fan.size() && !shared; ++i)
                by_corner_[start + i] = packed_normal(creased_normal(fan, fan[i].normal));
        }
    });
}

uint32_t MeshNormals::in_fan(uint32_t place, uint32_t fan) const {
    return by_corner_[&*std::ranges::lower_bound(fans_.of(fan), place) - fans_.items.data()];
}

}  // namespace triscope::render
