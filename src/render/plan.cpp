#include "render/plan.h"

namespace triscope::render {
namespace {

constexpr double cost_of_draw = 100;
constexpr double cost_of_instance = 20;
constexpr double cost_of_dot = 2;
constexpr double most_in_a_draw = 1 << 14;

/// An instance that may be in the picture.
struct Sighting {
    const PlacedShape* placement;
    dvec3 center;
    double pixel;  ///< The length of a pixel where detail matters most.
};

Buffer<Sighting> sightings(const PreparedScene& prepared, const Frame& frame, const View& view,
                           const Isolation* isolation) {
    const auto& [hidden, section, isolated] = frame.visibility;
    const double slope = section ? magnitude(*section) : 0;
    Buffer<Sighting> seen;
    seen.reserve(prepared.placements.size());
    for (const PlacedShape& p : prepared.placements) {
        if (p.instance < hidden.size() && hidden[p.instance]) continue;
        if (section && glm::dot(*section, dvec4(p.center, 1)) > p.radius * slope) continue;
        if (isolation && !isolation->touches(p.instance)) continue;
        const dvec3 center = view.projector.in_view(p.center);
        if (!view.sees(center, p.radius)) continue;
        const double depth = std::max(center.z - p.radius, std::min(view.focus, p.radius));
        seen.push_back({&p, center, view.projector.pixel_length(depth)});
    }
    return seen;
}

/// Makes the plan for one tolerance, and gives up once it costs more than the budget.
class Planner {
public:
    Planner(PreparedScene& prepared, const View& view, Isolation* isolation, double tolerance,
            double budget)
        : prepared_(prepared), view_(view), isolation_(isolation), budget_(budget) {
        plan_.tolerance = tolerance;
    }

    std::optional<Plan> run(const Buffer<Sighting>& seen) {
        for (size_t i = 0; i < seen.size() && plan_.cost + waiting_ <= budget_; ++i) {
            const PlacedShape& placement = *seen[i].placement;
            Shape& shape = prepared_.shapes[placement.mesh];
            add(seen[i], shape);
            const PlacedShape* next = i + 1 < seen.size() ? seen[i + 1].placement : nullptr;
            if (!next || next->mesh != placement.mesh || next->mirrored != placement.mirrored) {
                close_batches(shape);
            }
        }
        if (plan_.cost + waiting_ > budget_) return std::nullopt;
        return std::move(plan_);
    }

private:
    void add(const Sighting& seen, const Shape& shape) {
        const PlacedShape& placement = *seen.placement;
        const double allowed = plan_.tolerance * seen.pixel;
        if (placement.radius < allowed && seen.center.z > placement.radius) return add_dot(seen);
        size_t level = shape.levels.size() - 1;
        while (level > 0 && shape.levels[level].error * placement.stretch > allowed) --level;
        batches_.resize(std::max(batches_.size(), shape.levels.size()));
        batches_[level].push_back(&placement);
        waiting_ += cost_of_instance;
    }

    /// Keeps the nearest dot in each square of the picture.
    void add_dot(const Sighting& seen) {
        const double side = plan_.tolerance;
        if (squares_.empty()) {
            square_counts_ = glm::ceil(dvec2(view_.size) / side);
            squares_.assign(size_t(square_counts_.x) * square_counts_.y, no_id);
        }
        const glm::ivec2 at = glm::clamp(view_.projector.pixel_of(seen.center) / side, dvec2(0),
                                         dvec2(square_counts_ - 1));
        uint32_t& index = squares_[size_t(at.y) * square_counts_.x + at.x];
        const Dot dot{seen.placement, seen.center,
                      float(1.2 * seen.placement->radius / seen.pixel)};
        if (index == no_id) {
            index = plan_.dots.size();
            plan_.dots.push_back(dot);
            plan_.cost += cost_of_dot;
            return;
        }
        Dot& kept = plan_.dots[index];
        const float merged = std::min<float>(1.4 * side, kept.pixels + 0.3f * dot.pixels);
        if (dot.center.z < kept.center.z) kept = dot;
        kept.pixels = std::max(kept.pixels, merged);
    }

    void close_batches(Shape& shape) {
        for (size_t level = 0; level < batches_.size(); ++level) {
            if (batches_[level].empty()) continue;
            const size_t first = plan_.placements.size();
            plan_.placements.insert(plan_.placements.end(), batches_[level].begin(),
                                    batches_[level].end());
            const bool cull = shape.levels[level].chunks.size() + shape.loose.size() > 2 ||
                              batches_[level].size() == 1;
            for (Chunk& chunk : shape.levels[level].chunks)
                add_draws(chunk, first, shape.levels[level].error > 0, cull);
            for (Chunk& chunk : shape.loose)
                add_draws(chunk, first, shape.loose_count > 4096 && plan_.tolerance > 0, cull);
            batches_[level].clear();
        }
        waiting_ = 0;
    }

    /// Draws a chunk for the placements from `first` on.
    void add_draws(Chunk& chunk, size_t first, bool simplified, bool cull) {
        Draw draw{.chunk = &chunk, .count = chunk.count, .simplified = simplified};
        if (simplified && chunk.corners < 3) {
            draw.count = std::ceil(chunk.count / (plan_.tolerance * plan_.tolerance));
        }
        const auto flush = [&] {
            if (draw.instances == 0) return;
            plan_.draws.push_back(draw);
            plan_.cost += draw.cost();
            draw.instances = 0;
        };
        for (size_t i = first; i < plan_.placements.size() && plan_.cost <= budget_; ++i) {
            const uint32_t instance = plan_.placements[i]->instance;
            if (isolation_) draw.only = &isolation_->triangles(instance, chunk);
            if ((draw.only && draw.only->empty()) || (cull && !in_sight(chunk, instance))) {
                flush();
                continue;
            }
            if (draw.instances++ == 0) draw.first = i;
            if (draw.only || draw.cost() > most_in_a_draw) flush();
        }
        flush();
    }

    bool in_sight(const Chunk& chunk, uint32_t instance) const {
        const Box box = transformed(prepared_.scene->instances[instance].to_world, chunk.bounds);
        return view_.sees(view_.projector.in_view(box.center()), 0.5 * magnitude(box.size()));
    }

    PreparedScene& prepared_;
    const View& view_;
    Isolation* isolation_;
    double budget_;
    Plan plan_;
    std::vector<std::vector<const PlacedShape*>> batches_;  ///< Of the current mesh, by level.
    double waiting_ = 0;                                    ///< The least that they will cost.
    std::vector<uint32_t> squares_;                         ///< The dot in each square.
    glm::ivec2 square_counts_{0};
};

/// Sorts draws from near to far, so that less is shaded and then covered. A blended material is
/// drawn twice: solid where it is opaque, which most such surfaces mostly are, then from far to
/// near.
void order_draws(Plan& plan, const Scene& scene, const View& view, bool blends) {
    std::vector<std::pair<double, size_t>> order;
    for (const Draw& draw : plan.draws) {
        const dmat4& to_world = scene.instances[plan.placements[draw.first]->instance].to_world;
        const dvec3 center = transform_point(to_world, draw.chunk->bounds.center());
        const dvec3 seen = view.projector.in_view(center);
        order.emplace_back(is_finite(seen) ? seen.z : 0, order.size());
    }
    std::ranges::sort(order);
    const std::vector<Draw> unsorted = plan.draws;
    for (size_t i = 0; i < order.size(); ++i) plan.draws[i] = unsorted[order[i].second];
    for (size_t i = order.size(); blends && i-- > 0;) {
        Draw draw = plan.draws[i];
        const Material* material = draw.chunk->material;
        if (!material || material->alpha_mode != AlphaMode::blend) continue;
        draw.translucent = true;
        plan.draws.push_back(draw);
        plan.cost += draw.cost();
    }
}

}  // namespace

double Draw::cost() const {
    return cost_of_draw + instances * (cost_of_instance + (only ? only->size() : count));
}

Plan plan_frame(PreparedScene& prepared, const Frame& frame, const View& view, Isolation* isolation,
                Limits limits) {
    const Buffer<Sighting> seen = sightings(prepared, frame, view, isolation);
    // Past this, a stand-in would no longer look like the scene.
    const double coarsest = std::min(limits.tolerance, std::max(1.0, view.size.y / 12.0));
    const double finest = std::max(1.5, limits.guess / 1.25);
    for (double tolerance = 0;;
         tolerance = std::min(coarsest, std::max(finest, 1.25 * tolerance))) {
        const double budget = tolerance < coarsest ? limits.cost : infinity;
        if (auto plan = Planner(prepared, view, isolation, tolerance, budget).run(seen)) {
            const bool blends = frame.display.shading != Shading::triangle_id && !frame.paint;
            order_draws(*plan, *prepared.scene, view, blends);
            return std::move(*plan);
        }
    }
}

uint64_t first_paint(const PreparedScene& prepared, const PlacedShape& placement,
                     const Paint& paint) {
    const Shape& shape = prepared.shapes[placement.mesh];
    if (paint.kind == Paint::Kind::mesh_triangles) return shape.triangles_before;
    if (paint.kind == Paint::Kind::mesh_vertices) return shape.vertices_before;
    return prepared.scene->triangles_before[placement.instance];
}

}  // namespace triscope::render
