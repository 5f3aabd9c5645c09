#include "explain/leak.h"

#include <fmt/format.h>

#include <numbers>
#include <random>

#include "base/text.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

/// A search also ends after this many triangle tests, which only a heap of triangles reaches.
constexpr uint64_t most_leak_tests = 30'000'000;

class LeakHunter {
public:
    LeakHunter(const Picker& picker, const Kernel& kernel, const LeakOptions& options)
        : picker_(picker),
          kernel_(kernel),
          filter_(visible_only(picker.scene(), options.visibility)),
          random_(options.seed) {}

    bool exhausted() const { return tests_ > most_leak_tests; }

    std::optional<Leak> try_one(bool at_vertex) {
        const Scene& scene = picker_.scene();
        const TriangleId id = numbered_triangle(scene, random_() % scene.triangle_count());
        const auto corners = scene.world_triangle(id.instance, id.triangle);
        if (!corners || is_degenerate(*corners)) return std::nullopt;

        const size_t k = random_() % 3;
        const dvec3 from = (*corners)[k];
        const dvec3 edge = (*corners)[(k + 1) % 3] - from;
        const dvec3 target = at_vertex ? from : from + between(0.2, 0.8) * edge;
        const double size = magnitude(bounds(*corners).size());
        const double side = is_mirror(scene.instances[id.instance].to_world) ? -1 : 1;
        Ray ray = aimed_at(target, side * unit_normal(*corners), size);
        if (ray_fault(ray)) return std::nullopt;
        // An epsilon is meant for directions near unit length. A power of two changes no rounding.
        const int exponent = std::ilogb(magnitude(ray.direction));
        for (int i = 0; i < 3; ++i) ray.direction[i] = std::ldexp(ray.direction[i], -exponent);

        if (ray_fault(ray) || kernel_hits_near(ray, target, size)) return std::nullopt;
        const auto hit = nearest_hit(picker_.world(), ray, filter_);
        if (!hit || magnitude(ray.at(hit->t) - target) > size / 16 ||
            !surrounded(ray, hit->t, size))
            return std::nullopt;
        return Leak{ray, *hit, at_vertex};
    }

private:
    /// The standard distributions differ between libraries; this does not.
    double between(double low, double high) {
        return low + (high - low) * 0x1p-53 * static_cast<double>(random_() >> 11);
    }

    /// A ray that comes to the front at a slant, and reaches `target` at t = 1.
    Ray aimed_at(const dvec3& target, const dvec3& normal, double size) {
        dvec3 back = normal;
        for (int i = 0; i < 3; ++i) back[i] += between(-0.4, 0.4);
        const dvec3 origin = target + size * std::exp2(between(1, 5)) * back;
        if (kernel_.in_float()) {
            const dvec3 rounded = glm::vec3(origin);
            const Ray ray{rounded, glm::vec3(target - rounded)};
            if (magnitude(rounded - origin) < size) return ray;
        }
        return {origin, target - origin};
    }

    /// Whether the kernel hits any triangle that rounding could bring to the target.
    bool kernel_hits_near(const Ray& ray, const dvec3& target, double size) {
        const World& world = picker_.world();
        const double reach =
            size / 16 + (kernel_.in_float() ? 0x1p-22 : 0x1p-51) * max_norm(target);
        const Box around{target - reach, target + reach};
        bool hits = false;
        for_each_near(world.top, around, [&](uint32_t instance) {
            if (hits || (filter_.hides_instance && filter_.hides_instance(instance))) return;
            const WorldInstance& placed = world.instances[instance];
            const dvec3 shift(placed.to_world[3]);
            const Box in_shape =
                transformed(dmat4(placed.to_shape), Box{around.min - shift, around.max - shift});
            for_each_near(world.trees[placed.shape], in_shape, [&](uint32_t triangle) {
                ++tests_;
                if (hits) return;
                const auto corners = picker_.scene().world_triangle(instance, triangle);
                hits =
                    corners && classify({ray, *corners, placed.mirrored, kernel_}) == Reason::hit;
            });
        });
        return hits;
    }

    /// Whether rays all around this one meet the surface too. Losing a rim or a silhouette by a
    /// rounding error is no leak.
    bool surrounded(const Ray& ray, double t, double size) const {
        const dvec3 along = unit(ray.direction);
        const dvec3 x =
            unit(glm::cross(along, std::abs(along.x) < 0.5 ? dvec3(1, 0, 0) : dvec3(0, 1, 0)));
        const dvec3 y = glm::cross(along, x);
        const double depth = size / magnitude(ray.direction);
        for (int i = 0; i < 16; ++i) {
            const double angle = i * std::numbers::pi / 8;
            const dvec3 offset = size / 1024 * (std::cos(angle) * x + std::sin(angle) * y);
            const Ray beside{ray.origin + offset, ray.direction, t - depth, t + depth};
            if (ray_fault(beside) || !nearest_hit(picker_.world(), beside, filter_)) return false;
        }
        return true;
    }

    const Picker& picker_;
    Kernel kernel_;
    HitFilter filter_;
    std::mt19937_64 random_;
    uint64_t tests_ = 0;
};

}  // namespace

LeakSearch find_leak(const Picker& picker, const Kernel& kernel, const LeakOptions& options,
                     Progress& progress) {
    LeakSearch search;
    if (picker.scene().triangle_count() == 0) return search;
    LeakHunter hunter(picker, kernel, options);
    while (!search.leak && search.rays_tried < options.most_rays && !hunter.exhausted()) {
        progress.report("aiming at edges and vertices",
                        static_cast<float>(search.rays_tried) / options.most_rays);
        // Edges make the plainer picture, and vertices leak more often.
        search.leak = hunter.try_one(search.rays_tried++ % 4 == 3);
    }
    return search;
}

std::string leak_sentence(const Scene& scene, const Kernel& kernel, const LeakSearch& search) {
    if (!search.leak)
        return fmt::format("The {} kernel lost none of {} aimed at edges and vertices.",
                           name(kernel.kind), counted(search.rays_tried, "ray"));
    return fmt::format("Leak after {}: the {} kernel lets this one through {} of {}.",
                       counted(search.rays_tried, "ray"), name(kernel.kind),
                       search.leak->at_vertex ? "a vertex" : "an edge",
                       triangle_name(scene, id_of(search.leak->hit)));
}

}  // namespace triscope
