#include <fmt/format.h>

#include "explain/derivation.h"

namespace triscope {
namespace {

/// `value`, with enough digits to tell it from `limit`.
std::string apart_from(double value, double limit) {
    int digits = 6;
    while (digits < 17 && rounded_text(value, digits) == rounded_text(limit, digits)) ++digits;
    return rounded_text(value, value == limit ? 6 : digits);
}

/// "= 1.5", or "> 1" where rounding has hidden the excess.
std::string above(double value, double limit) {
    return value > limit ? "= " + apart_from(value, limit) : "> " + rounded_text(limit);
}

std::string place_of_hit(const Trace& trace) {
    const std::array<bool, 3> zero = {trace.w == 0, trace.u == 0, trace.v == 0};
    for (int i = 0; i < 3; ++i)
        if (zero[(i + 1) % 3] && zero[(i + 2) % 3]) return fmt::format("the corner V{}", i);
    if (zero[0]) return "the edge V1–V2";
    if (zero[1]) return "the edge V0–V2";
    return zero[2] ? "the edge V0–V1" : "the triangle";
}

std::string cause(const TestCase& test, const Trace& k) {
    const Ray& ray = test.ray;
    switch (k.reason) {
        case Reason::parallel:
            return "the ray is parallel to the triangle's plane, so det is 0 and there is no "
                   "single point where they meet";
        case Reason::degenerate:
            return "the corners lie on one line, so the triangle has no area and det is 0 for "
                   "every ray";
        case Reason::backface:
            return fmt::format(
                "the ray faces the triangle's back (det = {}{}), and back faces are "
                "culled",
                rounded_text(k.det), test.mirrored ? ", mirrored" : "");
        case Reason::below_epsilon:
            return fmt::format(
                "|det| = {} is less than the epsilon {}, so the ray is taken to be "
                "parallel",
                apart_from(std::abs(k.det), test.kernel.epsilon),
                rounded_text(test.kernel.epsilon));
        case Reason::u_below_0:
            return fmt::format("the ray's line meets the plane outside the edge V0–V2, at u = {}",
                               rounded_text(k.u));
        case Reason::u_above_1:
            return fmt::format("the ray's line meets the plane beyond the corner V1, at u {}",
                               above(k.u, 1));
        case Reason::v_below_0:
            return fmt::format("the ray's line meets the plane outside the edge V0–V1, at v = {}",
                               rounded_text(k.v));
        case Reason::sum_above_1:
            return fmt::format("the ray's line meets the plane outside the edge V1–V2, at u + v {}",
                               above(1 - k.w, 1));
        case Reason::before_tmin:
            return fmt::format(
                "the ray's line passes through the triangle at t = {}, {}",
                apart_from(k.t, ray.tmin),
                ray.tmin == 0 ? "behind the origin" : "before tmin = " + rounded_text(ray.tmin));
        case Reason::beyond_tmax:
            return fmt::format("the ray would reach the triangle at t = {}, but ends at tmax = {}",
                               apart_from(k.t, ray.tmax), rounded_text(ray.tmax));
        case Reason::hit: break;
    }
    return fmt::format("the ray meets {} from {} at t = {}, with u = {} and v = {}",
                       place_of_hit(k), (k.det > 0) != test.mirrored ? "the front" : "behind",
                       rounded_text(k.t), rounded_text(k.u), rounded_text(k.v));
}

}  // namespace

std::string outcome_sentence(const TestCase& test, const Trace& trace) {
    const std::string_view result = trace.reason == Reason::hit ? "Hit" : "Miss";
    if (test.kernel.is_exact()) return fmt::format("{}: {}.", result, cause(test, trace));

    const Reason truth = classify(test.ray, test.triangle, test.mirrored);
    const bool out_of_range =
        trace.reason > Reason::below_epsilon && !is_finite(dvec3(trace.u, trace.v, trace.t));
    const std::string why = out_of_range ? fmt::format("the working leaves the range of a {}",
                                                       test.kernel.in_float() ? "float" : "double")
                                         : cause(test, trace);
    if (truth == trace.reason) return fmt::format("{}: {}.", result, why);
    if (truth == Reason::hit)
        return fmt::format(
            "Wrong miss: this kernel finds that {}. In exact arithmetic the ray hits.", why);
    return fmt::format("{}: this kernel finds that {}. In exact arithmetic the {} test fails ({}).",
                       trace.reason == Reason::hit ? "Wrong hit" : "Miss", why,
                       name(verdict_of(truth)), name(truth));
}

}  // namespace triscope
