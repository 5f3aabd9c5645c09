#include "scene/fan.h"

namespace triscope {
namespace {

/// At a crease, a triangle blends only with those that meet it at less than 40°.
const double crease_cosine = std::cos(glm::radians(40.0));
/// Blending is quadratic in the size of the fan, so creased fans past this size stay flat.
constexpr size_t largest_blended_fan = 256;

}  // namespace

std::vector<Blade> blades_at(const TriangleList& triangles, std::span<const uint32_t> places) {
    Buffer<uint32_t> ids(3 * places.size());
    for (size_t i = 0; i < places.size(); ++i)
        std::copy_n(&triangles.vertex_ids[places[i] - places[i] % 3], 3, &ids[3 * i]);
    Buffer<Blades> whole(places.size());
    find_blades({triangles.positions, ids}, whole);
    std::vector<Blade> blades(places.size());
    for (size_t i = 0; i < places.size(); ++i) {
        if (whole[i].normal != dvec3(0))
            blades[i] = {whole[i].normal, whole[i].angles[places[i] % 3]};
    }
    return blades;
}

std::optional<dvec3> shared_normal(std::span<const Blade> fan) {
    dvec3 sum(0);
    for (const Blade& blade : fan) sum += blade.angle * blade.normal;
    const dvec3 mean = unit(sum);
    for (const Blade& blade : fan)
        if (blade.normal != dvec3(0) && glm::dot(blade.normal, mean) < smooth_cosine)
            return std::nullopt;
    return mean;
}

dvec3 creased_normal(std::span<const Blade> fan, const dvec3& own) {
    if (fan.size() > largest_blended_fan) return own;
    dvec3 sum(0);
    for (const Blade& blade : fan)
        if (glm::dot(blade.normal, own) >= crease_cosine) sum += blade.angle * blade.normal;
    return sum == dvec3(0) ? own : unit(sum);
}

}  // namespace triscope
