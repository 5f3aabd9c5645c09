#include "explain/tree_shape.h"

namespace triscope {
namespace {

/// Adds up what is at and below `ref`, and returns its height.
int measure_subtree(const Tree& tree, NodeRef ref, TreeStatistics& sums) {
    if (ref.is_leaf()) {
        ++sums.leaves;
        sums.triangles += ref.count();
        return 0;
    }
    ++sums.nodes;
    int height = 0;
    for (const TreeChild& child : tree.children(ref)) {
        ++sums.children_per_node;
        height = std::max(height, measure_subtree(tree, child.ref, sums));
    }
    return height + 1;
}

struct LevelEntry {
    PlacedBox placed;
    const Tree* tree = nullptr;
    NodeRef ref{};
    double distance = 0;
};

LevelEntry root_of_instance(const World& world, uint32_t id) {
    const WorldInstance& instance = world.instances[id];
    const Tree& tree = world.trees[instance.shape];
    return {{tree.bounds, &instance.to_world}, &tree, Tree::root()};
}

void keep_nearest(std::vector<LevelEntry>& level, size_t limit, const dvec3& focus) {
    for (LevelEntry& entry : level) {
        const auto& [box, to_world] = entry.placed;
        entry.distance =
            magnitude((to_world ? transform_point(*to_world, box.center()) : box.center()) - focus);
    }
    std::nth_element(level.begin(), level.begin() + limit, level.end(),
                     [](const auto& a, const auto& b) { return a.distance < b.distance; });
    level.resize(limit);
}

}  // namespace

TreeStatistics tree_statistics(const World& world, Progress& progress) {
    TreeStatistics result{.bytes = world.bytes()};
    for (const Tree& tree : world.trees) {
        progress.throw_if_cancelled();
        if (tree.empty()) continue;
        ++result.trees;
        result.depth = std::max(result.depth, measure_subtree(tree, Tree::root(), result));
    }
    if (world.instances.size() > 1 && !world.top.empty()) {
        TreeStatistics top;
        ++result.trees;
        result.depth += measure_subtree(world.top, Tree::root(), top);
        result.nodes += top.nodes;
        result.children_per_node += top.children_per_node;
    }
    if (result.leaves == 0) return result;
    result.children_per_node /= result.nodes;
    result.triangles_per_leaf = static_cast<double>(result.triangles) / result.leaves;
    return result;
}

TreeLevel tree_level(const World& world, int depth, size_t limit, const dvec3& focus) {
    TreeLevel result;
    std::vector<LevelEntry> level = {
        world.instances.size() == 1 ? root_of_instance(world, 0)
                                    : LevelEntry{{world.top.bounds}, &world.top, Tree::root()}};
    if (level[0].tree->empty()) return result;

    for (int i = 0; i < depth; ++i) {
        std::vector<LevelEntry> next;
        for (const LevelEntry& entry : level)
            for (const TreeChild& child : entry.tree->children(entry.ref))
                next.push_back(
                    entry.tree == &world.top && child.ref.is_leaf()
                        ? root_of_instance(world, world.top.item(child.ref, 0))
                        : LevelEntry{{child.box, entry.placed.to_world}, entry.tree, child.ref});
        if (next.size() > limit) {
            keep_nearest(next, limit, focus);
            result.complete = false;
        }
        level = std::move(next);
    }
    for (const LevelEntry& entry : level) result.boxes.push_back(entry.placed);
    return result;
}

}  // namespace triscope
