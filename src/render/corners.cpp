#include "render/corners.h"

#include <atomic>

#include "base/parallel.h"
#include "geometry/predicates.h"

namespace triscope::render {
namespace {

constexpr size_t packing_block = 1 << 15;

uint32_t packed_color(const dvec4& color, bool linear) {
    uint32_t packed = 0;
    for (int k = 0; k < 4; ++k) {
        double value = color[k] > 0 ? std::min(color[k], 1.0) : 0;
        if (linear && k < 3) {
            value = value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
        }
        packed |= uint32_t(std::lrint(value * 255)) << 8 * k;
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

template <int N>
uint32_t index_at_vertex(const Attribute<N>& attribute, uint32_t vertex) {
    return attribute.domain == Domain::vertex ? attribute.index_of(vertex) : no_id;
}

}  // namespace

Corners::Corners(const Scene& scene, const Mesh& mesh, bool smooth, Progress& progress)
    : mesh_(mesh),
      vertex_ids_(mesh.triangles().vertex_ids),
      file_normals_(all_packed(mesh.normals.values,
                               [](const dvec3& normal) { return packed_normal(unit(normal)); })),
      colors_(all_packed(mesh.colors.values, [&](const dvec4& color) {
          return packed_color(color, scene.linear_colors);
      })) {
    std::atomic<bool> lacking = false;
    parallel_for(smooth ? mesh.triangle_count() : 0, packing_block, [&](size_t begin, size_t end) {
        std::array<uint32_t, 3> normals{};
        for (size_t t = begin; t < end && !lacking; ++t) {
            if (!take_file_normals(t, normals)) lacking = true;
        }
    });
    if (lacking) computed_.emplace(mesh.triangles(), progress);
}

bool Corners::take_file_normals(uint32_t triangle, std::array<uint32_t, 3>& normals) const {
    for (int k = 0; k < 3; ++k) {
        const uint32_t index = mesh_.value_index(mesh_.normals, triangle, k);
        if (index == no_id || file_normals_[index] == zero_normal) return false;
        normals[k] = file_normals_[index];
    }
    return true;
}

std::array<uint32_t, 3> Corners::flat_normals(uint32_t triangle) const {
    const uint32_t normal = packed_normal(unit_normal(mesh_.triangles()[triangle]));
    return {normal, normal, normal};
}

std::array<Coat, 3> Corners::coats(uint32_t triangle) const {
    std::array<uint32_t, 3> colors{no_id, no_id, no_id};
    for (int k = 0; k < 3 && !colors_.empty(); ++k)
        colors[k] = mesh_.value_index(mesh_.colors, triangle, k);
    const bool colored = std::max({colors[0], colors[1], colors[2]}) != no_id;
    const auto uvs = mesh_.uvs.empty() ? std::nullopt : mesh_.corner_values(mesh_.uvs, triangle);
    std::array<Coat, 3> found{};
    for (int k = 0; k < 3; ++k)
        found[k] = {uvs ? (*uvs)[k] : dvec2(0), color_at(colored ? colors[k] : no_id)};
    return found;
}

uint32_t Corners::vertex_normal(uint32_t vertex) const {
    const uint32_t index = index_at_vertex(mesh_.normals, vertex);
    return index == no_id ? zero_normal : file_normals_[index];
}

Coat Corners::vertex_coat(uint32_t vertex) const {
    return {glm::vec2(0), color_at(index_at_vertex(mesh_.colors, vertex))};
}

bool Corners::has_uvs(uint32_t triangle) const {
    return !mesh_.uvs.empty() && mesh_.corner_values(mesh_.uvs, triangle);
}

}  // namespace triscope::render
