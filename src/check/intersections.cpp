#include "check/intersections.h"

#include <atomic>

#include "bvh/world.h"
#include "check/crossings.h"
#include "check/facets.h"
#include "check/near_pairs.h"

namespace triscope {
namespace {

template <class Value>
using Lanes = std::array<Value, leaf_width>;

/// The triangles of a leaf, a lane each.
struct LeafLanes {
    uint32_t count;
    BoxLanes<leaf_width> boxes;
    Lanes<uint32_t> ids;
    std::array<Lanes<uint32_t>, 3> places;
};

/// Needles are in a tree of their own, and the other triangles in a BVH.
class CrossingSearch {
public:
    CrossingSearch(const WeldedMesh& welded, const Tally& tally, Progress& progress)
        : welded_(welded),
          progress_(progress),
          facets_(welded),
          tree_(find_tree(tally)),
          needles_(welded.triangles, std::move(facets_.needles)),
          crossings_(tally) {}

    void run() {
        for_each_task(tree_.nodes.size(), [&](size_t node, Found& found) {
            test_group({tree_, NodeRef::inner(node)}, found);
        });
        for_each_task(needles_.task_count(), [&](size_t task, Found& found) {
            needles_.for_each_pair(
                task, [&](uint32_t a, uint32_t b) { test(a, facets_[a], b, facets_[b], found); });
        });
        crossings_.report(
            [&](uint32_t a, uint32_t b) { return meeting_point(facets_[a], facets_[b]); });
    }

private:
    using Found = std::vector<Crossing>;

    const Tree& find_tree(const Tally& tally) {
        if (tally.options.world && facets_.set_apart.empty() && welded_.weld.distance == 0)
            return tally.options.world->trees[tally.mesh_id];
        TriangleList list = welded_.triangles;
        Buffer<uint32_t> ordinary;
        if (!facets_.set_apart.empty()) {
            ordinary.assign(list.vertex_ids.begin(), list.vertex_ids.end());
            for (const size_t triangle : facets_.set_apart) ordinary[3 * triangle] = no_id;
            list.vertex_ids = ordinary;
        }
        return own_tree_ = build_tree(list, progress_);
    }

    void for_each_task(size_t count, const std::function<void(size_t, Found&)>& work) {
        std::atomic<size_t> done = 0;
        parallel_for(count, 64, [&](size_t begin, size_t end) {
            Found found;
            for (size_t task = begin; task < end; ++task) work(task, found);
            crossings_.take(found);
            progress_.report("Finding self-intersections",
                             static_cast<float>(done += end - begin) / count);
        });
    }

    LeafLanes lanes_of(NodeRef leaf) const {
        LeafLanes lanes;
        lanes.count = leaf.count();
        lanes.boxes = item_boxes(tree_, leaf);
        for (uint32_t i = 0; i < leaf_width; ++i) {
            lanes.ids[i] = tree_.item(leaf, std::min(i, lanes.count - 1));
            const std::array<uint32_t, 3> places = welded_.triangle_places(lanes.ids[i]);
            lanes.places[0][i] = places[0];
            lanes.places[1][i] = places[1];
            lanes.places[2][i] = places[2];
        }
        return lanes;
    }

    /// Tests each leaf of a group against itself, the leaves after it, and the needles.
    void test_group(const LeafGroup& group, Found& found) {
        if (group.lanes == 0) return;
        std::array<LeafLanes, node_width> own;
        for_each_lane(group.lanes, [&](int i) {
            own[i] = lanes_of(group.children.refs[i]);
            if (!needles_.empty()) test_against_needles(own[i], found);
        });
        group.for_each_partner(Tree::root(), [&](NodeRef leaf, unsigned lanes) {
            progress_.throw_if_cancelled();
            const LeafLanes other = lanes_of(leaf);
            for_each_lane(lanes, [&](int i) {
                const LaneBox box = lane_box(group.children.boxes, i);
                for_each_lane(touching(other.boxes, other.count, box), [&](int j) {
                    test_lane(own[i], group.children.refs[i] == leaf ? j : own[i].count, other, j,
                              found);
                });
            });
        });
    }

    /// Tests the first `count` triangles of `own` against triangle `j` of `other`.
    void test_lane(const LeafLanes& own, uint32_t count, const LeafLanes& other, int j,
                   Found& found) {
        const auto if_tidy = [&](uint32_t place) {
            return place | (uint32_t{facets_.is_tidy(place)} - 1);  // Else `no_id`.
        };
        const uint32_t a = if_tidy(other.places[0][j]), b = if_tidy(other.places[1][j]),
                       c = if_tidy(other.places[2][j]);
        const auto is_new = [&](uint32_t place) {
            return unsigned{place != a} & (place != b) & (place != c);
        };
        const LaneBox box = lane_box(other.boxes, j);
        const unsigned in_doubt = lanes_where<leaf_width>(count, [&](int i) {
            return touches(own.boxes, i, box) & is_new(own.places[0][i]) &
                   is_new(own.places[1][i]) & is_new(own.places[2][i]);
        });
        if (in_doubt == 0) return;
        const Facet second = facets_[other.ids[j]];
        for_each_lane(in_doubt, [&](int i) {
            test(own.ids[i], facets_[own.ids[i]], other.ids[j], second, found);
        });
    }

    void test_against_needles(const LeafLanes& leaf, Found& found) {
        progress_.throw_if_cancelled();
        Lanes<Facet> facets;
        Box all;
        for (uint32_t i = 0; i < leaf.count; ++i) {
            facets[i] = facets_[leaf.ids[i]];
            all.extend(bounds(facets[i].corners));
        }
        needles_.for_each_near(all, [&](uint32_t needle) {
            const Facet second = facets_[needle];
            for (uint32_t i = 0; i < leaf.count; ++i)
                test(leaf.ids[i], facets[i], needle, second, found);
        });
    }

    void test(uint32_t a, const Facet& first, uint32_t b, const Facet& second, Found& found) {
        if (!facets_.faces_meet(a, first, b, second)) return;
        if (b < a) std::swap(a, b);
        found.push_back({{welded_.mesh.face_of(a), welded_.mesh.face_of(b)}, {a, b}});
        if (found.size() < check_block) return;
        progress_.throw_if_cancelled();
        crossings_.take(found);
    }

    const WeldedMesh& welded_;
    Progress& progress_;
    Facets facets_;
    Tree own_tree_;
    const Tree& tree_;
    const NeedleTree needles_;
    Crossings crossings_;
};

}  // namespace

void check_intersections(const WeldedMesh& welded, const Tally& tally, Progress& progress) {
    CrossingSearch(welded, tally, progress).run();
}

}  // namespace triscope
