// Seen along the ray, the ray is the point (0, 0) and a triangle has flat corners p0, p1, p2. With
// e1 = p1 − p0 and e2 = p2 − p0, the kernel's det, T·P and D·Q are one positive multiple of
// e2 × e1, p0 × e2 and e1 × p0. Their signs settle every test but t.

#include "explain/quick_reasons.h"

#include "geometry/error_bound.h"

namespace triscope {
namespace {

/// Takes an instance's stored corners to the plane across the ray.
struct RayView {
    std::array<dvec2, 4> columns;
    /// No coordinate is further than this from the true view of the kernel's world-space corner.
    /// Infinite if the numbers are too large or small to say.
    double error = infinity;

    dvec2 operator()(const dvec3& p) const {
        return (columns[0] * p.x + columns[1] * p.y) + (columns[2] * p.z + columns[3]);
    }
};

RayView view_along(const Ray& ray, const dmat4& to_world, const Box& bounds) {
    const dvec3& d = ray.direction;
    const glm::ivec3 k = ray_axes(d);
    const dvec2 shear = dvec2(d[k.x], d[k.y]) / d[k.z];
    const dvec3 extent = glm::max(glm::abs(bounds.min), glm::abs(bounds.max));

    RayView view;
    dvec3 reach = glm::abs(dvec3(to_world[3])) + glm::abs(ray.origin);
    for (int i = 0; i < 4; ++i) {
        const dvec3 column = i < 3 ? dvec3(to_world[i]) : dvec3(to_world[3]) - ray.origin;
        view.columns[i] = dvec2(column[k.x], column[k.y]) - shear * column[k.z];
        if (i < 3) reach += glm::abs(column) * extent[i];
    }
    // The terms of a coordinate sum to at most 2·reach, as |shear| ≤ 1. Each is rounded up to four
    // times on the kernel's way to the world, four times above and three times in `operator()`.
    const double largest = max_norm(reach);
    if (is_finite(reach) && error_bound_applies(largest, std::max(largest, max_norm(extent))))
        view.error = 32 * roundoff * largest;
    return view;
}

double cross_2d(const dvec2& a, const dvec2& b) { return a.x * b.y - a.y * b.x; }
double sum_norm(const dvec2& a) { return std::abs(a.x) + std::abs(a.y); }

/// The first failure, from bits that say whether det, U, det − U, V and W are negative.
std::array<uint8_t, 32> reasons_by_signs(bool cull_back, bool mirrored) {
    std::array<uint8_t, 32> table{};
    for (unsigned signs = 0; signs < table.size(); ++signs) {
        const bool negative = (signs & 1) != 0;
        const unsigned against_det = (negative ? ~signs : signs) >> 1;
        table[signs] = undecided;
        for (int test = 3; test >= 0; --test)
            if (against_det >> test & 1) table[signs] = static_cast<int>(Reason::u_below_0) + test;
        if (cull_back && negative != mirrored) table[signs] = static_cast<int>(Reason::backface);
    }
    return table;
}

template <class Point>
void decide_run(const RayView view, const std::array<uint8_t, 32>& table,
                std::span<const Point> points, const uint32_t* ids, std::span<uint8_t> reasons) {
    for (uint8_t& reason : reasons) {
        const uint32_t a = ids[0], b = ids[1], c = ids[2];
        ids += 3;
        if (std::max(a, std::max(b, c)) >= points.size()) {
            reason = undecided;
            continue;
        }
        const dvec2 p0 = view(points[a]);
        const dvec2 e1 = view(points[b]) - p0;
        const dvec2 e2 = view(points[c]) - p0;
        const double det = cross_2d(e2, e1);
        const double u = cross_2d(p0, e2);
        const double v = cross_2d(e1, p0);
        const double rest = det - u;
        const double w = rest - v;

        // A coordinate of an edge is off by under 2.2·error, so with its own rounding a product
        // a × b is off by under 2.5·error·(|a| + |b| + 4·error). W sums three such products.
        const double edges = sum_norm(e1) + sum_norm(e2) + 8 * view.error;
        const double least =
            std::min(std::min(std::abs(u), std::abs(rest)), std::min(std::abs(v), std::abs(w)));
        const bool sure = std::abs(det) > 4 * view.error * edges &&
                          least > 8 * view.error * (edges + sum_norm(p0));
        const int signs =
            int{det < 0} | int{u < 0} << 1 | int{rest < 0} << 2 | int{v < 0} << 3 | int{w < 0} << 4;
        reason = sure ? table[signs] : undecided;
    }
}

}  // namespace

void quick_reasons(const Scene& scene, const Ray& ray, TriangleId first,
                   std::span<uint8_t> reasons) {
    const Mesh& mesh = scene.mesh_of(first.instance);
    const dmat4& to_world = scene.instances[first.instance].to_world;
    const RayView view = view_along(ray, to_world, mesh.bounds);
    const auto table = reasons_by_signs(ray.cull_back, ray.cull_back && is_mirror(to_world));
    const uint32_t* ids = &mesh.triangles().vertex_ids[size_t{3} * first.triangle];
    if (mesh.positions.floats.empty())
        decide_run<dvec3>(view, table, mesh.positions.doubles, ids, reasons);
    else
        decide_run<glm::vec3>(view, table, mesh.positions.floats, ids, reasons);
}

}  // namespace triscope
