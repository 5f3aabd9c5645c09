#include "check/point_tree.h"

#include <bit>

#include "base/parallel.h"
#include "geometry/axis.h"

namespace triscope {
namespace {

/// The shortest step from one box to the other.
dvec3 step_between(const Box& a, const Box& b) {
    return glm::max(glm::max(a.min - b.max, b.min - a.max), dvec3(0));
}

bool no_longer_than(const dvec3& step, double length) {
    return max_norm(step) <= length && magnitude(step) <= length;
}

}  // namespace

PointTree::PointTree(std::span<const dvec3> points) : boxes_(std::bit_ceil(points.size() / 4 + 2)) {
    items_.reserve(points.size());
    for (uint32_t i = 0; i < points.size(); ++i) items_.push_back({points[i], i});
    build(root());
}

void PointTree::build(Range range) {
    Box box;
    for (size_t i = range.begin; i < range.end; ++i) box.extend(items_[i].position);
    boxes_[range.node] = box;
    if (range.is_leaf()) return;
    const int axis = longest_axis(box.size());
    Item* const items = items_.data();
    std::nth_element(
        items + range.begin, items + range.low().end, items + range.end,
        [axis](const Item& a, const Item& b) { return a.position[axis] < b.position[axis]; });
    if (range.size() > 20'000) {
        parallel_for(2, 1, [&](size_t half, size_t) { build(half ? range.high() : range.low()); });
    } else {
        build(range.low());
        build(range.high());
    }
}

struct PointTree::Search {
    const PointTree& tree;
    Item from;
    double radius;
    uint32_t found = no_id;

    dvec3 step_to(Range range) const {
        return step_between(tree.boxes_[range.node], {from.position, from.position});
    }

    void visit(Range range) {
        if ((found != no_id && radius == 0) || max_norm(step_to(range)) > radius) return;
        if (!range.is_leaf()) {
            const bool low_first =
                max_norm(step_to(range.low())) <= max_norm(step_to(range.high()));
            visit(low_first ? range.low() : range.high());
            visit(low_first ? range.high() : range.low());
            return;
        }
        for (size_t i = range.begin; i < range.end; ++i) {
            const Item& item = tree.items_[i];
            const dvec3 step = item.position - from.position;
            if (item.index == from.index || !no_longer_than(step, radius)) continue;
            radius = magnitude(step);
            found = item.index;
        }
    }
};

uint32_t PointTree::nearest_other(uint32_t index, const dvec3& position, double radius) const {
    Search search{*this, {position, index}, radius};
    search.visit(root());
    return search.found;
}

/// A node no wider than the distance is one cluster, so it is joined to others as a whole. That
/// keeps the work near linear however large the distance.
struct PointTree::Clustering {
    const PointTree& tree;
    double distance;
    const Progress& progress;
    DisjointSets sets;

    bool tight(Range r) const { return no_longer_than(tree.boxes_[r.node].size(), distance); }
    uint32_t first(Range r) const { return tree.items_[r.begin].index; }

    void join_items(Range a, Range b) {
        for (size_t i = a.begin; i < a.end; ++i)
            for (size_t j = std::max(b.begin, i + 1); j < b.end; ++j)
                if (no_longer_than(tree.items_[i].position - tree.items_[j].position, distance))
                    sets.unite(tree.items_[i].index, tree.items_[j].index);
    }

    void join_within(Range r) {
        progress.throw_if_cancelled();
        if (r.is_leaf()) return join_items(r, r);
        if (tight(r)) {
            for (size_t i = r.begin; i < r.end; ++i) sets.unite(first(r), tree.items_[i].index);
            return;
        }
        join_within(r.low());
        join_within(r.high());
        join_between(r.low(), r.high());
    }

    void join_between(Range a, Range b) {
        if (!no_longer_than(step_between(tree.boxes_[a.node], tree.boxes_[b.node]), distance))
            return;
        if (tight(a) && tight(b) && sets.find(first(a)) == sets.find(first(b))) return;
        if (a.is_leaf() && b.is_leaf()) return join_items(a, b);
        if (a.size() >= b.size()) {
            join_between(a.low(), b);
            join_between(a.high(), b);
        } else {
            join_between(a, b.low());
            join_between(a, b.high());
        }
    }
};

DisjointSets PointTree::clusters(double distance, const Progress& progress) const {
    Clustering clustering{*this, distance, progress, DisjointSets(items_.size())};
    clustering.join_within(root());
    return std::move(clustering.sets);
}

}  // namespace triscope
