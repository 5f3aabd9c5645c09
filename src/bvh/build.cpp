// Builds a wide tree from the top: a node splits its largest part until it has eight.

#include <atomic>

#include "base/parallel.h"
#include "bvh/gather.h"
#include "bvh/split.h"

namespace triscope {
namespace {

/// Parts smaller than this are not worth a task of their own.
constexpr size_t task_items = 4096;

class Builder {
public:
    Builder(Tree& tree, std::span<Item> items, uint32_t leaf_size, Progress& progress)
        : tree_(tree), items_(items), leaf_size_(leaf_size), progress_(progress) {}

    void run() {
        // A node that is not full has only leaves, and more items than one leaf holds. That bounds
        // the number of nodes; the pages of those never used are never touched.
        tree_.nodes.resize(items_.size() * (leaf_size_ == 1 ? 4 : 1) / 7 + 1);
        fill_node(0, {items_});
        tree_.nodes.resize(node_count_);
        if (items_.size() < 16 * task_items) tree_.nodes.shrink_to_fit();
    }

private:
    using Parts = std::array<Part, bvh_width>;

    bool is_leaf(const Part& part) const { return part.items.size() <= leaf_size_; }

    /// Splits `parts[0]` into a node's children and counts them.
    uint32_t choose_children(Parts& parts) const {
        const bool large = parts[0].items.size() >= 16 * task_items;
        uint32_t count = 1;
        while (count < bvh_width) {
            // Large parts that are alike will all be split in the end, so threads do it at once.
            float largest = -1;
            for (uint32_t i = 0; i < count; ++i)
                if (!is_leaf(parts[i])) largest = std::max(largest, parts[i].area);
            std::array<uint32_t, bvh_width> chosen{};
            uint32_t chosen_count = 0;
            for (uint32_t i = 0; i < count; ++i) {
                chosen[chosen_count] = i;
                chosen_count += !is_leaf(parts[i]) && parts[i].area >= largest * (large ? 0.6F : 1);
            }
            if (chosen_count == 0) break;
            if (!large || count + chosen_count > bvh_width) {
                const auto by_area = [&](uint32_t a, uint32_t b) {
                    return parts[a].area < parts[b].area;
                };
                const uint32_t i = *std::max_element(&chosen[0], &chosen[chosen_count], by_area);
                parts[count++] = split(parts[i], leaf_size_);
                continue;
            }
            parallel_for(chosen_count, 1, [&](size_t k, size_t) {
                parts[count + k] = split(parts[chosen[k]], leaf_size_);
            });
            count += chosen_count;
        }
        return count;
    }

    /// Turns a run of items into the ten rows of a leaf, in place.
    static LocalBox fill_leaf(std::span<Item> items) {
        const size_t count = items.size();
        std::array<Item, bvh_width> copy;
        std::copy(items.begin(), items.end(), copy.begin());
        auto* rows = reinterpret_cast<float*>(items.data());
        LocalBox box;
        for (size_t lane = 0; lane < count; ++lane) {
            box.extend(copy[lane].box());
#pragma GCC unroll 10
            for (size_t row = 0; row < Tree::item_floats; ++row)
                rows[row * count + lane] = copy[lane].values[row];
        }
        return box;
    }

    LocalBox fill_node(uint32_t index, const Part& whole) {
        Parts parts = {whole};
        const uint32_t count = choose_children(parts);

        WideNode& node = tree_.nodes[index];
        node.child_count = count;
        node.children.fill(NodeRef::inner(0));
        const auto inner_count = std::count_if(parts.begin(), parts.begin() + count,
                                               [&](const Part& part) { return !is_leaf(part); });
        uint32_t next = inner_count > 0 ? node_count_.fetch_add(inner_count) : 0;
        for (uint32_t i = 0; i < count; ++i) {
            const auto items = parts[i].items;
            node.children[i] = is_leaf(parts[i])
                                   ? NodeRef::leaf(items.data() - items_.data(), items.size())
                                   : NodeRef::inner(next++);
        }

        std::array<LocalBox, bvh_width> boxes;
        const auto fill_child = [&](size_t i, size_t /*end*/ = 0) {
            boxes[i] = is_leaf(parts[i]) ? fill_leaf(parts[i].items)
                                         : fill_node(node.children[i].index(), parts[i]);
        };
        if (whole.items.size() >= task_items) {
            progress_.report("Building the BVH",
                             std::min(1.0F, 24.0F * node_count_ / items_.size()));
            parallel_for(count, 1, fill_child);
        } else {
            for (uint32_t i = 0; i < count; ++i) fill_child(i);
        }

        LocalBox all;
        constexpr float unused = std::numeric_limits<float>::infinity();
        for (uint32_t i = 0; i < bvh_width; ++i) {
            all.extend(boxes[i]);
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis) {
                node.planes[2 * axis][i] = i < count ? boxes[i].min[axis] : unused;
                node.planes[2 * axis + 1][i] = i < count ? boxes[i].max[axis] : -unused;
            }
        }
        return all;
    }

    Tree& tree_;
    std::span<Item> items_;
    uint32_t leaf_size_;
    Progress& progress_;
    alignas(64) std::atomic<uint32_t> node_count_ = 1;
};

Tree build(const TriangleList& triangles, uint32_t leaf_size, Progress& progress) {
    Tree tree;
    const auto items = gather_items(triangles, tree);
    if (!items.empty()) Builder(tree, items, leaf_size, progress).run();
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
    for (const Box& box : boxes) {
        const auto first = static_cast<uint32_t>(corners.size());
        corners.doubles.insert(corners.doubles.end(), {box.min, box.max});
        ids.insert(ids.end(), {first, first + 1, first + 1});
    }
    return build({&corners, ids}, 1, Progress::unwatched());
}

}  // namespace triscope
