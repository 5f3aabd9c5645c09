// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", JGT 2(1), 1997.
// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", JCGT 2(1), 2013.

#include "explain/kernels.h"

#include "base/error.h"
#include "geometry/axis.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

/// Ends a trace whose det came out as zero, judging by the corners as the kernel saw them.
template <class Real>
void end_at_zero_det(Trace& trace, Triangle corners) {
    for (dvec3& corner : corners) corner = glm::vec<3, Real>(corner);
    trace.reason =
        is_finite(corners) && is_degenerate(corners) ? Reason::degenerate : Reason::parallel;
    trace.u = trace.v = trace.w = trace.t = std::numeric_limits<double>::quiet_NaN();
}

bool culled(const TestCase& test, double det) {
    return test.ray.cull_back && (det < 0) != test.mirrored;
}

template <class Real>
Trace textbook(const TestCase& test) {
    using Vector = glm::vec<3, Real>;
    const Vector direction(test.ray.direction);
    const Vector v0(test.triangle[0]);

    const Vector e1 = Vector(test.triangle[1]) - v0;
    const Vector e2 = Vector(test.triangle[2]) - v0;
    const Vector p = glm::cross(direction, e2);
    const Real det = glm::dot(e1, p);
    const Real inverse = 1 / det;
    const Vector tvec = Vector(test.ray.origin) - v0;
    const Real u = glm::dot(tvec, p) * inverse;
    const Vector q = glm::cross(tvec, e1);
    const Real v = glm::dot(direction, q) * inverse;
    const Real t = glm::dot(e2, q) * inverse;

    const auto first_failure = [&] {
        if (culled(test, det)) return Reason::backface;
        if (std::abs(det) < static_cast<Real>(test.kernel.epsilon)) return Reason::below_epsilon;
        if (!(u >= 0)) return Reason::u_below_0;
        if (u > 1) return Reason::u_above_1;
        if (!(v >= 0)) return Reason::v_below_0;
        if (u + v > 1) return Reason::sum_above_1;
        if (!(t >= static_cast<Real>(test.ray.tmin))) return Reason::before_tmin;
        return t > static_cast<Real>(test.ray.tmax) ? Reason::beyond_tmax : Reason::hit;
    };
    Trace result{first_failure(), e1, e2, p, tvec, q, det, u, v, 1 - (u + v), t};
    if (det == 0) end_at_zero_det<Real>(result, test.triangle);
    return result;
}

/// Fills in det, the weights, t and the reason. The paper rejects a ray whose edge functions differ
/// in sign; naming the one that differs from det gives the same answer with a reason.
void run_woop(const TestCase& test, Trace& result) {
    const WoopWorking working = woop_working(test.ray, test.triangle);
    const glm::vec3 edge(working.edge_functions);
    const glm::vec3 depth(working.corners[0].z, working.corners[1].z, working.corners[2].z);
    const float det = edge[0] + edge[1] + edge[2];
    result.det = det;
    if (det == 0) return end_at_zero_det<float>(result, test.triangle);

    const float scaled_t = glm::dot(edge, depth);
    const float inverse = 1 / det;
    result.w = edge[0] * inverse;
    result.u = edge[1] * inverse;
    result.v = edge[2] * inverse;
    result.t = scaled_t * inverse;

    const float side = std::copysign(1.0F, det);
    const auto inside = [&](int corner) { return side * edge[corner] >= 0; };
    const auto scaled = [&](double t) { return static_cast<float>(t) * std::abs(det); };
    result.reason = [&] {
        if (culled(test, det)) return Reason::backface;
        if (!inside(1)) return Reason::u_below_0;
        if (result.u > 1 && !(inside(0) && inside(2))) return Reason::u_above_1;
        if (!inside(2)) return Reason::v_below_0;
        if (!inside(0)) return Reason::sum_above_1;
        if (!(side * scaled_t >= scaled(test.ray.tmin))) return Reason::before_tmin;
        return side * scaled_t > scaled(test.ray.tmax) ? Reason::beyond_tmax : Reason::hit;
    }();
}

template <class Real>
glm::vec3 edge_functions(const Triangle& corners) {
    const glm::vec<2, Real> a(corners[0]), b(corners[1]), c(corners[2]);
    return {c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
}

}  // namespace

KernelKind kernel_named(std::string_view name) {
    const auto* found = std::find(kernel_names.begin(), kernel_names.end(), name);
    if (found == kernel_names.end())
        fail("no kernel is called \"{}\"; choose exact, float, double or woop", name);
    return static_cast<KernelKind>(found - kernel_names.begin());
}

double checked_epsilon(double epsilon) {
    if (!(epsilon >= 0 && epsilon < infinity)) fail("epsilon must be finite and not negative");
    return epsilon;
}

glm::ivec3 ray_axes(const dvec3& direction) {
    const int z = longest_axis(direction);
    const int x = (z + 1) % 3;
    const int y = (z + 2) % 3;
    return direction[z] < 0 ? glm::ivec3(y, x, z) : glm::ivec3(x, y, z);
}

WoopWorking woop_working(const Ray& ray, const Triangle& triangle) {
    const glm::vec3 d(ray.direction);
    const glm::ivec3 k = ray_axes(d);
    const glm::vec3 shear(d[k.x] / d[k.z], d[k.y] / d[k.z], 1 / d[k.z]);
    WoopWorking working{k, shear};

    // Each corner is moved alone, so neighbours agree on where a shared corner lands.
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 a = glm::vec3(triangle[i]) - glm::vec3(ray.origin);
        working.corners[i] = {a[k.x] - shear.x * a[k.z], a[k.y] - shear.y * a[k.z],
                              shear.z * a[k.z]};
    }

    // Rounding can turn an edge function to zero but never change its sign. Doubles settle a zero.
    const glm::vec3 edge = edge_functions<float>(working.corners);
    working.used_double = edge[0] == 0 || edge[1] == 0 || edge[2] == 0;
    working.edge_functions = working.used_double ? edge_functions<double>(working.corners) : edge;
    return working;
}

Trace trace(const TestCase& test) {
    if (test.kernel.is_exact()) return trace(test.ray, test.triangle, test.mirrored);
    Trace result = test.kernel.in_float() ? textbook<float>(test) : textbook<double>(test);
    if (test.kernel.kind == KernelKind::woop) run_woop(test, result);
    return result;
}

/// Flattened, so that working which nobody reads is never stored.
[[gnu::flatten]] Reason classify(const TestCase& test) {
    if (test.kernel.is_exact()) return classify(test.ray, test.triangle, test.mirrored);
    if (test.kernel.kind == KernelKind::textbook_float) return textbook<float>(test).reason;
    if (test.kernel.kind == KernelKind::textbook_double) return textbook<double>(test).reason;
    Trace result;
    run_woop(test, result);
    return result.reason;
}

}  // namespace triscope
