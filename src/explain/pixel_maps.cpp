#include "explain/pixel_maps.h"

#include <numeric>

#include "base/parallel.h"

namespace triscope {
namespace {

/// Measures the ray through the centre of each pixel.
template <class Value, class Measure>
Buffer<Value> map_pixels(const Camera& camera, Progress& progress, const Measure& measure) {
    const size_t width = camera.size.x;
    Buffer<Value> values(width * camera.size.y);
    parallel_for(camera.size.y, 4, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        for (size_t y = begin; y < end; ++y)
            for (size_t x = 0; x < width; ++x)
                values[y * width + x] = measure(pixel_ray(camera, dvec2(x, y) + 0.5));
    });
    return values;
}

}  // namespace

Camera with_pixels_at_most(Camera camera, double pixels) {
    const double shrink = std::sqrt(pixels / camera.size.x / camera.size.y);
    if (shrink < 1) camera.size = glm::max(glm::round(dvec2(camera.size) * shrink), 1.0);
    return camera;
}

Buffer<uint8_t> reasons_by_pixel(const Camera& camera, const TestCase& test, Progress& progress) {
    const double length = magnitude(test.ray.direction);
    return map_pixels<uint8_t>(camera, progress, [&](const Ray& ray) {
        TestCase through = test;
        through.ray.origin = ray.origin;
        through.ray.direction = length * ray.direction;
        return static_cast<uint8_t>(ray_fault(through.ray) ? Reason::parallel : classify(through));
    });
}

CostMap costs_by_pixel(const Camera& camera, const Picker& picker, const Visibility& visibility,
                       Progress& progress) {
    const HitFilter filter = visible_only(picker.scene(), visibility);
    const auto costs = map_pixels<uint32_t>(camera, progress, [&](const Ray& ray) {
        const TraversalCost cost = traversal_cost(picker.world(), ray, filter);
        return cost.nodes_visited + cost.triangles_tested;
    });

    // A ray that meets no box below the root has not entered the tree.
    Buffer<uint32_t> entering;
    std::copy_if(costs.begin(), costs.end(), std::back_inserter(entering),
                 [](uint32_t cost) { return cost > 1; });
    CostMap map{Buffer<uint8_t>(costs.size(), 0)};
    if (entering.empty()) return map;
    const auto top = entering.begin() + entering.size() * 999 / 1000;
    std::nth_element(entering.begin(), top, entering.end());
    map.top = *top;
    map.most = *std::max_element(top, entering.end());
    map.mean = std::accumulate(entering.begin(), entering.end(), 0.0) / entering.size();
    for (size_t i = 0; i < costs.size(); ++i)
        if (costs[i] > 1) map.levels[i] = 1 + uint64_t{std::min(costs[i], map.top)} * 254 / map.top;
    return map;
}

std::shared_ptr<const Image> image_of(const Camera& camera, std::span<const uint8_t> map,
                                      std::span<const glm::u8vec4> colors) {
    auto image = std::make_shared<Image>(Image{"", camera.size.x, camera.size.y});
    image->pixels.resize(map.size());
    for (size_t i = 0; i < map.size(); ++i) image->pixels[i] = colors[map[i]];
    return image;
}

}  // namespace triscope
