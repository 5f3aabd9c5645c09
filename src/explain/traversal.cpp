#include "explain/traversal.h"

#include <fmt/format.h>

#include "base/text.h"
#include "explain/derivation.h"
#include "explain/outcome.h"

namespace triscope {
namespace {

using StepKind = TraversalStep::Kind;

/// Whether `item`, which lies in `box`, is at or below `node`.
bool holds_item(const Tree& tree, NodeRef node, uint32_t item, const Box& box) {
    if (node.is_leaf()) {
        for (uint32_t lane = 0; lane < node.count(); ++lane)
            if (tree.item(node, lane) == item) return true;
        return false;
    }
    const std::vector<TreeChild> children = tree.children(node);
    return std::any_of(children.begin(), children.end(), [&](const TreeChild& child) {
        return child.box.overlaps(box) && holds_item(tree, child.ref, item, box);
    });
}

std::string why_skipped(const Picker& picker, const Traversal& traversal, TriangleId id) {
    const auto cut = cutting_step(picker, traversal, id);
    if (!cut) return "the ray passes by its whole mesh, or the mesh is hidden";
    const TraversalStep& step = traversal.steps[*cut];
    const std::string box = fmt::format("the box that holds it ({}, step {})",
                                        node_name(picker.world(), step), *cut + 1);
    if (step.kind == StepKind::too_far)
        return fmt::format("{} starts at t = {}, behind the hit at t = {}", box,
                           rounded_text(step.t), rounded_text(step.nearest));
    if (step.nearest == infinity) return "the ray misses " + box;
    return fmt::format("the ray does not meet {} before the hit at t = {}", box,
                       rounded_text(step.nearest));
}

/// The item reached by always taking the child whose middle is nearest to the ray's line.
uint32_t item_beside(const Tree& tree, const dmat4& to_world, const Ray& ray,
                     const std::function<dvec3(uint32_t)>& middle_of_item) {
    const auto distance = [&](const dvec3& point) {
        return magnitude(
            glm::cross(transform_point(to_world, point) - ray.origin, unit(ray.direction)));
    };
    NodeRef node = Tree::root();
    while (!node.is_leaf()) {
        const std::vector<TreeChild> children = tree.children(node);
        node =
            std::min_element(children.begin(), children.end(), [&](const auto& a, const auto& b) {
                return distance(a.box.center()) < distance(b.box.center());
            })->ref;
    }
    uint32_t best = tree.item(node, 0);
    for (uint32_t lane = 1; lane < node.count(); ++lane)
        if (distance(middle_of_item(tree.item(node, lane))) < distance(middle_of_item(best)))
            best = tree.item(node, lane);
    return best;
}

std::optional<TriangleId> triangle_beside(const Picker& picker, const Ray& ray) {
    const World& world = picker.world();
    if (world.top.empty()) return std::nullopt;
    const uint32_t instance =
        item_beside(world.top, dmat4(1), ray, [](uint32_t) { return dvec3(0); });
    const WorldInstance& placed = world.instances[instance];
    const uint32_t triangle =
        item_beside(world.trees[placed.shape], placed.to_world, ray,
                    [&](uint32_t id) { return bounds(world.shapes[placed.shape][id]).center(); });
    if (!picker.scene().world_triangle(instance, triangle)) return std::nullopt;
    return TriangleId{instance, triangle};
}

}  // namespace

Traversal record_traversal(const Picker& picker, const Ray& ray, const Visibility& visibility) {
    require_valid(ray);
    Traversal result{ray};
    result.hit =
        nearest_hit(picker.world(), ray, visible_only(picker.scene(), visibility), result.steps);
    for (const TraversalStep& step : result.steps) {
        result.nodes_visited += step.kind == StepKind::enter;
        if (step.kind == StepKind::triangle)
            result.tested.push_back({step.instance, step.triangle});
    }
    std::sort(result.tested.begin(), result.tested.end());
    return result;
}

dmat4 box_to_world(const World& world, const TraversalStep& step) {
    return step.instance == no_id ? dmat4(1) : world.instances[step.instance].to_world;
}

std::string node_name(const World& world, const TraversalStep& step) {
    const bool top = step.instance == no_id;
    if (step.node.is_leaf())
        return top ? fmt::format("instance {}", world.top.item(step.node, 0))
                   : "leaf of " + counted(step.node.count(), "triangle");
    if (step.node != Tree::root())
        return fmt::format("{}node {}", top ? "top " : "", step.node.index());
    return top ? "top root" : "root";
}

std::string step_text(const Picker& picker, const Traversal& traversal, size_t index) {
    const TraversalStep& step = traversal.steps[index];
    const std::string node = node_name(picker.world(), step);
    if (step.kind == StepKind::enter) return "Enter " + node;
    if (step.kind == StepKind::too_far)
        return fmt::format("Drop {}: it starts at t = {}, behind the hit", node,
                           rounded_text(step.t));
    if (step.kind == StepKind::miss)
        return fmt::format("Skip {}: {}", node,
                           step.nearest == infinity ? "the ray misses its box"
                                                    : "its box is not met before the hit");

    const TriangleId id{step.instance, step.triangle};
    const std::string test = "Test " + triangle_name(picker.scene(), id);
    const Reason reason = classify(test_of(picker.scene(), id, traversal.ray));
    if (reason != Reason::hit) return fmt::format("{}: {}", test, label(reason));
    if (step.t == step.nearest)
        return fmt::format("{}: hit, and the ray now ends at t = {}", test, rounded_text(step.t));
    return test + ": hit, but not the nearest one drawn";
}

std::vector<StepRun> step_runs(const Traversal& traversal) {
    const auto is_miss = [&](size_t i) { return traversal.steps[i].kind == StepKind::miss; };
    std::vector<StepRun> runs;
    for (size_t i = 0; i < traversal.steps.size(); ++i) {
        if (i == 0 || !is_miss(i - 1) || !is_miss(i)) runs.push_back({i});
        runs.back().last = i;
    }
    return runs;
}

std::string run_text(const Picker& picker, const Traversal& traversal, StepRun run) {
    if (run.first == run.last) return step_text(picker, traversal, run.first);
    return fmt::format("Skip {} boxes: {}", run.last - run.first + 1,
                       traversal.steps[run.first].nearest == infinity
                           ? "the ray misses them"
                           : "none is met before the hit");
}

std::optional<size_t> cutting_step(const Picker& picker, const Traversal& traversal,
                                   TriangleId id) {
    const World& world = picker.world();
    const WorldInstance& instance = world.instances[id.instance];
    const auto in_shape = world.shapes[instance.shape].valid(id.triangle);
    if (!in_shape || traversal.reached(id)) return std::nullopt;
    const Box shape_box = bounds(*in_shape);
    const Box world_box = transformed(instance.to_world, shape_box);

    for (size_t i = 0; i < traversal.steps.size(); ++i) {
        const TraversalStep& step = traversal.steps[i];
        if (step.kind != StepKind::miss && step.kind != StepKind::too_far) continue;
        if (step.instance == no_id
                ? holds_item(world.top, step.node, id.instance, world_box)
                : step.instance == id.instance &&
                      holds_item(world.trees[instance.shape], step.node, id.triangle, shape_box))
            return i;
    }
    return std::nullopt;
}

std::string fate_sentence(const Picker& picker, const Traversal& traversal, TriangleId id) {
    const Scene& scene = picker.scene();
    const std::optional<Hit>& pick = traversal.hit;
    if (pick && id_of(*pick) == id) return "It is the nearest hit, and so the pick.";

    const std::string skipped =
        traversal.reached(id)
            ? ""
            : fmt::format("Skipped by the BVH: {}.", why_skipped(picker, traversal, id));
    const TestCase test = test_of(scene, id, traversal.ray);
    const auto at = intersect(test.ray, test.triangle, test.mirrored);
    if (!at) return skipped.empty() ? "The BVH reached it, and the test rejected it." : skipped;

    std::string fate = "A valid hit, but on something hidden, cut away or transparent.";
    if (pick) {
        const Triangle winner = test_of(scene, id_of(*pick), test.ray).triangle;
        const int order = compare_along(test.ray, winner, *pick, test.triangle, *at);
        const std::string name = triangle_name(scene, id_of(*pick));
        if (order < 0)
            fate = fmt::format("A valid hit that lost to a nearer one: {} at t = {}.", name,
                               rounded_text(pick->t));
        else if (order == 0 && id_of(*pick) < id)
            fate = fmt::format("A valid hit that ties with {}; the lower id wins.", name);
    }
    return skipped.empty() ? fate : fate + " " + skipped;
}

std::optional<TriangleId> telling_triangle(const Picker& picker, const Traversal& traversal,
                                           const Visibility& visibility) {
    if (traversal.hit) return id_of(*traversal.hit);
    const Ray& ray = traversal.ray;
    for (const Ray& freed : {Ray{ray.origin, ray.direction}, Ray{ray.origin, -ray.direction}})
        if (const auto hit = picker.nearest(freed, visibility)) return id_of(*hit);

    std::optional<TriangleId> closest;
    double best = -infinity;
    for (const TriangleId id : traversal.tested) {
        const Trace k = trace(test_of(picker.scene(), id, ray));
        const double least_weight = std::min({k.w, k.u, k.v});
        if (!closest || least_weight > best) closest = id;
        if (least_weight > best) best = least_weight;
    }
    return closest ? closest : triangle_beside(picker, ray);
}

}  // namespace triscope
