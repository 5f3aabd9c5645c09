#include "scene/normals.h"

#include <numbers>
#include <numeric>

#include "base/parallel.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

/// A vertex is smooth if no triangle around it leans further than this from their mean.
const double smooth_cosine = std::cos(glm::radians(35.0));
/// Elsewhere a triangle blends only with those that meet it at less than this.
const double crease_cosine = std::cos(glm::radians(40.0));
/// Blending is quadratic in the size of the fan, so creased fans past this size stay flat.
constexpr size_t largest_blended_fan = 256;

/// One triangle of the fan around a vertex.
struct Blade {
    dvec3 normal;
    double angle;
};

/// Nothing for a triangle that is invalid or has no area.
std::optional<Blade> blade_at(const TriangleList& triangles, uint32_t triangle, int corner) {
    const auto corners = triangles.valid(triangle);
    if (!corners) return std::nullopt;
    const dvec3 normal = unit_normal(*corners);
    if (normal == dvec3(0)) return std::nullopt;
    return Blade{normal, corner_angle(*corners, corner)};
}

/// atan2(y, x) for y > 0, within 2e-8, by Hastings' polynomial for the arctangent.
double quick_angle(double y, double x) {
    const double t = std::min(y, std::abs(x)) / std::max(y, std::abs(x));
    const double s = t * t;
    const double low = 1 + s * (-0.3333314528 + s * (0.1999355085 + s * -0.1420889944));
    const double high =
        0.1065626393 +
        s * (-0.0752896400 + s * (0.0429096138 + s * (-0.0161657367 + s * 0.0028662257)));
    const double small = t * (low + (s * s) * (s * s) * high);
    const double acute = y > std::abs(x) ? std::numbers::pi / 2 - small : small;
    return x < 0 ? std::numbers::pi - acute : acute;
}

/// `blade_at` to the precision of a picture, and several times quicker.
std::optional<Blade> quick_blade_at(const TriangleList& triangles, uint32_t triangle, int corner) {
    const uint32_t* ids = &triangles.vertex_ids[3 * size_t{triangle}];
    const Numbers<3>& positions = *triangles.positions;
    if (std::max({ids[0], ids[1], ids[2]}) >= positions.size()) return std::nullopt;
    const dvec3 apex = positions[ids[corner]];
    const dvec3 a = positions[ids[corner == 2 ? 0 : corner + 1]] - apex;
    const dvec3 b = positions[ids[corner == 0 ? 2 : corner - 1]] - apex;
    const dvec3 normal = glm::cross(a, b);
    const double squared = glm::dot(normal, normal);
    const double along = glm::dot(a, b);
    // Slivers, and scales at which the squares leave double's range, take the careful way.
    if (!std::isnormal(squared) || !(squared > 1e-16 * along * along))
        return blade_at(triangles, triangle, corner);
    const double length = std::sqrt(squared);
    return Blade{normal * (1 / length), quick_angle(length, along)};
}

/// The one normal of a smooth vertex.
std::optional<dvec3> shared_normal(std::span<const Blade> fan) {
    dvec3 sum(0);
    for (const Blade& blade : fan) sum += blade.angle * blade.normal;
    const dvec3 mean = unit(sum);
    for (const Blade& blade : fan)
        if (glm::dot(blade.normal, mean) < smooth_cosine) return std::nullopt;
    return mean;
}

/// The normal at a creased vertex, for the triangle that faces along `own`.
dvec3 creased_normal(std::span<const Blade> fan, const dvec3& own) {
    if (fan.size() > largest_blended_fan) return own;
    dvec3 sum(0);
    for (const Blade& blade : fan)
        if (glm::dot(blade.normal, own) >= crease_cosine) sum += blade.angle * blade.normal;
    return sum == dvec3(0) ? own : unit(sum);
}

/// For each vertex, the places in `vertex_ids` that name it, in rising order.
struct VertexUses {
    Buffer<uint32_t> starts;
    Buffer<uint32_t> places;

    VertexUses(std::span<const uint32_t> vertex_ids, size_t vertex_count)
        : starts(vertex_count + 2, 0), places(vertex_ids.size()) {
        for (const uint32_t id : vertex_ids)
            if (id < vertex_count) ++starts[id + 2];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (uint32_t place = 0; place < vertex_ids.size(); ++place)
            if (vertex_ids[place] < vertex_count) places[starts[vertex_ids[place] + 1]++] = place;
    }

    std::span<const uint32_t> of(size_t vertex) const {
        return {places.data() + starts[vertex], places.data() + starts[vertex + 1]};
    }
};

}  // namespace

std::array<dvec3, 3> computed_normals(const Mesh& mesh, uint32_t triangle,
                                      std::span<const uint32_t> nearby) {
    const TriangleList triangles = mesh.triangles();
    std::array<dvec3, 3> normals{};
    for (int k = 0; k < 3; ++k) {
        std::vector<Blade> fan;
        for (const uint32_t other : nearby)
            for (int corner = 0; corner < 3; ++corner)
                if (triangles.vertex_ids[3 * other + corner] ==
                    triangles.vertex_ids[3 * triangle + k])
                    if (const auto blade = blade_at(triangles, other, corner))
                        fan.push_back(*blade);
        const auto shared = shared_normal(fan);
        normals[k] = shared ? *shared : creased_normal(fan, unit_normal(triangles[triangle]));
    }
    return normals;
}

ComputedNormals computed_normals(const Mesh& mesh) {
    const TriangleList triangles = mesh.triangles();
    const size_t vertex_count = mesh.positions.size();
    const VertexUses uses(triangles.vertex_ids, vertex_count);
    ComputedNormals result;
    result.values.resize(vertex_count);
    result.indices.assign(triangles.vertex_ids.begin(), triangles.vertex_ids.end());

    constexpr size_t block = 1 << 13;
    std::vector<std::vector<std::pair<uint32_t, glm::vec3>>> creased(
        block_count(vertex_count, block));
    parallel_for(vertex_count, block, [&](size_t begin, size_t end) {
        std::vector<Blade> fan;
        std::vector<uint32_t> places;
        for (size_t vertex = begin; vertex < end; ++vertex) {
            fan.clear();
            places.clear();
            for (const uint32_t place : uses.of(vertex)) {
                const auto blade = quick_blade_at(triangles, place / 3, place % 3);
                if (!blade) continue;
                fan.push_back(*blade);
                places.push_back(place);
            }
            const auto shared = shared_normal(fan);
            result.values[vertex] = shared.value_or(dvec3(0));
            for (size_t i = 0; i < fan.size() && !shared; ++i)
                creased[begin / block].emplace_back(places[i], creased_normal(fan, fan[i].normal));
        }
    });
    for (const auto& corners : creased)
        for (const auto& [place, normal] : corners) {
            result.indices[place] = result.values.size();
            result.values.push_back(normal);
        }
    return result;
}

std::optional<std::array<dvec3, 3>> file_normals(const Mesh& mesh, uint32_t triangle) {
    const auto normals = mesh.corner_values(mesh.normals, triangle);
    const auto usable = [](const dvec3& n) { return is_finite(n) && n != dvec3(0); };
    return normals && std::all_of(normals->begin(), normals->end(), usable) ? normals
                                                                            : std::nullopt;
}

}  // namespace triscope
