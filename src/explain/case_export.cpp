#include "explain/case_export.h"

#include <fmt/format.h>

#include "base/text.h"
#include "explain/derivation.h"
#include "pick/pick_text.h"

namespace triscope {
namespace {

std::string cpp_literal(double value) {
    if (std::isinf(value)) return value < 0 ? "-HUGE_VAL" : "HUGE_VAL";
    return fmt::format("{:a}", value);
}

std::string cpp_array(std::string_view name, const dvec3& v) {
    return fmt::format("    // {}\n    const double {}[3] = {{{}, {}, {}}};\n", exact_text(v), name,
                       cpp_literal(v.x), cpp_literal(v.y), cpp_literal(v.z));
}

}  // namespace

std::string case_command(const TestCase& test) {
    const auto& [v0, v1, v2] = test.triangle;
    std::string text =
        fmt::format("triscope explain --corners {},{},{} {}", exact_text(v0, ","),
                    exact_text(v1, ","), exact_text(v2, ","), ray_arguments(test.ray));
    if (test.mirrored) text += " --mirrored";
    if (!test.kernel.is_exact()) text += fmt::format(" --kernel {}", name(test.kernel.kind));
    if (test.kernel.has_epsilon() && test.kernel.epsilon > 0)
        text += fmt::format(" --epsilon {}", test.kernel.epsilon);
    return text;
}

std::string case_cpp_test(const TestCase& test) {
    // The reader's function knows of no mirror, so turn the triangle over where that matters.
    TestCase plain{test.ray, test.triangle};
    if (test.mirrored && test.ray.cull_back) std::swap(plain.triangle[1], plain.triangle[2]);
    const Trace truth = trace(plain);
    const bool hit = truth.reason == Reason::hit;

    std::string text = R"(#include <gtest/gtest.h>

#include <cmath>

// Wrap your own test in this. The hit is at (1 - u - v) v0 + u v1 + v v2, with tmin <= t <= tmax.
bool intersect(const double origin[3], const double direction[3], double tmin, double tmax,
               bool cull_back, const double v0[3], const double v1[3], const double v2[3],
               double& t, double& u, double& v);

)";
    text += fmt::format("// {}\nTEST(RayTriangle, {}) {{\n", outcome_sentence(plain, truth),
                        name(truth.reason));
    text += cpp_array("origin", plain.ray.origin) + cpp_array("direction", plain.ray.direction);
    for (int i = 0; i < 3; ++i) text += cpp_array(fmt::format("v{}", i), plain.triangle[i]);
    text += fmt::format(
        "    const double tmin = {}, tmax = {};\n\n"
        "    double t = 0, u = 0, v = 0;\n"
        "    ASSERT_{}(intersect(origin, direction, tmin, tmax, {}, v0, v1, v2, t, u, v));\n",
        cpp_literal(plain.ray.tmin), cpp_literal(plain.ray.tmax), hit ? "TRUE" : "FALSE",
        plain.ray.cull_back);
    if (hit)
        text += fmt::format(
            "    EXPECT_NEAR(t, {0}, 1e-4 * std::abs({0}));\n"
            "    EXPECT_NEAR(u, {1}, 1e-4);\n"
            "    EXPECT_NEAR(v, {2}, 1e-4);\n",
            cpp_literal(truth.t), cpp_literal(truth.u), cpp_literal(truth.v));
    return text + "}";
}

}  // namespace triscope
