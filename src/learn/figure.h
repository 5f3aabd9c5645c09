#pragma once

#include <memory>
#include <vector>

#include "explain/kernels.h"
#include "pick/picker.h"

namespace triscope::learn {

/// What the studied triangle's corners carry.
struct CornerValues {
    std::array<dvec3, 3> colors{{{1, 0.25, 0.25}, {0.25, 1, 0.25}, {0.25, 0.25, 1}}};
    std::array<dvec2, 3> uvs{{{0, 0}, {1, 0}, {0.5, 1}}};
    /// Unless given, they lean outwards as on a dome; see `corner_normals`.
    std::optional<std::array<dvec3, 3>> normals;

    bool operator==(const CornerValues&) const = default;
};

/// What a student looks at and moves: a ray and a few triangles, of which one is studied. The point
/// P is not stored; it is where the kernel says that the ray's line meets that triangle's plane.
struct Figure {
    /// Empty while the built-in sample stands in for them. Change them with `set_triangles`.
    std::vector<Triangle> triangles;
    bool mirrored = false;  ///< Whether they came from a mirrored instance.
    std::shared_ptr<const Picker> picker;
    uint32_t studied = 0;

    Ray ray;
    Kernel kernel;  ///< The one to compare with the exact kernel.
    CornerValues values;

    bool is_sample() const { return triangles.empty(); }
    const Scene& scene() const { return picker->scene(); }
    Triangle triangle() const { return scene().world_triangle(0, studied).value_or(Triangle{}); }

    /// The ray and the studied triangle, for the exact kernel or another.
    TestCase test(const Kernel& with = {}) const { return {ray, triangle(), mirrored, with}; }

    /// (w, u, v) of P, unless the line has no one point in the plane.
    std::optional<dvec3> weights() const;

    bool operator==(const Figure& other) const;
};

constexpr size_t most_triangles = 64;

// All of these throw Error, and then change nothing.

void set_triangles(Figure& figure, std::vector<Triangle> triangles);
void use_sample(Figure& figure);
void set_ray(Figure& figure, const Ray& ray);

/// Moves a corner of the studied triangle. Other triangles' corners at the same place go with it.
void move_corner(Figure& figure, int corner, const dvec3& to);

/// Swings the ray about its origin until P has these weights. t and det stay as they were.
void move_point(Figure& figure, const dvec3& weights);

/// Scales the triangles and the ray's origin and limits about (0, 0, 0). D stays as it is.
void scale_figure(Figure& figure, double factor);

struct Dress {
    bool colors = false, normals = false;
};

/// The figure's triangles as a scene, with `values` on them where `dress` asks for it.
Scene figure_scene(const Figure& figure, const Dress& dress = {});

/// The unit normals at the studied triangle's corners.
std::array<dvec3, 3> corner_normals(const Figure& figure);

/// The unit normal on the studied triangle's front side; zero if it has no area.
dvec3 front_normal(const Figure& figure);

}  // namespace triscope::learn
