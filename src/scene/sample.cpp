#include "scene/sample.h"

#include <numbers>

namespace triscope {
namespace {

constexpr uint32_t knot_rings = 108;  // Along the tube.
constexpr uint32_t knot_sides = 14;   // Around it.
constexpr double full_turn = 2 * std::numbers::pi;

/// The tube's centre line: twice around the z axis and three times through the ring.
dvec3 knot_center(double a) {
    return {std::sin(a) + 2 * std::sin(2 * a), 2 * std::cos(2 * a) - std::cos(a),
            -1.15 * std::sin(3 * a)};
}

/// The surface; u runs along the tube and v around it, each from 0 to 1.
dvec3 knot_point(const dvec2& uv) {
    const double a = full_turn * uv.x;
    const dvec3 along = unit(knot_center(a + 1e-4) - knot_center(a - 1e-4));
    // The centre line never runs along z, so this frame turns smoothly and closes.
    const dvec3 side = unit(glm::cross(along, dvec3(0, 0, 1)));
    const double radius = 0.58 - 0.09 * std::cos(3 * a);
    const double b = full_turn * uv.y;
    return knot_center(a) + radius * (std::cos(b) * side + std::sin(b) * glm::cross(side, along));
}

dvec3 knot_normal(const dvec2& uv) {
    const auto slope = [&](const dvec2& h) { return knot_point(uv + h) - knot_point(uv - h); };
    return unit(glm::cross(slope({1e-4, 0}), slope({0, 1e-4})));
}

/// Teal, periwinkle, rose and amber, around the loop.
dvec4 knot_color(double u) {
    constexpr std::array<dvec3, 4> stops{
        {{0.22, 0.72, 0.72}, {0.45, 0.55, 0.92}, {0.90, 0.50, 0.62}, {0.96, 0.76, 0.40}}};
    const double place = u * stops.size();
    const auto stop = size_t(place);
    return {glm::mix(stops[stop], stops[(stop + 1) % stops.size()], place - stop), 1};
}

/// To four decimals, which read well in the hit panel.
template <class Vector>
Vector short_digits(const Vector& v) {
    return glm::round(v * 1e4) / 1e4 + 0.0;
}

}  // namespace

Scene sample_scene() {
    Mesh mesh;
    mesh.name = "Trefoil knot";
    // The seams share vertices but not UVs, so UVs have a row and a column more.
    mesh.uvs.domain = Domain::corner;
    const auto add_corner = [&](uint32_t ring, uint32_t side) {
        mesh.corner_vertices.push_back(ring % knot_rings * knot_sides + side % knot_sides);
        mesh.uvs.indices.push_back(ring * (knot_sides + 1) + side);
    };
    for (uint32_t ring = 0; ring <= knot_rings; ++ring) {
        for (uint32_t side = 0; side <= knot_sides; ++side) {
            const dvec2 uv(double(ring) / knot_rings, double(side) / knot_sides);
            mesh.uvs.values.doubles.push_back(short_digits(uv * dvec2(8, 1)));
            if (ring == knot_rings || side == knot_sides) continue;
            mesh.positions.doubles.push_back(short_digits(knot_point(uv)));
            mesh.normals.values.doubles.push_back(knot_normal(uv));
            mesh.colors.values.doubles.push_back(short_digits(knot_color(uv.x)));
            for (const int corner : {0, 1, 3, 0, 3, 2}) {
                add_corner(ring + corner % 2, side + corner / 2);
            }
        }
    }
    Scene scene = scene_of(std::move(mesh));
    scene.format = "sample";
    return scene;
}

}  // namespace triscope
