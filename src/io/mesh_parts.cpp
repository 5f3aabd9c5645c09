#include "io/mesh_parts.h"

#include <numeric>

#include "io/limits.h"

namespace triscope {
namespace {

void append_unless_stitch(uint32_t a, uint32_t b, uint32_t c, Buffer<uint32_t>& corners) {
    if (a == b || b == c || a == c) return;
    for (const uint32_t id : {a, b, c}) corners.push_back(id);
}

}  // namespace

Buffer<uint32_t> ids_up_to(size_t count) {
    Buffer<uint32_t> ids(count);
    parallel_for(count, 1 << 19, [&](size_t begin, size_t end) {
        std::iota(ids.data() + begin, ids.data() + end, static_cast<uint32_t>(begin));
    });
    return ids;
}

void set_face_sizes(Mesh& mesh, std::span<const uint32_t> sizes) {
    check_limit(mesh.corner_vertices.size(), max_elements, "face corners");
    if (std::all_of(sizes.begin(), sizes.end(), [](uint32_t size) { return size == 3; })) return;
    mesh.face_starts.resize(sizes.size() + 1);
    mesh.face_starts[0] = 0;
    std::partial_sum(sizes.begin(), sizes.end(), mesh.face_starts.begin() + 1);
}

void append_strip(std::span<const uint32_t> strip, Buffer<uint32_t>& corners) {
    // Every other triangle runs backwards; the order of its corners is the one glTF lays down.
    for (size_t i = 0; i + 2 < strip.size(); ++i)
        append_unless_stitch(strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2], corners);
}

void append_fan(std::span<const uint32_t> fan, Buffer<uint32_t>& corners) {
    for (size_t i = 0; i + 2 < fan.size(); ++i)
        append_unless_stitch(fan[i + 1], fan[i + 2], fan[0], corners);
}

void append_polyline(std::span<const uint32_t> line, Buffer<uint32_t>& segments) {
    for (size_t i = 0; i + 1 < line.size(); ++i)
        segments.insert(segments.end(), {line[i], line[i + 1]});
}

void normalise_colors(Buffer<dvec4>& colors) {
    // A value a little over 1 is a bright or badly rounded fraction. Alpha is judged by itself,
    // since "255 0 0 1" and "1 0 0 255" are both written.
    glm::bvec4 large(false);
    for (const dvec4& color : colors)
        for (int i = 0; i < 4; ++i) large[i] = large[i] || color[i] >= 2;
    const double rgb = large.r || large.g || large.b ? 255 : 1;
    const dvec4 full(rgb, rgb, rgb, large.a ? 255 : 1);
    for (dvec4& color : colors) color = glm::mix(color / full, dvec4(1), glm::isnan(color));
}

float to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

}  // namespace triscope
