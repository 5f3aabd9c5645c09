// Builds a wide tree from the top: a node splits its largest part until it has eight, and a part
// that fits in eight leaves becomes a node of leaves.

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
        tree_.nodes.resize(items_.size() / (leaf_size_ == 1 ? 1 : 6) + 1);
        tree_.depth = fill_node(0, {items_}).depth;
        tree_.nodes.resize(node_count_);
        if (items_.size() < large_items) tree_.nodes.shrink_to_fit();
    }

private:
    using Parts = std::array<Part, bvh_width>;

    bool fits_leaf(const Part& part) const { return part.items.size() <= leaf_size_; }
    bool fits_node(const Part& part) const { return part.items.size() <= bvh_width * leaf_size_; }
    uint32_t first_of(const Part& part) const { return part.items.data() - items_.data(); }

    /// Splits `parts[0]` into a node's children and counts them.
    uint32_t choose_children(Parts& parts) const {
        // A few huge triangles, like a room's walls, would give one leaf a box that every ray
        // meets.
        const auto is_settled = [&](const Part& part) {
            return part.unusual ? part.items.size() <= 2 : fits_node(part);
        };
        const auto urgency = [&](const Part& part) { return is_settled(part) ? -1 : part.area; };
        uint32_t count = 1;
        while (count < bvh_width) {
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
                    count + chosen.size() < bvh_width)
                    chosen.push_back(&part);
            parallel_for(chosen.size(), 1,
                         [&](size_t k, size_t) { parts[count + k] = split(*chosen[k]); });
            count += chosen.size();
        }
        return count;
    }

    /// Turns a part that fits a node into leaves.
    LeafGroup finish(const Part& part) {
        if (tree_.item_vertices.empty()) return make_leaves(part.items, leaf_size_);
        for (const Item& item : part.items) __builtin_prefetch(&vertex_ids_[size_t{3} * item.id()]);
        const LeafGroup group = make_leaves(part.items, leaf_size_);
        for (uint32_t i = 0, first = first_of(part); i < group.count; first += group.sizes[i++])
            for (uint32_t lane = 0; lane < group.sizes[i]; ++lane) {
                const size_t item = tree_.item(NodeRef::leaf(first, group.sizes[i]), lane);
                tree_.item_vertices[first + lane] = glm::make_vec3(&vertex_ids_[3 * item]);
            }
        return group;
    }

    Subtree fill_node(uint32_t index, const Part& whole) {
        WideNode& node = tree_.nodes[index];
        node.children.fill(Tree::root());
        if (fits_node(whole)) {
            const LeafGroup group = finish(whole);
            for (uint32_t i = 0, first = first_of(whole); i < group.count;
                 first += group.sizes[i++])
                node.children[i] = NodeRef::leaf(first, group.sizes[i]);
            return {store_boxes(node, std::span(group.boxes).first(group.count)), 1};
        }

        Parts parts = {whole};
        const uint32_t count = choose_children(parts);
        uint32_t next = node_count_.fetch_add(std::count_if(
            parts.begin(), parts.begin() + count, [&](auto& part) { return !fits_leaf(part); }));
        for (uint32_t i = 0; i < count; ++i)
            node.children[i] = fits_leaf(parts[i])
                                   ? NodeRef::leaf(first_of(parts[i]), parts[i].items.size())
                                   : NodeRef::inner(next++);

        std::array<LocalBox, bvh_width> boxes;
        std::array<uint32_t, bvh_width> depths{};
        const auto fill_child = [&](size_t i, size_t /*end*/ = 0) {
            const Subtree child = fits_leaf(parts[i])
                                      ? Subtree{finish(parts[i]).boxes[0]}
                                      : fill_node(node.children[i].index(), parts[i]);
            boxes[i] = child.box;
            depths[i] = child.depth;
        };
        if (whole.items.size() >= task_items) {
            progress_.report("Building the BVH", std::min(1.0F, 32.0F * next / items_.size()));
            parallel_for(count, 1, fill_child);
        } else {
            for (uint32_t i = 0; i < count; ++i) fill_child(i);
        }
        return {store_boxes(node, std::span(boxes).first(count)),
                1 + *std::max_element(depths.begin(), depths.end())};
    }

    /// Returns the box around them.
    static LocalBox store_boxes(WideNode& node, std::span<const LocalBox> boxes) {
        constexpr float unused = std::numeric_limits<float>::infinity();
        for (size_t row = 0; row < 6; ++row) node.planes[row].fill(row % 2 ? -unused : unused);
        node.child_count = boxes.size();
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
    return build(triangles, bvh_width, progress);
}

Tree build_box_tree(std::span<const Box> boxes) {
    // A box is the bounds of the triangle (min, max, max). An empty one is not finite, so invalid.
    Numbers<3> corners;
    Buffer<uint32_t> ids;
    corners.doubles.reserve(2 * boxes.size());
    ids.reserve(3 * boxes.size());
    for (const Box& box : boxes) {
        const auto first = static_cast<uint32_t>(corners.size());
        corners.doubles.insert(corners.doubles.end(), {box.min, box.max});
        ids.insert(ids.end(), {first, first + 1, first + 1});
    }
    return build({&corners, ids}, 1, Progress::unwatched());
}

}  // namespace triscope
