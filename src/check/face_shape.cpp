#include "check/face_shape.h"

#include "geometry/predicates.h"

namespace triscope {
namespace {

/// What brings differences up to `largest` to about 1, so that their products cannot overflow.
double inverse_size(double largest) {
    return 1 / std::max(largest, std::numeric_limits<double>::min());
}

FaceShape measure_triangle(const Triangle& t) {
    const double scale = inverse_size(std::max(max_norm(t[1] - t[0]), max_norm(t[2] - t[0])));
    const dvec3 a = (t[1] - t[0]) * scale, b = (t[2] - t[0]) * scale, c = b - a;
    const dvec3 normal = glm::cross(a, b);
    const double twice_area = glm::length(normal);
    // Rounding can make or hide a very small area, so there the exact predicates decide.
    const bool thin = !(twice_area > 0x1p-20);
    if (thin && is_degenerate(t)) return {};
    return {.degenerate = false,
            .area = 0.5 * twice_area / scale / scale,
            .aspect = std::max({glm::dot(a, a), glm::dot(b, b), glm::dot(c, c)}) / twice_area,
            .normal = thin ? unit_normal(t) : normal * (1 / twice_area)};
}

FaceShape measure_polygon(const Mesh& mesh, uint32_t face) {
    const auto vertices = mesh.face_vertices(face);
    const dvec3 origin = mesh.positions[vertices[0]];
    double largest = 0;
    for (const uint32_t v : vertices)
        largest = std::max(largest, max_norm(mesh.positions[v] - origin));
    const double scale = inverse_size(largest);
    const auto local = [&](uint32_t v) { return (mesh.positions[v] - origin) * scale; };

    // Triangles are turned to agree before they are summed, so that a bow tie has a plane too.
    FaceShape shape;
    dvec3 sum(0), aligned_sum(0);
    double twice_area = 0;
    const TriangleList triangles = mesh.triangles();
    for (auto [i, end] = triangles_of(mesh, face); i < end; ++i) {
        const uint32_t* ids = &triangles.vertex_ids[3 * size_t{i}];
        const dvec3 normal =
            glm::cross(local(ids[1]) - local(ids[0]), local(ids[2]) - local(ids[0]));
        shape.degenerate = shape.degenerate && is_degenerate(triangles[i]);
        twice_area += glm::length(normal);
        sum += normal;
        aligned_sum += glm::dot(normal, aligned_sum) < 0 ? -normal : normal;
    }
    if (shape.degenerate) return shape;

    // The length is from the corner farthest from the first, to the corner farthest from that.
    const auto farthest = [&](const dvec3& from) {
        dvec3 best = from;
        for (const uint32_t v : vertices)
            if (glm::dot(local(v) - from, local(v) - from) > glm::dot(best - from, best - from))
                best = local(v);
        return best;
    };
    const dvec3 end = farthest(dvec3(0));
    const double length = glm::distance(end, farthest(end));
    const dvec3 up = unit(aligned_sum);
    double low = 0, high = 0;
    for (const uint32_t v : vertices) {
        low = std::min(low, glm::dot(up, local(v)));
        high = std::max(high, glm::dot(up, local(v)));
    }
    shape.area = 0.5 * twice_area / scale / scale;
    shape.aspect = length * length / twice_area;
    shape.warp = 0.5 * (high - low) / length;
    shape.normal = unit(sum);
    return shape;
}

}  // namespace

/// Flattened, so that a triangle's numbers stay in registers.
[[gnu::flatten]] std::optional<FaceShape> measure_face(const Mesh& mesh, uint32_t face) {
    const auto vertices = mesh.face_vertices(face);
    if (vertices.size() == 3) {
        const auto corners = TriangleList{&mesh.positions, vertices}.valid(0);
        return corners ? std::optional(measure_triangle(*corners)) : std::nullopt;
    }
    for (const uint32_t v : vertices)
        if (v >= mesh.positions.size() || !is_finite(mesh.positions[v])) return std::nullopt;
    return vertices.size() < 3 ? FaceShape{} : measure_polygon(mesh, face);
}

}  // namespace triscope
