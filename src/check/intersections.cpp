#include "check/intersections.h"

#include <atomic>
#include <mutex>

#include "base/parallel.h"
#include "check/facet.h"
#include "check/near_pairs.h"
#include "check/needle_tree.h"

namespace triscope {
namespace {

/// Two triangles that meet, and their faces. The lower comes first.
struct Crossing {
    std::array<uint32_t, 2> faces, triangles;

    auto operator<=>(const Crossing&) const = default;
};

/// Whether the box of a triangle is so much larger that it says little about where the triangle is.
bool is_needle(const Triangle& t) {
    const dvec3 size = bounds(t).size();
    const double scale = 1 / max_norm(size);
    const dvec3 box = size * scale;
    const dvec3 normal = glm::cross((t[1] - t[0]) * scale, (t[2] - t[0]) * scale);
    return box.x * box.y + box.y * box.z + box.z * box.x > 100 * max_norm(normal);
}

class CrossingSearch {
public:
    CrossingSearch(const WeldedMesh& welded, const Tally& tally, Progress& progress)
        : welded_(welded),
          mesh_(welded.mesh),
          tally_(tally),
          progress_(progress),
          places_(distinct_triangles(welded)),
          triangles_{&mesh_.positions, places_},
          aspects_(triangles_.size()),
          crossed_(mesh_.face_count()) {}

    void run() {
        // Needles go in a tree of their own, and the rest in a BVH.
        std::vector<NeedleTree::Needle> needles = find_needles();
        Buffer<uint32_t> ordinary;
        if (!needles.empty()) ordinary = places_;
        for (const auto& needle : needles) ordinary[3 * size_t{needle.triangle}] = no_id;
        const Tree tree =
            build_tree({&mesh_.positions, needles.empty() ? places_ : ordinary}, progress_);
        const NeedleTree needle_tree(triangles_, std::move(needles));

        for_each_task(tree.nodes.size(), [&](size_t index, Found& found) {
            const WideNode& node = tree.nodes[index];
            for (uint32_t lane = 0; lane < node.child_count; ++lane)
                if (node.children[lane].is_leaf())
                    test_leaf(tree, node.children[lane], lane_box(node.planes, lane), needle_tree,
                              found);
        });
        for_each_task(needle_tree.task_count(), [&](size_t task, Found& found) {
            needle_tree.for_each_pair(
                task, [&](uint32_t a, uint32_t b) { test(a, facet(a), b, facet(b), found); });
        });
        report();
    }

private:
    using Found = std::vector<Crossing>;

    Facet facet(uint32_t triangle) const {
        const uint32_t* ids = &places_[3 * size_t{triangle}];
        return {triangles_[triangle], {ids[0], ids[1], ids[2]}, aspects_[triangle]};
    }

    /// Also fills `aspects_`, and takes degenerate triangles out of `places_`.
    std::vector<NeedleTree::Needle> find_needles() {
        std::vector<uint32_t> valences(mesh_.positions.size());
        for (const uint32_t place : places_)
            if (place != no_id) ++valences[place];
        std::vector<NeedleTree::Needle> needles;
        parallel_for(triangles_.size(), check_block, [&](size_t begin, size_t end) {
            std::vector<NeedleTree::Needle> mine;
            for (uint32_t i = begin; i < end; ++i) {
                uint32_t* ids = &places_[3 * size_t{i}];
                if (ids[0] == no_id) continue;
                const Triangle corners = triangles_[i];
                aspects_[i] = aspect_of(corners);
                const uint32_t hub = *std::max_element(ids, ids + 3, [&](uint32_t a, uint32_t b) {
                    return std::pair(valences[a], a) < std::pair(valences[b], b);
                });
                if (aspects_[i].turn == 0)
                    ids[0] = no_id;
                else if (valences[hub] > crowd_size)
                    mine.push_back({i, hub});
                else if (is_needle(corners))
                    mine.push_back({i});
            }
            const std::scoped_lock lock(mutex_);
            needles.insert(needles.end(), mine.begin(), mine.end());
        });
        return needles;
    }

    void for_each_task(size_t count, const std::function<void(size_t, Found&)>& work) {
        std::atomic<size_t> done = 0;
        parallel_for(count, 64, [&](size_t begin, size_t end) {
            Found found;
            for (size_t task = begin; task < end; ++task) work(task, found);
            collect(found);
            progress_.report("Finding self-intersections",
                             static_cast<float>(done += end - begin) / count);
        });
    }

    /// Tests a leaf against itself, the leaves after it, and the needles.
    void test_leaf(const Tree& tree, NodeRef leaf, const LaneBox& box, const NeedleTree& needles,
                   Found& found) {
        progress_.throw_if_cancelled();
        const BoxLanes boxes = item_boxes(tree, leaf);
        std::array<uint32_t, bvh_width> ids;
        std::array<Facet, bvh_width> facets;
        for (uint32_t i = 0; i < leaf.count(); ++i) {
            ids[i] = tree.item(leaf, i);
            facets[i] = facet(ids[i]);
        }
        for_each_touching_leaf(tree, Tree::root(), box, [&](NodeRef other) {
            if (other.first() < leaf.first()) return;
            const BoxLanes others = item_boxes(tree, other);
            for (unsigned js = touching(others, other.count(), box); js != 0; js &= js - 1) {
                const uint32_t j = std::countr_zero(js);
                unsigned is =
                    touching(boxes, other == leaf ? j : leaf.count(), lane_box(others, j));
                if (is == 0) continue;
                const uint32_t id = tree.item(other, j);
                const Facet second = facet(id);
                for (; is != 0; is &= is - 1) {
                    const int i = std::countr_zero(is);
                    test(ids[i], facets[i], id, second, found);
                }
            }
        });
        if (needles.empty()) return;
        Box all;
        for (uint32_t i = 0; i < leaf.count(); ++i) all.extend(bounds(facets[i].corners));
        needles.for_each_near(all, [&](uint32_t needle) {
            const Facet second = facet(needle);
            for (uint32_t i = 0; i < leaf.count(); ++i)
                test(ids[i], facets[i], needle, second, found);
        });
    }

    /// Whether the edge of a triangle between the two corners in `bits` is a side of its face.
    bool is_side(uint32_t triangle, unsigned bits) const {
        const uint32_t face = mesh_.face_of(triangle);
        const auto vertices = mesh_.face_vertices(face);
        const auto corner = [&](int k) {
            return mesh_.corner_of(triangle, k % 3) - mesh_.first_corner(face);
        };
        const auto place = [&](size_t i) { return welded_.places[vertices[i % vertices.size()]]; };
        const auto leads_to = [&](size_t from, size_t to) {
            size_t next = from + 1;
            while (place(next) == place(from)) ++next;
            return place(next) == place(to);
        };
        const int apex = std::countr_one(bits);
        return leads_to(corner(apex + 1), corner(apex + 2)) ||
               leads_to(corner(apex + 2), corner(apex + 1));
    }

    /// Whether two triangles share an edge that is not a side of both their faces.
    bool share_diagonal(uint32_t a, const Facet& first, uint32_t b, const Facet& second) const {
        const unsigned in_first = shared_corners(first.places, second.places);
        return std::popcount(in_first) == 2 &&
               !(is_side(a, in_first) && is_side(b, shared_corners(second.places, first.places)));
    }

    void test(uint32_t a, const Facet& first, uint32_t b, const Facet& second, Found& found) {
        const uint32_t face_a = mesh_.face_of(a), face_b = mesh_.face_of(b);
        if (face_a == face_b) return;
        if (!facets_meet(first, second) &&
            (mesh_.all_triangles() || !share_diagonal(a, first, b, second)))
            return;
        found.push_back(a < b ? Crossing{{face_a, face_b}, {a, b}}
                              : Crossing{{face_b, face_a}, {b, a}});
        if (found.size() >= check_block) collect(found);
    }

    /// Counts crossings, and keeps those that are needed yet: the lowest, which will be listed, and
    /// those of polygons, whose faces may meet again through other triangles.
    void collect(Found& found) {
        progress_.throw_if_cancelled();
        const std::scoped_lock lock(mutex_);
        for (const Crossing& crossing : found) {
            const auto [a, b] = crossing.faces;
            crossed_[a] = crossed_[b] = true;
            const bool plain = mesh_.face_vertices(a).size() + mesh_.face_vertices(b).size() == 6;
            count_ += plain ? 1 : 0;
            (plain ? lowest_ : of_polygons_).push_back(crossing);
        }
        found.clear();
        const size_t wanted = tally_.options.max_findings;
        if (lowest_.size() / 2 > wanted) {
            std::ranges::nth_element(lowest_, lowest_.begin() + wanted);
            lowest_.resize(wanted);
        }
    }

    void report() {
        std::ranges::sort(of_polygons_);
        const auto same = [](const Crossing& a, const Crossing& b) { return a.faces == b.faces; };
        of_polygons_.erase(std::unique(of_polygons_.begin(), of_polygons_.end(), same),
                           of_polygons_.end());
        count_ += of_polygons_.size();
        lowest_.insert(lowest_.end(), of_polygons_.begin(), of_polygons_.end());
        std::ranges::sort(lowest_);
        for (const auto& [faces, triangles] : lowest_) {
            Finding* finding = tally_.add(Defect::self_intersection);
            if (!finding) continue;
            finding->faces = {faces[0], faces[1]};
            finding->point = meeting_point(facet(triangles[0]), facet(triangles[1]));
        }
        tally_.report[Defect::self_intersection].count += count_ - lowest_.size();
        for (uint32_t face = 0; count_ > 0 && face < crossed_.size(); ++face)
            if (crossed_[face]) tally_.mark(Defect::self_intersection, face);
    }

    const WeldedMesh& welded_;
    const Mesh& mesh_;
    const Tally& tally_;
    Progress& progress_;
    Buffer<uint32_t> places_;
    TriangleList triangles_;
    Buffer<Aspect> aspects_;

    std::mutex mutex_;
    std::vector<bool> crossed_;  ///< By face.
    Found lowest_, of_polygons_;
    uint64_t count_ = 0;
};

}  // namespace

Buffer<uint32_t> distinct_triangles(const WeldedMesh& welded) {
    Buffer<uint32_t> places(3 * welded.mesh.triangle_count());
    parallel_for(places.size() / 3, check_block, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const uint32_t face = welded.mesh.face_of(i);
            const auto ids = welded.originals[face] == face ? welded.triangle_places(i)
                                                            : std::array{no_id, no_id, no_id};
            std::ranges::copy(ids, &places[3 * i]);
        }
    });
    return places;
}

void check_intersections(const WeldedMesh& welded, const Tally& tally, Progress& progress) {
    CrossingSearch(welded, tally, progress).run();
}

}  // namespace triscope
