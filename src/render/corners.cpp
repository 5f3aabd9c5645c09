#include "render/corners.h"

#include <atomic>

#include "base/parallel.h"

namespace triscope::render {
namespace {

constexpr size_t packing_block = 1 << 15;

/// What a zero or non-finite normal packs to.
constexpr uint32_t no_normal = ~0u;

uint32_t packed_normal(const dvec3& normal) {
    const dvec3 direction = unit(normal);
    if (direction == dvec3(0)) return no_normal;
    const glm::uvec3 bits(direction * 511.0 + 511.5);
    return bits.x | bits.y << 10 | bits.z << 20;
}

uint32_t packed_color(const dvec4& color, bool linear) {
    uint32_t packed = 0;
    for (int k = 0; k < 4; ++k) {
        double value = color[k] > 0 ? std::min(color[k], 1.0) : 0;
        if (linear && k < 3) {
            value = value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
        }
        packed |= uint32_t(std::lround(value * 255)) << 8 * k;
    }
    return packed;
}

template <class Values, class Pack>
Buffer<uint32_t> all_packed(const Values& values, const Pack& pack) {
    Buffer<uint32_t> packed(values.size());
    parallel_for(values.size(), packing_block, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) packed[i] = pack(values[i]);
    });
    return packed;
}

}  // namespace

Corners::Corners(const Scene& scene, const Mesh& mesh)
    : mesh_(mesh),
      file_normals_(all_packed(mesh.normals.values, packed_normal)),
      colors_(all_packed(mesh.colors.values, [&](const dvec4& color) {
          return packed_color(color, scene.linear_colors);
      })) {
    std::atomic<bool> lacking = false;
    parallel_for(mesh.triangle_count(), packing_block, [&](size_t begin, size_t end) {
        std::array<Corner, 3> corners;
        for (size_t t = begin; t < end && !lacking; ++t) {
            if (!take_file_normals(t, corners)) lacking = true;
        }
    });
    if (!lacking) return;
    ComputedNormals computed = computed_normals(mesh);
    computed_normals_ = all_packed(computed.values, packed_normal);
    computed_indices_ = std::move(computed.indices);
}

bool Corners::take_file_normals(uint32_t triangle, std::array<Corner, 3>& corners) const {
    if (file_normals_.empty()) return false;
    for (int k = 0; k < 3; ++k) {
        const uint32_t index = mesh_.value_index(mesh_.normals, triangle, k);
        if (index == no_id || file_normals_[index] == no_normal) return false;
        corners[k].normal = file_normals_[index];
    }
    return true;
}

std::array<Corner, 3> Corners::of_triangle(uint32_t triangle) const {
    std::array<Corner, 3> corners;
    const bool from_file = take_file_normals(triangle, corners);
    std::array<uint32_t, 3> colors{no_id, no_id, no_id};
    for (int k = 0; k < 3; ++k) {
        if (!from_file) corners[k].normal = computed_normals_[computed_indices_[3 * triangle + k]];
        if (!colors_.empty()) colors[k] = mesh_.value_index(mesh_.colors, triangle, k);
    }
    const bool colored = std::max({colors[0], colors[1], colors[2]}) != no_id;
    for (int k = 0; k < 3; ++k) corners[k].color = color_at(colored ? colors[k] : no_id);
    if (mesh_.uvs.empty()) return corners;
    if (const auto uvs = mesh_.corner_values(mesh_.uvs, triangle)) {
        for (int k = 0; k < 3; ++k) corners[k].uv = (*uvs)[k];
    }
    return corners;
}

Corner Corners::of_vertex(uint32_t vertex) const {
    const auto index = [&](const auto& attribute) {
        return attribute.domain == Domain::vertex ? attribute.index_of(vertex) : no_id;
    };
    const uint32_t normal =
        index(mesh_.normals) == no_id ? no_normal : file_normals_[index(mesh_.normals)];
    constexpr uint32_t zero = 511 | 511 << 10 | 511 << 20;
    return {normal == no_normal ? zero : normal, color_at(index(mesh_.colors))};
}

bool Corners::has_uvs(uint32_t triangle) const {
    return !mesh_.uvs.empty() && mesh_.corner_values(mesh_.uvs, triangle);
}

Packing::Packing(const Mesh& mesh) {
    const Box& bounds = mesh.bounds;
    if (bounds.empty()) return;
    if (mesh.positions.floats.empty()) origin = glm::clamp(dvec3(0), bounds.min, bounds.max);
    const double reach = std::max(max_norm(bounds.min - origin), max_norm(bounds.max - origin));
    if (std::isnormal(reach)) scale = std::ldexp(1.0, -std::ilogb(reach));
}

}  // namespace triscope::render
