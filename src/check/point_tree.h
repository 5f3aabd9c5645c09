#pragma once

#include <vector>

#include "base/progress.h"
#include "check/disjoint_sets.h"
#include "geometry/triangle.h"

namespace triscope {

/// A k-d tree over finite points. It works in doubles, because the gaps it looks for are often too
/// small for the floats of the BVH.
class PointTree {
public:
    explicit PointTree(std::span<const dvec3> points);

    /// The point nearest to point `index`, which is at `position`, if one is within `radius`; else
    /// `no_id`.
    uint32_t nearest_other(uint32_t index, const dvec3& position, double radius) const;

    /// The sets that chains of steps no longer than `distance` connect.
    DisjointSets clusters(double distance, const Progress& progress) const;

private:
    struct Item {
        dvec3 position;
        uint32_t index;
    };
    /// A node and its run of items. Node n has the children 2n and 2n + 1.
    struct Range {
        size_t node, begin, end;

        size_t size() const { return end - begin; }
        bool is_leaf() const { return size() <= 8; }
        Range low() const { return {2 * node, begin, (begin + end) / 2}; }
        Range high() const { return {2 * node + 1, (begin + end) / 2, end}; }
    };
    struct Search;
    struct Clustering;

    Range root() const { return {1, 0, items_.size()}; }
    void build(Range range);

    std::vector<Item> items_;
    std::vector<Box> boxes_;
};

}  // namespace triscope
