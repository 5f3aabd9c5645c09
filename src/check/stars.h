#pragma once

#include <span>

#include "base/parallel.h"
#include "base/progress.h"
#include "geometry/triangle.h"

namespace triscope {

/// Elements that one task of a parallel loop takes.
constexpr size_t check_block = 8192;

/// Steps round the corners of triangles, which come three at a time.
struct TriangleSteps {
    static uint32_t next(uint32_t corner) { return corner + 1 - 3 * uint32_t{corner % 3 == 2}; }
    static uint32_t previous(uint32_t corner) { return corner - 1 + 3 * uint32_t{corner % 3 == 0}; }
};

/// The corners at each vertex. At most vertices of most meshes they make a wheel: three or more
/// faces that go once round, each wound like the next. That rules out most defects there at a
/// glance, so the checks look closely only at the other vertices.
class Stars {
public:
    /// `vertices` has the vertex of each corner, or `no_id` to leave it out. `steps` has the `next`
    /// and `previous` corner of a face.
    template <class Steps>
    Stars(std::span<const uint32_t> vertices, size_t vertex_count, const Steps& steps,
          const Progress& progress)
        : wheels_(vertex_count) {
        sort_corners(vertices, vertex_count);
        parallel_for(vertex_count, check_block, [&](size_t begin, size_t end) {
            progress.throw_if_cancelled();
            for (size_t v = begin; v < end; ++v)
                wheels_[v] =
                    order_as_wheel({corners_.data() + starts_[v], corners_.data() + starts_[v + 1]},
                                   vertices, steps);
        });
    }

    size_t size() const { return wheels_.size(); }
    bool is_wheel(uint32_t vertex) const { return wheels_[vertex] != 0; }

    /// In rising order; but in a wheel each face leaves the vertex along the edge by which the one
    /// before arrives.
    std::span<const uint32_t> operator[](uint32_t vertex) const {
        return {corners_.data() + starts_[vertex], corners_.data() + starts_[size_t{vertex} + 1]};
    }

private:
    /// The search for a wheel is quadratic, so a larger star is not taken for one.
    static constexpr uint32_t largest_wheel = 24;

    void sort_corners(std::span<const uint32_t> vertices, size_t vertex_count);

    /// Returns false, and changes nothing, if the star is no wheel.
    template <class Steps>
    static bool order_as_wheel(std::span<uint32_t> star, std::span<const uint32_t> vertices,
                               const Steps& steps) {
        const uint32_t size = star.size();
        if (size < 3 || size > largest_wheel) return false;
        std::array<uint32_t, largest_wheel> leaves_to, follower, ordered;
        for (uint32_t i = 0; i < size; ++i) leaves_to[i] = vertices[steps.next(star[i])];
        for (uint32_t i = 0; i < size; ++i) {
            const uint32_t arrives_from = vertices[steps.previous(star[i])];
            uint32_t found = size;
            for (uint32_t j = 0; j < size; ++j) found = leaves_to[j] == arrives_from ? j : found;
            if (found == size) return false;
            follower[i] = found;
        }
        // It is a wheel if one round of followers takes in every corner.
        uint32_t reached = 0;
        for (uint32_t i = 0, at = 0; i < size; ++i) {
            ordered[i] = star[at];
            at = follower[at];
            reached |= 1U << at;
        }
        if (reached + 1 != 1U << size) return false;
        for (uint32_t i = 0; i < size; ++i) star[i] = ordered[i];
        return true;
    }

    Buffer<uint32_t> starts_, corners_;
    Buffer<uint8_t> wheels_;
};

}  // namespace triscope
