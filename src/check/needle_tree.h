#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "check/oriented_box.h"
#include "geometry/triangle.h"

namespace triscope {

/// A tree for the triangles that defeat axis-aligned boxes, whose boxes overlap in a quadratic
/// number of pairs: long thin ones, and crowds around one vertex or edge. Its boxes are oriented,
/// and it keeps each crowd together so that what the crowd shares can be left out of the test.
class NeedleTree {
public:
    struct Needle {
        uint32_t triangle = 0;
        uint32_t hub = no_id;    ///< Its most crowded vertex, if one is crowded.
        uint32_t spine = no_id;  ///< The other end of a crowded edge at the hub.
        dvec3 key{0};            ///< For sorting.

        uint64_t crowd() const {
            return hub == no_id ? triangle : (uint64_t{hub} + 1) << 32 | spine;
        }
    };
    using Visit = std::function<void(uint32_t, uint32_t)>;

    /// `triangles` must outlive the tree. The needles' spines and keys are worked out here.
    NeedleTree(const TriangleList& triangles, std::vector<Needle> needles);

    bool empty() const { return needles_.empty(); }
    size_t task_count() const { return leaves_.size() + books_.size(); }

    /// Over all tasks, this visits once each pair of needles that may meet beyond a shared corner
    /// or edge. Threads may take different tasks.
    void for_each_pair(size_t task, const Visit& visit) const;

    /// Visits each needle that may reach into `box`.
    void for_each_near(const Box& box, const std::function<void(uint32_t)>& visit) const;

private:
    struct Node {
        std::span<Needle> needles;
        uint32_t hub = no_id, spine = no_id;  ///< If all the needles have the same.
        Box box;
        OrientedBox hull;
        OrientedBox rim;  ///< Around the edges that face the hub.
        std::array<std::unique_ptr<Node>, 2> children;
    };

    void find_spines();
    std::unique_ptr<Node> build(std::span<Needle> needles, bool in_crowd) const;
    void fit(Node& node) const;
    void list_leaves(const Node& node);
    void pair_with(const Node& leaf, const Node& node, const Visit& visit) const;
    void pair_pages(std::span<const Needle> book, const Visit& visit) const;

    TriangleList triangles_;
    std::vector<Needle> needles_;
    std::unique_ptr<Node> root_;
    std::vector<const Node*> leaves_;
    std::vector<std::span<const Needle>> books_;  ///< Each is all the needles of one hub and spine.
};

/// A vertex or an edge with more triangles than this is crowded.
constexpr uint32_t crowd_size = 48;

}  // namespace triscope
