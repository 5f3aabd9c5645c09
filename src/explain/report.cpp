#include "explain/report.h"

#include <fmt/format.h>

#include "base/text.h"

namespace triscope {
namespace {

std::string step_lines(const DerivationStep& step) {
    std::string text = fmt::format("\n  {:<4}= {}", step.name, step.formula);
    if (!step.numbers.empty()) text += " = " + step.numbers;
    text += fmt::format("\n      = {}", step.exact_value);
    for (const Condition& condition : step.conditions)
        text += fmt::format("\n        {} {} {}", condition.passed ? "✓" : "✗", condition.text,
                            condition.outcome());
    return text;
}

std::string kernel_text(const Kernel& kernel) {
    if (!kernel.has_epsilon()) return std::string(name(kernel.kind));
    return fmt::format("{}, epsilon {}", name(kernel.kind), kernel.epsilon);
}

std::string ray_lines(const Ray& ray) {
    return fmt::format("\n  O   = ({})\n  D   = ({})\n  t from {} to {}{}", exact_text(ray.origin),
                       exact_text(ray.direction), ray.tmin, ray.tmax,
                       ray.cull_back ? ", back faces culled" : "");
}

std::string comparison_lines(const Comparison& comparison) {
    constexpr std::string_view row = "\n  {:<8}{:<17}{:<14}{:<14}{:<14}{}";
    std::string text = fmt::format(row, "kernel", "result", "det", "u", "v", "t");
    for (const auto& [kernel, k, disagreement] : comparison) {
        text += fmt::format(row, name(kernel.kind), label(k.reason), rounded_text(k.det),
                            rounded_text(k.u), rounded_text(k.v), rounded_text(k.t));
        if (disagreement != Disagreement::none) text += fmt::format("  ← {}", label(disagreement));
    }
    return text;
}

std::string count_lines(const OutcomeCounts& counts) {
    std::string text;
    for (size_t v = 0; v < verdict_names.size(); ++v) {
        const auto verdict = static_cast<Verdict>(v);
        text += fmt::format("\n  {:<4}{:>14}", name(verdict), with_commas(counts[verdict]));
        const char* separator = "   ";
        for (const Outcome outcome : outcomes_of(verdict))
            if (counts[outcome] > 0)
                text += fmt::format("{}{}: {}", std::exchange(separator, "; "), label(outcome),
                                    with_commas(counts[outcome]));
    }
    if (const uint64_t invalid = counts[Outcome::invalid])
        text += fmt::format("\n  not tested, for a bad index or corner: {}", with_commas(invalid));
    return text;
}

}  // namespace

TriangleSource source_of(const Picker& picker, const Traversal& traversal, TriangleId id) {
    const Mesh& mesh = picker.scene().mesh_of(id.instance);
    TriangleSource source{id, mesh.face_of(id.triangle)};
    source.name =
        fmt::format("T{}, face {}", triangle_name(picker.scene(), id).substr(1), source.face);
    if (!mesh.face_lines.empty()) {
        source.line = mesh.face_lines[source.face];
        source.name += fmt::format(", line {}", *source.line);
    }
    source.fate = fate_sentence(picker, traversal, id);
    return source;
}

TriangleReport report_triangle(const TestCase& test, const Epsilons& epsilons) {
    return {derive(test), compare_kernels(test, epsilons)};
}

SceneReport report_scene(const Picker& picker, const Ray& ray, const Kernel& kernel) {
    const Scene& scene = picker.scene();
    const Traversal traversal = record_traversal(picker, ray);
    SceneReport report{ray,
                       kernel,
                       take_census(scene, ray, {kernel}),
                       count_unpickable(scene, kernel.epsilon, magnitude(ray.direction)),
                       traversal.nodes_visited,
                       traversal.tested.size()};
    if (const auto id = telling_triangle(picker, traversal)) {
        report.telling =
            report_triangle(test_of(scene, *id, ray, kernel), same_epsilons(kernel.epsilon));
        report.telling->source = source_of(picker, traversal, *id);
    }
    return report;
}

std::string report_text(const TriangleReport& report) {
    const auto& [test, working, steps, sentence] = report.derivation;
    std::string text = report.source ? report.source->name + "\n" : "";
    text += sentence;
    if (report.source)
        text += (test.kernel.is_exact() ? "\n" : "\nWith the exact kernel: ") + report.source->fate;

    text += "\n\nGiven" + ray_lines(test.ray);
    for (int i = 0; i < 3; ++i)
        text += fmt::format("\n  V{}  = ({})", i, exact_text(test.triangle[i]));
    if (test.mirrored) text += "\n  placed by a mirror, so the front is where det < 0";

    text += fmt::format("\n\nSteps (kernel: {})", kernel_text(test.kernel));
    for (size_t i = 0; i < steps.size(); ++i) {
        text += step_lines(steps[i]);
        if (steps[i].reached && i + 1 < steps.size() && !steps[i + 1].reached) {
            if (std::isnan(working.t)) break;
            text += "\n\nThe test ends there. The rest would have been";
        }
    }
    return text + "\n\nEvery kernel" + comparison_lines(report.comparison);
}

std::string report_text(const SceneReport& report) {
    std::string text = report.leak.empty() ? "" : report.leak + "\n\n";
    if (!report.telling) text += "Given" + ray_lines(report.ray) + "\n\n";
    text += fmt::format("Every triangle, by the first test it fails (kernel: {}){}\n\n",
                        kernel_text(report.kernel), count_lines(report.census.counts));
    if (report.kernel.epsilon > 0)
        text += fmt::format("With this epsilon no ray with |D| = {} can hit {}.\n",
                            rounded_text(magnitude(report.ray.direction)),
                            counted(report.unpickable, "triangle"));
    if (const auto& hit = report.census.nearest; hit && !report.kernel.is_exact())
        text += fmt::format("This kernel would pick triangle {} of instance {}, at t = {}.\n",
                            hit->triangle, hit->instance, rounded_text(hit->t));
    text += fmt::format("The picker's BVH visited {} and tested {}.",
                        counted(report.nodes_visited, "node"),
                        counted(report.triangles_tested, "triangle"));
    if (!report.telling) return text + "\nThere is no triangle to test.";
    return text + "\n\n" + report_text(*report.telling);
}

}  // namespace triscope
