#include "scene/bounds.h"

#include <mutex>
#include <numeric>

#include "base/parallel.h"

namespace triscope {
namespace {

void extend_by_all(Box& bounds, const Numbers<3>& positions, const dmat4& to_world) {
    std::mutex mutex;
    parallel_for(positions.size(), 1 << 16, [&](size_t begin, size_t end) {
        Box box;
        for (size_t i = begin; i < end; ++i)
            if (const dvec3 p = transform_point(to_world, positions[i]); is_finite(p))
                box.extend(p);
        const std::lock_guard lock(mutex);
        bounds.extend(box);
    });
}

/// Whether placing `box` gives finite points that are all in `bounds`.
bool lands_inside(const Box& box, const dmat4& to_world, const Box& bounds) {
    const Box placed = transformed(to_world, box);
    return !placed.empty() && glm::all(glm::greaterThanEqual(placed.min, bounds.min)) &&
           glm::all(glm::lessThanEqual(placed.max, bounds.max));
}

/// Whether `m` takes axes to axes, so that it takes a tight box to a tight box.
bool keeps_axes(const dmat4& m) {
    for (int row = 0; row < 3; ++row)
        if ((m[0][row] != 0) + (m[1][row] != 0) + (m[2][row] != 0) > 1) return false;
    return true;
}

/// A mesh's finite vertices in Z-order, under boxes around runs of 8, 64, 512, ... of them.
class VertexBoxes {
public:
    explicit VertexBoxes(const Mesh& mesh) {
        constexpr int bits = 6;
        constexpr uint32_t cells = 1 << 3 * bits;
        const auto cell_of = [&](const dvec3& p) {
            const dvec3 share = (p - mesh.bounds.min) / mesh.bounds.size();
            uint32_t cell = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const uint32_t step = share[axis] > 0 ? share[axis] * ((1 << bits) - 0.5) : 0;
                for (int bit = 0; bit < bits; ++bit) cell |= (step >> bit & 1) << (3 * bit + axis);
            }
            return cell;
        };
        std::vector<uint32_t> places(cells + 1);
        for (size_t i = 0; i < mesh.positions.size(); ++i)
            if (is_finite(mesh.positions[i])) ++places[cell_of(mesh.positions[i]) + 1];
        std::partial_sum(places.begin(), places.end(), places.begin());
        points_.resize(places.back());
        for (size_t i = 0; i < mesh.positions.size(); ++i)
            if (const dvec3 p = mesh.positions[i]; is_finite(p)) points_[places[cell_of(p)]++] = p;

        levels_.emplace_back(block_count(points_.size(), fan_out));
        for (size_t i = 0; i < points_.size(); ++i) levels_[0][i / fan_out].extend(points_[i]);
        while (levels_.back().size() > 1) {
            std::vector<Box> above(block_count(levels_.back().size(), fan_out));
            for (size_t i = 0; i < levels_.back().size(); ++i)
                above[i / fan_out].extend(levels_.back()[i]);
            levels_.push_back(std::move(above));
        }
    }

    void extend(Box& bounds, const dmat4& to_world) const {
        visit(levels_.size() - 1, 0, bounds, to_world);
    }

private:
    static constexpr size_t fan_out = 8;

    void visit(size_t level, size_t box, Box& bounds, const dmat4& to_world) const {
        if (lands_inside(levels_[level][box], to_world, bounds)) return;
        const size_t below = level == 0 ? points_.size() : levels_[level - 1].size();
        for (size_t i = box * fan_out; i < std::min(below, (box + 1) * fan_out); ++i) {
            if (level > 0)
                visit(level - 1, i, bounds, to_world);
            else if (const dvec3 p = transform_point(to_world, points_[i]); is_finite(p))
                bounds.extend(p);
        }
    }

    Buffer<dvec3> points_;
    std::vector<std::vector<Box>> levels_;
};

}  // namespace

Box world_bounds(const Scene& scene) {
    // One vertex of each instance gives a box that most of a crowd lies well inside.
    Box bounds;
    for (const Instance& instance : scene.instances) {
        const Numbers<3>& positions = scene.meshes[instance.mesh].positions;
        if (positions.empty()) continue;
        if (const dvec3 p = transform_point(instance.to_world, positions[0]); is_finite(p))
            bounds.extend(p);
    }

    // Sorting a mesh costs about as much as this many plain passes over it.
    constexpr size_t passes_before_sorting = 16;
    std::vector<size_t> passes(scene.meshes.size());
    std::vector<std::optional<VertexBoxes>> sorted(scene.meshes.size());
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        const dmat4& to_world = instance.to_world;
        if (mesh.bounds.empty() || lands_inside(mesh.bounds, to_world, bounds)) continue;
        const Box placed = transformed(to_world, mesh.bounds);
        if (keeps_axes(to_world) && is_finite(placed.min) && is_finite(placed.max)) {
            bounds.extend(placed);
        } else if (mesh.positions.size() < 256 || passes[instance.mesh]++ < passes_before_sorting) {
            extend_by_all(bounds, mesh.positions, to_world);
        } else {
            std::optional<VertexBoxes>& boxes = sorted[instance.mesh];
            if (!boxes) boxes.emplace(mesh);
            boxes->extend(bounds, to_world);
        }
    }
    return bounds;
}

}  // namespace triscope
