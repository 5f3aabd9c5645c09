#include "check/explore/uv_layout.h"

#include <atomic>

#include "base/parallel.h"
#include "geometry/moller_trumbore.h"
#include "scene/texture.h"

namespace triscope {
namespace {

/// Calls `plot(x, y, coverage)` for the pixels of a line a pixel wide, as Xiaolin Wu's does.
template <class Plot>
void trace_line(dvec2 from, dvec2 to, const glm::ivec2& size, const Plot& plot) {
    const int major = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1, minor = 1 - major;
    if (from[major] > to[major]) std::swap(from, to);
    const double first = std::max(std::ceil(from[major] - 0.5), 0.0);
    const double last = std::min(std::floor(to[major] - 0.5), size[major] - 1.0);
    if (!(first <= last)) return;
    const double slope = (to[minor] - from[minor]) / (to[major] - from[major]);
    for (int i = static_cast<int>(first); i <= last; ++i) {
        const double across = from[minor] + (i + 0.5 - from[major]) * slope - 0.5;
        if (!(across > -1 && across < size[minor])) continue;
        const int below = static_cast<int>(std::floor(across));
        for (int j = std::max(below, 0); j <= std::min(below + 1, size[minor] - 1); ++j)
            plot(major == 0 ? i : j, major == 0 ? j : i, 1 - std::abs(across - j));
    }
}

/// How much of each pixel the sides of faces cover, from 0 to 255.
std::vector<uint8_t> edge_coverage(const UvLayout& layout, const UvWindow& window,
                                   const Progress& progress) {
    const Mesh& mesh = layout.mesh();
    std::vector<uint8_t> coverage(size_t{1} * window.size.x * window.size.y);
    const auto plot = [&](int x, int y, double amount) {
        const std::atomic_ref<uint8_t> shared(coverage[size_t{1} * y * window.size.x + x]);
        const auto level = static_cast<uint8_t>(255 * amount);
        if (level > shared.load(std::memory_order_relaxed))
            shared.store(level, std::memory_order_relaxed);
    };
    parallel_for(mesh.triangle_count(), 16384, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        for (uint32_t triangle = begin; triangle < end; ++triangle) {
            const auto uv = layout.corners(triangle);
            const size_t around = mesh.face_vertices(mesh.face_of(triangle)).size();
            for (int k = 0; uv && k < 3; ++k) {
                const auto apart = std::abs(int64_t{mesh.corner_of(triangle, k)} -
                                            mesh.corner_of(triangle, (k + 1) % 3));
                if (apart == 1 || apart + 1 == static_cast<int64_t>(around))
                    trace_line(window.to_pixel((*uv)[k]), window.to_pixel((*uv)[(k + 1) % 3]),
                               window.size, plot);
            }
        }
    });
    return coverage;
}

/// Straight RGBA from 0 to 255.
dvec4 backdrop_at(const UvLayout& layout, const dvec2& uv, const dvec4& ink) {
    const bool in_square = uv.x >= 0 && uv.x < 1 && uv.y >= 0 && uv.y < 1;
    if (const Image* image = layout.image()) {
        const glm::ivec2 texel = texel_at(*layout.material, *image, uv);
        return dvec4(image->pixels[size_t{1} * texel.y * image->width + texel.x]) *
               dvec4(1, 1, 1, in_square ? 1 : 0.3);
    }
    if (!in_square) return {dvec3(ink), 0};
    return {dvec3(ink), (static_cast<int>(8 * uv.x) + static_cast<int>(8 * uv.y)) % 2 ? 16 : 30};
}

}  // namespace

const Image* UvLayout::image() const {
    if (!material || material->image == no_id) return nullptr;
    return scene->images[material->image].pixels.empty() ? nullptr
                                                         : &scene->images[material->image];
}

std::optional<std::array<dvec2, 3>> UvLayout::corners(uint32_t triangle) const {
    const Material* own = scene->material_of(mesh(), mesh().face_of(triangle));
    if ((own ? own->image : no_id) != (material ? material->image : no_id)) return std::nullopt;
    const auto uv = mesh().corner_values(mesh().uvs, triangle);
    return uv && is_finite(dvec3((*uv)[0] + (*uv)[1] + (*uv)[2], 0)) ? uv : std::nullopt;
}

Box UvLayout::bounds() const {
    Box box{dvec3(0), dvec3(1, 1, 0)};
    for (size_t i = 0; i < mesh().uvs.values.size(); ++i)
        if (const dvec3 uv(mesh().uvs.values[i], 0); is_finite(uv)) box.extend(uv);
    return box;
}

std::vector<Hit> UvLayout::hits_at(const dvec2& uv) const {
    // Looking straight down on the layout, this is a pick like any other.
    const Ray ray{dvec3(uv, 1)};
    std::vector<Hit> hits;
    for (uint32_t i = 0; i < mesh().triangle_count(); ++i) {
        const auto c = corners(i);
        if (!c) continue;
        const auto found =
            intersect(ray, {dvec3((*c)[0], 0), dvec3((*c)[1], 0), dvec3((*c)[2], 0)});
        if (found && scene->world_triangle(instance, i))
            hits.push_back(
                {{.w = found->w, .u = found->u, .v = found->v, .front_face = true}, instance, i});
    }
    return hits;
}

Image draw_uv_layout(const UvLayout& layout, const UvWindow& window, glm::u8vec4 ink,
                     const Progress& progress) {
    const std::vector<uint8_t> coverage = edge_coverage(layout, window, progress);
    Image picture{.width = window.size.x, .height = window.size.y};
    picture.pixels.resize(coverage.size());
    parallel_for(coverage.size(), 16384, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const dvec2 middle = dvec2(i % picture.width, i / picture.width) + 0.5;
            const dvec4 below = backdrop_at(layout, window.to_uv(middle), ink);
            // On a texture, edges are black or white, whichever shows.
            const bool light = glm::dot(dvec3(below), dvec3(0.3, 0.6, 0.1)) < 128;
            const dvec3 line =
                layout.image() && below.a > 128 ? dvec3(light ? 255 : 0) : dvec3(ink);
            const double over = 0.4 * coverage[i], alpha = over + below.a * (1 - over / 255);
            picture.pixels[i] =
                dvec4(glm::mix(dvec3(below), line, alpha > 0 ? over / alpha : 0), alpha);
        }
    });
    return picture;
}

}  // namespace triscope
