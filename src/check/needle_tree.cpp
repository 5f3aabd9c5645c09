#include "check/needle_tree.h"

#include "base/parallel.h"
#include "check/facet.h"
#include "geometry/axis.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

using Needle = NeedleTree::Needle;

constexpr size_t needles_in_leaf = 4;

/// Along a triangle's longest edge, across it, and along its normal.
dmat3 axes_of(const Triangle& t) {
    dvec3 longest = t[1] - t[0];
    for (const dvec3& edge : {t[2] - t[1], t[0] - t[2]})
        if (max_norm(edge) > max_norm(longest)) longest = edge;
    const dvec3 along = unit(longest);
    const dvec3 across = unit(glm::cross(unit_normal(t), along));
    return across == dvec3(0) ? dmat3(1) : dmat3(along, across, glm::cross(along, across));
}

/// Reorders needles into two halves, and returns the size of the first. Unless they are all of one
/// crowd, no crowd is cut.
size_t split_needles(std::span<Needle> needles, bool in_crowd) {
    Box keys;
    for (const Needle& needle : needles) keys.extend(needle.key);
    const int axis = longest_axis(keys.size());
    const auto less = [axis](const Needle& a, const Needle& b) {
        return std::pair(a.key[axis], a.crowd()) < std::pair(b.key[axis], b.crowd());
    };
    const size_t half = needles.size() / 2;
    std::nth_element(needles.begin(), needles.begin() + half, needles.end(), less);
    if (in_crowd) return half;

    const Needle pivot = needles[half];
    const auto low = std::partition(needles.begin(), needles.begin() + half,
                                    [&](const Needle& needle) { return less(needle, pivot); });
    const auto high = std::partition(needles.begin() + half, needles.end(),
                                     [&](const Needle& needle) { return !less(pivot, needle); });
    return (low - needles.begin() >= needles.end() - high ? low : high) - needles.begin();
}

/// Calls `visit` with each run of needles that have the same `value`.
template <class Value, class Visit>
void for_each_run(std::span<Needle> needles, const Value& value, const Visit& visit) {
    for (size_t begin = 0, end = 0; begin < needles.size(); begin = end) {
        while (end < needles.size() && value(needles[end]) == value(needles[begin])) ++end;
        visit(needles.subspan(begin, end - begin));
    }
}

}  // namespace

NeedleTree::NeedleTree(const TriangleList& triangles, std::vector<Needle> needles)
    : triangles_(triangles), needles_(std::move(needles)) {
    if (needles_.empty()) return;
    find_spines();
    // Until a crowd has a node to itself, all its needles sort as one.
    for_each_run(needles_, std::mem_fn(&Needle::crowd), [&](std::span<Needle> crowd) {
        Box box;
        for (const Needle& needle : crowd) box.extend(bounds(triangles_[needle.triangle]));
        for (Needle& needle : crowd) needle.key = box.center();
    });
    root_ = build(needles_, false);
    if (root_->spine != no_id) books_.emplace_back(needles_);
    list_leaves(*root_);
}

/// Leaves the needles sorted by crowd.
void NeedleTree::find_spines() {
    const auto by_crowd = [](const Needle& a, const Needle& b) { return a.crowd() < b.crowd(); };
    std::ranges::sort(needles_, by_crowd);
    std::vector<uint32_t> spokes(triangles_.positions->size());
    for_each_run(needles_, std::mem_fn(&Needle::hub), [&](std::span<Needle> fan) {
        const uint32_t hub = fan[0].hub;
        if (hub == no_id) return;
        const auto for_each_spoke = [&](const auto& visit) {
            for (Needle& needle : fan)
                for (const uint32_t v :
                     triangles_.vertex_ids.subspan(3 * size_t{needle.triangle}, 3))
                    if (v != hub) visit(needle, v);
        };
        for_each_spoke([&](Needle&, uint32_t v) { ++spokes[v]; });
        for_each_spoke([&](Needle& needle, uint32_t v) {
            if (spokes[v] > (needle.spine == no_id ? crowd_size : spokes[needle.spine]))
                needle.spine = v;
        });
        for_each_spoke([&](Needle&, uint32_t v) { spokes[v] = 0; });
        std::ranges::sort(fan, by_crowd);
    });
}

std::unique_ptr<NeedleTree::Node> NeedleTree::build(std::span<Needle> needles,
                                                    bool in_crowd) const {
    auto node = std::make_unique<Node>();
    node->needles = needles;
    const Needle first = needles[0];
    const auto like_first = [&](const Needle& needle) { return needle.crowd() == first.crowd(); };
    if (in_crowd || std::ranges::all_of(needles, like_first)) {
        node->hub = first.hub;
        node->spine = first.spine;
    }
    if (!in_crowd && node->hub != no_id) {
        // Within a crowd, needles sort by the way they point.
        const dvec3 hub = (*triangles_.positions)[node->hub];
        for (Needle& needle : needles) {
            const Triangle t = triangles_[needle.triangle];
            needle.key = unit(t[0] - hub) + unit(t[1] - hub) + unit(t[2] - hub);
        }
        in_crowd = true;
    }

    const auto has_spine = [](const Needle& needle) { return needle.spine != no_id; };
    if (needles.size() > needles_in_leaf ||
        (!in_crowd && std::ranges::any_of(needles, has_spine))) {
        const size_t half = split_needles(needles, in_crowd);
        parallel_for(2, needles.size() > 4096 ? 1 : 2, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i)
                node->children[i] =
                    build(i == 0 ? needles.first(half) : needles.subspan(half), in_crowd);
        });
    }
    fit(*node);
    return node;
}

void NeedleTree::fit(Node& node) const {
    const Triangle typical = triangles_[node.needles[node.needles.size() / 2].triangle];
    const dmat3 axes = axes_of(typical);
    Box hull, rim;
    for (const Needle& needle : node.needles) {
        for (const uint32_t v : triangles_.vertex_ids.subspan(3 * size_t{needle.triangle}, 3)) {
            const dvec3 point = (*triangles_.positions)[v];
            node.box.extend(point);
            (v == node.hub ? hull : rim).extend((point - typical[0]) * axes);
        }
    }
    hull.extend(rim);
    // The rim was measured from a point that may be as far away as the hull is long.
    const dvec3 margin(0x1p-40 * max_norm(hull.size()));
    node.hull = OrientedBox::of(hull, axes, typical[0]);
    node.rim = OrientedBox::of({rim.min - margin, rim.max + margin}, axes, typical[0]);
}

void NeedleTree::list_leaves(const Node& node) {
    if (!node.children[0]) leaves_.push_back(&node);
    for (const auto& child : node.children) {
        if (!child) continue;
        if (child->spine != no_id && node.spine == no_id) books_.emplace_back(child->needles);
        list_leaves(*child);
    }
}

void NeedleTree::for_each_pair(size_t task, const Visit& visit) const {
    if (task < leaves_.size())
        pair_with(*leaves_[task], *root_, visit);
    else
        pair_pages(books_[task - leaves_.size()], visit);
}

void NeedleTree::pair_with(const Node& leaf, const Node& node, const Visit& visit) const {
    if (&node.needles.back() < leaf.needles.data() || !leaf.box.overlaps(node.box)) return;
    if (leaf.hub != no_id && leaf.hub == node.hub) {
        if (leaf.spine != no_id && leaf.spine == node.spine) return;
        // Triangles that meet beyond a shared corner do so on the far edge of one of them.
        if (!may_overlap(leaf.rim, node.hull) && !may_overlap(leaf.hull, node.rim)) return;
    } else if (!may_overlap(leaf.hull, node.hull)) {
        return;
    }
    if (node.children[0]) {
        for (const auto& child : node.children) pair_with(leaf, *child, visit);
        return;
    }
    for (const Needle& a : leaf.needles)
        for (const Needle& b : node.needles)
            if (&a < &b) visit(a.triangle, b.triangle);
}

/// Pages of a book overlap only if they lie at the same angle about its spine, so sort them by it.
void NeedleTree::pair_pages(std::span<const Needle> book, const Visit& visit) const {
    const Numbers<3>& positions = *triangles_.positions;
    const dvec3 a = positions[book[0].hub], b = positions[book[0].spine];
    const auto tip_of = [&](const Needle& needle) {
        const uint32_t* ids = &triangles_.vertex_ids[3 * size_t{needle.triangle}];
        return positions[ids[0] ^ ids[1] ^ ids[2] ^ needle.hub ^ needle.spine];
    };
    struct Page {
        uint32_t triangle;
        dvec3 tip;
        bool second_half;  ///< Whether it is half a turn or more from the first page.
    };
    const dvec3 start = tip_of(book[0]);
    const Aspect aspect = aspect_of({a, b, start});
    std::vector<Page> pages;
    for (const Needle& needle : book) {
        const dvec3 tip = tip_of(needle);
        const int side = orient3d(a, b, start, tip);
        const int turn = turn_along(aspect.axis, {a, b, tip});
        pages.push_back({needle.triangle, tip, side == 0 ? turn != aspect.turn : side < 0});
    }
    const auto earlier = [&](const Page& p, const Page& q) {
        return p.second_half != q.second_half ? q.second_half : orient3d(a, b, p.tip, q.tip) > 0;
    };
    std::ranges::sort(pages, earlier);
    for (size_t i = 1, run = 0; i < pages.size(); ++i) {
        if (earlier(pages[run], pages[i])) run = i;
        for (size_t j = run; j < i; ++j) visit(pages[j].triangle, pages[i].triangle);
    }
}

void NeedleTree::for_each_near(const Box& box, const std::function<void(uint32_t)>& visit) const {
    const OrientedBox oriented = OrientedBox::of(box);
    const auto descend = [&](const auto& self, const Node& node) -> void {
        if (!node.box.overlaps(box) || !may_overlap(node.hull, oriented)) return;
        if (node.children[0])
            for (const auto& child : node.children) self(self, *child);
        else
            for (const Needle& needle : node.needles) visit(needle.triangle);
    };
    if (root_) descend(descend, *root_);
}

}  // namespace triscope
