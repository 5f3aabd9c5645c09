#include "explain/report.h"
#include "pick/json.h"

namespace triscope {
namespace {

Json answer_json(const Kernel& kernel, const Trace& k) {
    return {{"verdict", name(verdict_of(k.reason))},
            {"reason", name(k.reason)},
            {"kernel", name(kernel.kind)},
            {"epsilon", kernel.epsilon},
            {"det", k.det},
            {"u", k.u},
            {"v", k.v},
            {"t", k.t}};
}

Json step_json(const DerivationStep& step) {
    Json tests = Json::array();
    for (const Condition& c : step.conditions)
        tests.push_back({{"test", c.text}, {"passed", c.passed}, {"margin", c.margin}});
    return {{"name", step.name},
            {"formula", step.formula},
            {"value", step.exact_value},
            {"reached", step.reached},
            {"tests", tests}};
}

Json triangle_json(const TriangleReport& report) {
    const auto& [test, k, steps, sentence] = report.derivation;
    Json json = answer_json(test.kernel, k);
    json.update({{"e1", k.e1},
                 {"e2", k.e2},
                 {"p", k.p},
                 {"tvec", k.tvec},
                 {"q", k.q},
                 {"sentence", sentence},
                 {"ray", test.ray},
                 {"corners", test.triangle},
                 {"mirrored", test.mirrored}});
    if (const auto& source = report.source)
        json.update({{"instance", source->id.instance},
                     {"face", source->face},
                     {"triangle", source->id.triangle},
                     {"line", or_null(source->line)},
                     {"fate", source->fate}});
    for (const DerivationStep& step : steps) json["steps"].push_back(step_json(step));
    for (const KernelAnswer& answer : report.comparison)
        json["kernels"].push_back(answer_json(answer.kernel, answer.trace));
    return json;
}

}  // namespace

std::string report_json(const TriangleReport& report) { return json_line(triangle_json(report)); }

std::string report_json(const SceneReport& report) {
    const OutcomeCounts& counts = report.census.counts;
    Json json = {{"ray", report.ray},
                 {"kernel", name(report.kernel.kind)},
                 {"epsilon", report.kernel.epsilon}};
    for (size_t i = 0; i < verdict_names.size(); ++i)
        json["verdicts"][std::string(verdict_names[i])] = counts[static_cast<Verdict>(i)];
    for (size_t i = 0; i < reason_names.size(); ++i)
        json["reasons"][std::string(reason_names[i])] = counts.counts[i];
    json["reasons"]["hit"] = counts[Verdict::hit];
    json["invalid"] = counts[Outcome::invalid];
    json["unpickable"] = report.unpickable;
    json["nearest"] = nullptr;
    if (const auto& hit = report.census.nearest)
        json["nearest"] = {{"instance", hit->instance}, {"triangle", hit->triangle}, {"t", hit->t}};
    json["traversal"] = {{"nodes_visited", report.nodes_visited},
                         {"triangles_tested", report.triangles_tested}};
    json["explained"] = report.telling ? triangle_json(*report.telling) : Json();
    if (!report.leak.empty()) json["leak"] = report.leak;
    return json_line(json);
}

}  // namespace triscope
