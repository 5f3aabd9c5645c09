#include "learn/figure.h"

#include "base/error.h"
#include "geometry/predicates.h"
#include "scene/sample.h"

namespace triscope::learn {
namespace {

/// Past this, products of three lengths could no longer be shown as numbers.
constexpr double largest_coordinate = 1e100;

void require_in_range(const dvec3& v) {
    if (!is_finite(v) || max_norm(v) > largest_coordinate)
        fail("coordinates must lie between -1e100 and 1e100");
}

/// The nearest weights that add up to exactly 1 and have few enough bits to stay exact in a sum.
dvec3 summing_exactly(const dvec3& weights) {
    dvec3 result = glm::round(weights * 0x1p40) * 0x1p-40;
    const int last = weights[2] != 0 ? 2 : (weights[1] != 0 ? 1 : 0);
    result[last] += 1 - (result[0] + result[1] + result[2]);
    return result;
}

}  // namespace

std::optional<dvec3> Figure::weights() const {
    const Trace working = trace(test());
    const dvec3 result(working.w, working.u, working.v);
    return is_finite(result) ? std::optional(result) : std::nullopt;
}

bool Figure::operator==(const Figure& other) const {
    return triangles == other.triangles && mirrored == other.mirrored && studied == other.studied &&
           ray == other.ray && kernel == other.kernel && values == other.values;
}

void set_triangles(Figure& figure, std::vector<Triangle> triangles) {
    if (triangles.size() > most_triangles)
        fail("a figure holds at most {} triangles", most_triangles);
    for (const Triangle& triangle : triangles)
        for (const dvec3& corner : triangle) require_in_range(corner);
    figure.triangles = std::move(triangles);
    if (figure.studied >= figure.triangles.size()) figure.studied = 0;
    figure.picker = std::make_shared<Picker>(std::make_shared<Scene>(figure_scene(figure)));
}

void use_sample(Figure& figure) {
    static const auto sample = [] {
        Scene scene = sample_scene();
        scene.meshes[0].colors = {};  // Colour is kept for verdicts.
        scene.up = UpAxis::z;
        return std::make_shared<const Picker>(std::make_shared<Scene>(std::move(scene)));
    }();
    figure.picker = sample;
    figure.triangles.clear();
    figure.mirrored = false;
    figure.studied = 0;
}

void set_ray(Figure& figure, const Ray& ray) {
    if (const char* fault = ray_fault(ray)) fail("{}", fault);
    require_in_range(ray.origin);
    require_in_range(ray.direction);
    figure.ray = ray;
}

void move_corner(Figure& figure, int corner, const dvec3& to) {
    if (figure.is_sample()) fail("the sample's corners cannot be moved");
    std::vector<Triangle> triangles = figure.triangles;
    const dvec3 from = std::exchange(triangles[figure.studied][corner], to);
    for (size_t i = 0; i < triangles.size(); ++i)
        if (i != figure.studied) std::ranges::replace(triangles[i], from, to);
    set_triangles(figure, std::move(triangles));
}

void move_point(Figure& figure, const dvec3& weights) {
    const Triangle triangle = figure.triangle();
    if (is_degenerate(triangle)) fail("a triangle with no area gives no point any weights");
    const double t = trace(figure.test()).t;
    const auto aimed_at = [&](const dvec3& w) {
        const dvec3 target =
            triangle[0] + (w[1] * (triangle[1] - triangle[0]) + w[2] * (triangle[2] - triangle[0]));
        Ray ray = figure.ray;
        if (t == 0) {
            ray.origin = target;
        } else if (std::isfinite(t)) {
            ray.direction = (target - ray.origin) / t;
        } else {
            // A parallel ray has no t to keep, and its origin may be in the plane itself.
            if (orient3d(triangle[0], triangle[1], triangle[2], ray.origin) == 0)
                ray.origin += front_normal(figure) * max_norm(bounds(triangle).size());
            ray.direction = (target - ray.origin) / 2.0;
        }
        return ray;
    };

    // A point asked for on an edge must not be rounded to just outside it.
    const bool on_boundary = std::min({weights[0], weights[1], weights[2]}) == 0;
    Figure moved = figure;
    set_ray(moved, aimed_at(on_boundary ? summing_exactly(weights) : weights));
    for (int bits = 52; on_boundary && bits > 20; bits -= 2) {
        const dvec3 got = moved.weights().value_or(dvec3(0));
        if (std::min({got[0], got[1], got[2]}) >= 0) break;
        set_ray(moved, aimed_at(glm::mix(weights, dvec3(1.0 / 3), std::ldexp(1.0, -bits))));
    }
    figure = std::move(moved);
}

void scale_figure(Figure& figure, double factor) {
    if (figure.is_sample()) fail("the sample cannot be scaled");
    if (!(factor > 0)) fail("expected a factor above 0");
    Figure scaled = figure;
    std::vector<Triangle> triangles = figure.triangles;
    for (Triangle& triangle : triangles)
        for (dvec3& corner : triangle) corner *= factor;
    set_triangles(scaled, std::move(triangles));
    const Ray& ray = figure.ray;
    set_ray(scaled, {ray.origin * factor, ray.direction, ray.tmin * factor, ray.tmax * factor,
                     ray.cull_back});
    figure = std::move(scaled);
}

Scene figure_scene(const Figure& figure, const Dress& dress) {
    // A mirrored figure is stored flipped in x under an instance that flips it back, which is
    // exact.
    const dvec3 flip(figure.mirrored ? -1 : 1, 1, 1);
    Mesh mesh;
    mesh.name = "Figure";
    auto& points = mesh.positions.doubles;
    for (const Triangle& triangle : figure.triangles) {
        for (const dvec3& corner : triangle) {
            const auto same = std::ranges::find(points, corner * flip);
            mesh.corner_vertices.push_back(same - points.begin());
            if (same == points.end()) points.push_back(corner * flip);
        }
    }

    mesh.colors.domain = mesh.normals.domain = Domain::corner;
    for (size_t i = 0; i < mesh.corner_vertices.size(); ++i) {
        const size_t k = i % 3;
        const bool studied = i / 3 == figure.studied;
        if (dress.colors)
            mesh.colors.values.doubles.emplace_back(studied ? figure.values.colors[k] : dvec3(0.7),
                                                    1);
        if (dress.normals)
            mesh.normals.values.doubles.push_back(studied ? corner_normals(figure)[k] * flip
                                                          : dvec3(0));
    }

    Scene scene;
    scene.format = "figure";
    scene.up = UpAxis::z;
    scene.meshes.push_back(std::move(mesh));
    scene.nodes.push_back({"Figure"});
    scene.instances.emplace_back().to_world[0][0] = flip.x;
    finish_scene(scene);
    return scene;
}

std::array<dvec3, 3> corner_normals(const Figure& figure) {
    if (figure.values.normals) return *figure.values.normals;
    const Triangle triangle = figure.triangle();
    const dvec3 center = interpolate(triangle, dvec3(1.0 / 3));
    std::array<dvec3, 3> normals{};
    for (int k = 0; k < 3; ++k)
        normals[k] = unit(0.8 * front_normal(figure) + 0.6 * unit(triangle[k] - center));
    return normals;
}

dvec3 front_normal(const Figure& figure) {
    return unit_normal(figure.triangle()) * (figure.mirrored ? -1.0 : 1.0);
}

}  // namespace triscope::learn
