// Meisters, "Polygons Have Ears" (1975). An ear is a convex corner whose triangle holds no other
// corner. Only corners that are not convex need be looked for, and a k-d tree finds those, so a
// long outline is no trouble. All signs are exact.

#include "scene/ear_clipping.h"

#include <utility>
#include <vector>

#include "geometry/predicates.h"

namespace triscope {
namespace {

class EarClipper {
public:
    explicit EarClipper(std::span<const dvec2> outline)
        : points_(outline), corners_(outline.size()), budget_(2000 * outline.size()) {
        const uint32_t n = outline.size();
        for (uint32_t i = 0; i < n; ++i) corners_[i] = {(i + n - 1) % n, (i + 1) % n};
        for (uint32_t i = 0; i < n; ++i)
            if (turn(i) <= 0) tree_.push_back({i});
        build(tree_);
        for (uint32_t i = 0; i < tree_.size(); ++i) corners_[tree_[i].corner].node = i;
    }

    void run(std::span<uint32_t> triangles) {
        // Whether a corner is an ear changes only when it gets a new neighbour. It then goes to
        // the back of the queue, so that clipping goes round the outline and ears stay small.
        for (uint32_t i = 1; i <= points_.size(); ++i) enqueue(i % points_.size());
        uint32_t last = 0;
        for (size_t done = 0; done < triangles.size(); done += 3) {
            const uint32_t ear = next_ear(last);
            const Corner corner = corners_[ear];
            triangles[done] = corner.previous;
            triangles[done + 1] = ear;
            triangles[done + 2] = corner.next;
            corners_[ear].clipped = true;
            corners_[corner.previous].next = corner.next;
            corners_[corner.next].previous = corner.previous;
            remove_from_tree(ear);
            for (const uint32_t neighbour : {corner.previous, corner.next}) {
                enqueue(neighbour);
                if (corners_[neighbour].node != no_id && turn(neighbour) > 0)
                    remove_from_tree(neighbour);
            }
            last = corner.next;
        }
    }

private:
    struct Corner {
        uint32_t previous = 0, next = 0;
        size_t ticket = 0;      ///< Its latest place in the queue.
        uint32_t node = no_id;  ///< Its place in the tree, while it can block an ear.
        bool clipped = false;
    };

    /// The middle node of a span is the root of that span, and its box holds all of it.
    struct TreeNode {
        uint32_t corner = 0;
        uint32_t live = 0;  ///< How many corners of the span can still block an ear.
        dvec2 low{infinity}, high{-infinity};
    };

    int turn(uint32_t i) const {
        return orient2d(points_[corners_[i].previous], points_[i], points_[corners_[i].next]);
    }

    void enqueue(uint32_t i) {
        corners_[i].ticket = queue_.size();
        queue_.push_back(i);
    }

    void build(std::span<TreeNode> nodes) {
        if (nodes.empty()) return;
        TreeNode root;
        for (const TreeNode& node : nodes) {
            root.low = glm::min(root.low, points_[node.corner]);
            root.high = glm::max(root.high, points_[node.corner]);
        }
        const int axis = root.high.y - root.low.y > root.high.x - root.low.x;
        const size_t middle = nodes.size() / 2;
        std::nth_element(nodes.begin(), nodes.begin() + middle, nodes.end(),
                         [&](const TreeNode& a, const TreeNode& b) {
                             return points_[a.corner][axis] < points_[b.corner][axis];
                         });
        nodes[middle] = {nodes[middle].corner, static_cast<uint32_t>(nodes.size()), root.low,
                         root.high};
        build(nodes.first(middle));
        build(nodes.subspan(middle + 1));
    }

    void remove_from_tree(uint32_t corner) {
        const uint32_t node = std::exchange(corners_[corner].node, no_id);
        for (size_t begin = 0, end = tree_.size(); node >= begin && node < end;) {
            const size_t middle = begin + (end - begin) / 2;
            --tree_[middle].live;
            if (node < middle)
                end = middle;
            else
                begin = middle + 1;
        }
    }

    /// Whether the box from `low` to `high` may meet the closed triangle.
    static bool may_meet(const std::array<dvec2, 3>& t, const dvec2& low, const dvec2& high) {
        if (glm::any(glm::lessThan(high, glm::min(glm::min(t[0], t[1]), t[2]))) ||
            glm::any(glm::greaterThan(low, glm::max(glm::max(t[0], t[1]), t[2]))))
            return false;
        for (int k = 0; k < 3; ++k) {
            const dvec2& a = t[k];
            const dvec2& b = t[(k + 1) % 3];
            const dvec2 leftmost(b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y);
            if (orient2d(a, b, leftmost) < 0) return false;
        }
        return true;
    }

    bool is_blocked(const std::array<dvec2, 3>& t, std::span<const TreeNode> nodes) {
        // Time stays linear whatever the outline. Only a contrived one uses the budget up.
        if (nodes.empty() || budget_ == 0) return false;
        --budget_;
        const size_t middle = nodes.size() / 2;
        const TreeNode& root = nodes[middle];
        if (root.live == 0 || !may_meet(t, root.low, root.high)) return false;
        const dvec2& p = points_[root.corner];
        if (corners_[root.corner].node != no_id && p != t[0] && p != t[1] && p != t[2] &&
            may_meet(t, p, p))
            return true;
        return is_blocked(t, nodes.first(middle)) || is_blocked(t, nodes.subspan(middle + 1));
    }

    bool is_ear(uint32_t i) {
        const std::array t{points_[corners_[i].previous], points_[i], points_[corners_[i].next]};
        // A repeated point, or the tip of a spike of no width, can only make an empty triangle.
        if (t[0] == t[1] || t[1] == t[2] || t[0] == t[2]) return true;
        return turn(i) > 0 && !is_blocked(t, tree_);
    }

    uint32_t next_ear(uint32_t near) {
        while (head_ < queue_.size()) {
            const uint32_t i = queue_[head_];
            if (corners_[i].ticket == head_++ && !corners_[i].clipped && is_ear(i)) return i;
        }
        // The outline crosses itself or has no area. Do the least harm that is close at hand.
        uint32_t convex = near;
        for (uint32_t i = near, step = 0; step < 64; i = corners_[i].next, ++step) {
            if (turn(i) == 0 || is_ear(i)) return i;
            if (turn(i) > 0) convex = i;
        }
        return convex;
    }

    std::span<const dvec2> points_;
    std::vector<Corner> corners_;
    std::vector<TreeNode> tree_;
    std::vector<uint32_t> queue_;
    size_t head_ = 0;
    size_t budget_;
};

}  // namespace

void clip_ears(std::span<const dvec2> outline, std::span<uint32_t> triangles) {
    EarClipper(outline).run(triangles);
}

}  // namespace triscope
