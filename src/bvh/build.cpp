// Builds a wide tree from the top: a node splits its largest part until it has sixteen. A part
// that is small enough becomes leaves, in the spare lanes of that node or else in one of its own.

#include <atomic>
#include <glm/gtc/type_ptr.hpp>

#include "base/parallel.h"
#include "bvh/gather.h"
#include "bvh/leaves.h"
#include "bvh/split.h"

namespace triscope {
namespace {

/// Parts smaller than this are not worth a task of their own.
constexpr size_t task_items = 4096;
/// Parts larger than this are split side by side.
constexpr size_t large_items = 32 * task_items;

struct Subtree {
    LocalBox box;
    uint32_t depth = 0;
};

class Builder {
public:
    Builder(Tree& tree, std::span<Item> items, std::span<const uint32_t> vertex_ids,
            uint32_t leaf_size, Progress& progress)
        : tree_(tree),
          items_(items),
          vertex_ids_(vertex_ids),
          leaf_size_(leaf_size),
          progress_(progress) {}

    void run() {
        // A node is full or holds more items than a leaf, which bounds their number. The pages of
        // those never used are never touched.
        tree_.nodes.resize(items_.size() / (leaf_size_ == 1 ? 1 : 7) + 1);
        tree_.depth = fill_node(0, {items_}).depth;
        tree_.nodes.resize(node_count_);
        if (items_.size() < large_items) tree_.nodes.shrink_to_fit();
    }

private:
    template <class Value>
    using Lanes = std::array<Value, node_width>;

    uint32_t leaves_of(const Part& part) const {
        return block_count(part.items.size(), leaf_size_);
    }
    bool fits_node(const Part& part) const { return part.items.size() <= node_width * leaf_size_; }
    uint32_t first_of(const Part& part) const { return part.items.data() - items_.data(); }

    /// Splits `parts[0]` into the parts that share its node, and counts them.
    uint32_t choose_parts(Lanes<Part>& parts) const {
        // A few huge triangles, like a room's walls, would give one leaf a box that every ray
        // meets.
        const auto is_settled = [&](const Part& part) {
            return part.unusual ? part.items.size() <= 2 : fits_node(part);
        };
        const auto urgency = [&](const Part& part) { return is_settled(part) ? -1 : part.area; };
        if (fits_node(parts[0])) return 1;
        uint32_t count = 1;
        while (count < node_width) {
            Part& largest = *std::max_element(
                parts.begin(), parts.begin() + count,
                [&](const Part& a, const Part& b) { return urgency(a) < urgency(b); });
            if (is_settled(largest)) break;
            if (largest.items.size() < large_items) {
                parts[count++] = split(largest);
                continue;
            }
            // Parts nearly as large would have their turn soon, so threads split them now.
            std::vector<Part*> chosen = {&largest};
            for (Part& part : std::span(parts).first(count))
                if (&part != &largest && urgency(part) >= 0.6F * largest.area &&
                    count + chosen.size() < node_width)
                    chosen.push_back(&part);
            parallel_for(chosen.size(), 1,
                         [&](size_t k, size_t) { parts[count + k] = split(*chosen[k]); });
            count += chosen.size();
        }
        return count;
    }

    /// Turns a part into leaves, and fills a run of lanes with their names and boxes.
    void finish(const Part& part, NodeRef* refs, LocalBox* boxes) {
        const bool lists_vertices = !tree_.item_vertices.empty();
        if (lists_vertices)
            for (const Item& item : part.items)
                __builtin_prefetch(&vertex_ids_[size_t{3} * item.id()]);
        const LeafGroup group = make_leaves(part.items, leaf_size_);
        for (uint32_t i = 0, first = first_of(part); i < group.count; first += group.sizes[i++]) {
            const NodeRef leaf = refs[i] = NodeRef::leaf(first, group.sizes[i]);
            boxes[i] = group.boxes[i];
            for (uint32_t lane = 0; lists_vertices && lane < leaf.count(); ++lane)
                tree_.item_vertices[first + lane] =
                    glm::make_vec3(&vertex_ids_[size_t{3} * tree_.item(leaf, lane)]);
        }
    }

    Subtree fill_node(uint32_t index, const Part& whole) {
        WideNode& node = tree_.nodes[index];
        node.children.fill(Tree::root());
        Lanes<Part> parts = {whole};
        const uint32_t count = choose_parts(parts);

        // A part that gets a lane for each of its leaves needs no node, which saves a ray a step.
        Lanes<uint32_t> first_lane;
        Lanes<bool> needs_node{};
        uint32_t lanes = 0;
        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t leaves = leaves_of(parts[i]), later_parts = count - i - 1;
            needs_node[i] = lanes + leaves + later_parts > node_width;
            first_lane[i] = lanes;
            lanes += needs_node[i] ? 1 : leaves;
        }
        const uint32_t nodes = std::count(needs_node.begin(), needs_node.end(), true);
        uint32_t next = nodes > 0 ? node_count_.fetch_add(nodes) : 0;
        for (uint32_t i = 0; i < count; ++i)
            if (needs_node[i]) node.children[first_lane[i]] = NodeRef::inner(next++);

        Lanes<LocalBox> boxes;
        Lanes<uint32_t> depths{};
        const auto fill_child = [&](size_t i, size_t /*end*/ = 0) {
            const uint32_t lane = first_lane[i];
            if (!needs_node[i]) return finish(parts[i], &node.children[lane], &boxes[lane]);
            const Subtree child = fill_node(node.children[lane].index(), parts[i]);
            boxes[lane] = child.box;
            depths[i] = child.depth;
        };
        if (whole.items.size() >= task_items) {
            progress_.report("Building the BVH", std::min(1.0F, 96.0F * next / items_.size()));
            parallel_for(count, 1, fill_child);
        } else {
            for (uint32_t i = 0; i < count; ++i) fill_child(i);
        }
        return {store_boxes(node, std::span(boxes).first(lanes)),
                1 + *std::max_element(depths.begin(), depths.end())};
    }

    /// Returns the box around them.
    static LocalBox store_boxes(WideNode& node, std::span<const LocalBox> boxes) {
        constexpr float unused = std::numeric_limits<float>::infinity();
        for (size_t row = 0; row < 6; ++row) node.planes[row].fill(row % 2 ? -unused : unused);
        LocalBox all;
        for (size_t i = 0; i < boxes.size(); ++i) {
            all.extend(boxes[i]);
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis) {
                node.planes[2 * axis][i] = boxes[i].min[axis];
                node.planes[2 * axis + 1][i] = boxes[i].max[axis];
            }
        }
        return all;
    }

    Tree& tree_;
    std::span<Item> items_;
    std::span<const uint32_t> vertex_ids_;
    uint32_t leaf_size_;
    Progress& progress_;
    alignas(64) std::atomic<uint32_t> node_count_ = 1;
};

Tree build(const TriangleList& triangles, uint32_t leaf_size, Progress& progress) {
    Tree tree;
    const auto items = gather_items(triangles, tree);
    if (items.empty()) return tree;
    if (!tree.lossless && leaf_size > 1) tree.item_vertices.resize(items.size());
    Builder(tree, items, triangles.vertex_ids, leaf_size, progress).run();
    return tree;
}

}  // namespace

Tree build_tree(const TriangleList& triangles, Progress& progress) {
    return build(triangles, leaf_width, progress);
}

Tree build_box_tree(std::span<const Box> boxes) {
    // A box is the bounds of the triangle (min, max, max). An empty one is not finite, so invalid.
    Numbers<3> corners;
    corners.doubles.resize(2 * boxes.size());
    Buffer<uint32_t> ids(3 * boxes.size());
    parallel_for(boxes.size(), task_items, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            corners.doubles[2 * i] = boxes[i].min;
            corners.doubles[2 * i + 1] = boxes[i].max;
            ids[3 * i] = 2 * i;
            ids[3 * i + 1] = ids[3 * i + 2] = 2 * i + 1;
        }
    });
    return build({&corners, ids}, 1, Progress::unwatched());
}

}  // namespace triscope
