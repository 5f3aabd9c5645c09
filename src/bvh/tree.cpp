#include "bvh/tree.h"

namespace triscope {
namespace {

glm::vec3 child_corner(const WideNode& node, uint32_t lane, int high) {
    return {node.planes[high][lane], node.planes[2 + high][lane], node.planes[4 + high][lane]};
}

/// A coordinate no further in than the one that was rounded to `local`. `outwards` is ±1.
dvec3 from_local(const dvec3& local, const LocalFrame& frame, double outwards) {
    const dvec3 point = (local + outwards * (0x1p-23 * glm::abs(local) + 0x1p-149)) / frame.scale;
    return point + frame.origin;
}

/// Rounding to the frame is monotonic, so boxes that overlap still do.
void visit_near(const Tree& tree, NodeRef ref, const Box& local,
                const std::function<void(uint32_t)>& visit) {
    if (ref.is_leaf()) {
        for (uint32_t lane = 0; lane < ref.count(); ++lane) visit(tree.item(ref, lane));
        return;
    }
    const WideNode& node = tree.nodes[ref.index()];
    for (uint32_t lane = 0, count = node.child_count(); lane < count; ++lane)
        if (local.overlaps({child_corner(node, lane, 0), child_corner(node, lane, 1)}))
            visit_near(tree, node.children[lane], local, visit);
}

}  // namespace

std::vector<TreeChild> Tree::children(NodeRef node) const {
    std::vector<TreeChild> result;
    if (node.is_leaf()) return result;
    const WideNode& wide = nodes[node.index()];
    for (uint32_t lane = 0, count = wide.child_count(); lane < count; ++lane) {
        const dvec3 low = from_local(child_corner(wide, lane, 0), frame, -1);
        const dvec3 high = from_local(child_corner(wide, lane, 1), frame, 1);
        result.push_back(
            {wide.children[lane], {glm::max(low, bounds.min), glm::min(high, bounds.max)}});
    }
    return result;
}

void for_each_near(const Tree& tree, const Box& box, const std::function<void(uint32_t)>& visit) {
    if (tree.empty()) return;
    const auto to_local = [&](const dvec3& p) {
        return glm::vec3(glm::clamp((p - tree.frame.origin) * tree.frame.scale, -2.0, 2.0));
    };
    visit_near(tree, Tree::root(), {to_local(box.min), to_local(box.max)}, visit);
}

}  // namespace triscope
