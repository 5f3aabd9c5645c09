#include "render/mipmaps.h"

#include "base/parallel.h"

namespace triscope::render {
namespace {

Image halved(const Image& image) {
    Image half{.width = std::max(1, image.width / 2), .height = std::max(1, image.height / 2)};
    half.pixels.resize(size_t(half.width) * half.height);
    parallel_for(half.height, 64, [&](size_t begin, size_t end) {
        const size_t right = image.width > 1 ? 1 : 0;
        const size_t down = image.height > 1 ? image.width : 0;
        for (size_t y = begin; y < end; ++y) {
            for (size_t x = 0; x < size_t(half.width); ++x) {
                const glm::u8vec4* p = &image.pixels[2 * (y * image.width + x)];
                const glm::uvec4 sum = glm::uvec4(p[0]) + glm::uvec4(p[right]) +
                                       glm::uvec4(p[down]) + glm::uvec4(p[down + right]);
                half.pixels[y * half.width + x] = (sum + 2u) / 4u;
            }
        }
    });
    return half;
}

}  // namespace

std::vector<Image> mipmaps_of(const Image& image) {
    std::vector<Image> levels;
    if (image.pixels.empty()) return levels;
    for (const Image* last = &image; last->pixels.size() > 1; last = &levels.back()) {
        levels.push_back(halved(*last));
    }
    return levels;
}

}  // namespace triscope::render
