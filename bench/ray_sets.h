#pragma once

#include <random>

#include "pick/camera_request.h"
#include "scene/scene.h"

// The rays that the benchmarks cast. Those that Embree casts too are floats, so both get the same.

namespace triscope {

class RaySets {
public:
    explicit RaySets(const Scene& scene) : scene_(scene) {
        // Rays go where the triangles are, which in a huge room is a small part of the bounds.
        std::vector<dvec3> points(1000);
        for (dvec3& point : points) point = any_triangle()[0];
        for (int axis = 0; axis < 3; ++axis) {
            std::sort(points.begin(), points.end(),
                      [axis](auto& a, auto& b) { return a[axis] < b[axis]; });
            subject_.min[axis] = points[2][axis];
            subject_.max[axis] = points[points.size() - 3][axis];
        }
    }

    /// From all around the subject to anywhere in its box.
    std::vector<Ray> scattered(size_t count) {
        return towards(count, [&] { return subject_.min + subject_.size() * fractions(); });
    }

    /// From all around to a point of a triangle, with weights of which `zeros` are zero.
    std::vector<Ray> aimed(size_t count, int zeros) {
        return towards(
            count,
            [&] {
                dvec3 weights = fractions();
                for (int k = 0; k < zeros; ++k) weights[k] = 0;
                return interpolate(any_triangle(), weights / (weights.x + weights.y + weights.z));
            },
            false);
    }

    /// A square picture filled by the subject, in tiles of 4×4 pixels, which suits Embree's
    /// packets.
    std::vector<Ray> camera(int side) const {
        Camera view = requested_camera({.size = glm::ivec2(side)}, subject_, scene_.up);
        view.fov *= 0.8;
        std::vector<Ray> rays;
        for (int i = 0; i < side * side; ++i) {
            const int tile = i / 16;
            const dvec2 pixel(tile % (side / 4) * 4 + i % 4, tile / (side / 4) * 4 + i / 4 % 4);
            const Ray ray = pixel_ray(view, pixel + 0.5);
            rays.push_back({glm::vec3(ray.origin), glm::vec3(ray.direction)});
        }
        return rays;
    }

private:
    dvec3 fractions() {
        std::uniform_real_distribution<double> fraction;
        return {fraction(engine_), fraction(engine_), fraction(engine_)};
    }

    Triangle any_triangle() {
        const auto& before = scene_.triangles_before;
        while (true) {
            const uint64_t number = engine_() % scene_.triangle_count();
            const size_t instance =
                std::upper_bound(before.begin(), before.end(), number) - before.begin() - 1;
            if (const auto corners = scene_.world_triangle(instance, number - before[instance]))
                return *corners;
        }
    }

    template <class Target>
    std::vector<Ray> towards(size_t count, const Target& target, bool round_direction = true) {
        std::vector<Ray> rays(count);
        for (Ray& ray : rays) {
            ray.origin =
                glm::vec3(subject_.center() + unit(fractions() - 0.5) * magnitude(subject_.size()));
            ray.direction = target() - ray.origin;
            if (round_direction) ray.direction = glm::vec3(ray.direction);
        }
        return rays;
    }

    const Scene& scene_;
    Box subject_;
    std::mt19937_64 engine_{1};
};

}  // namespace triscope
