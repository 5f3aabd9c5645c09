#include "learn/readings.h"

#include <fmt/format.h>

#include <cctype>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "explain/census.h"
#include "learn/blend.h"
#include "learn/words.h"

namespace triscope::learn {
namespace {

using F = const Figure&;
using T = const Trace&;

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

template <class Number>
dvec3 one(Number value) {
    return {static_cast<double>(value), 0, 0};
}

dvec3 weights_in(T r) { return {r.w, r.u, r.v}; }
dvec3 blended_normal(F f, T r) { return interpolate(corner_normals(f), weights_in(r)); }

dvec3 weights_on_screen(F f, T r) {
    const auto view = perspective_of(f);
    return view ? view->screen_weights(weights_in(r)) : dvec3(no_value);
}

dvec3 uv_at(F f, const dvec3& weights) { return {interpolate(f.values.uvs, weights), 0}; }

dvec3 hit_count(F f, const Kernel& kernel) {
    return one(take_census(f.scene(), f.ray, {.kernel = kernel}).counts[Verdict::hit]);
}

/// The triangle and the t of the nearest hit.
dvec2 nearest_of(F f) {
    const auto hit = f.picker->nearest(f.ray);
    return hit ? dvec2(hit->triangle, hit->t) : dvec2(no_value);
}

dvec3 step_count(F f, TraversalStep::Kind kind) {
    std::vector<TraversalStep> steps;
    nearest_hit(f.picker->world(), f.ray, {}, steps);
    return one(std::ranges::count(steps, kind, &TraversalStep::kind));
}

// clang-format off
constexpr auto reading_list = [] {
  using enum Reading::Kind;
  return std::to_array<Reading>({
    {"verdict", "the verdict", verdict, 1, [](F, T r) { return one(verdict_of(r.reason)); }},
    {"reason", "the outcome", reason, 1, [](F, T r) { return one(r.reason); }},
    {"t", "t", measure, 1, [](F, T r) { return one(r.t); }},
    {"u", "u", fraction, 1, [](F, T r) { return one(r.u); }},
    {"v", "v", fraction, 1, [](F, T r) { return one(r.v); }},
    {"w", "w", fraction, 1, [](F, T r) { return one(r.w); }},
    {"sum", "u + v", fraction, 1, [](F, T r) { return one(r.u + r.v); }},
    {"weights", "(w, u, v)", fraction, 3, [](F, T r) { return weights_in(r); }},
    {"point", "the point", measure, 3, [](F f, T r) { return interpolate(f.triangle(), weights_in(r)); }},
    {"distance", "the distance", measure, 1, [](F f, T r) { return one(std::abs(r.t) * magnitude(f.ray.direction)); }},
    {"det", "det", measure, 1, [](F, T r) { return one(r.det); }},
    {"det_t", "E2 · Q", measure, 1, [](F, T r) { return one(glm::dot(r.e2, r.q)); }},
    {"det_u", "T · P", measure, 1, [](F, T r) { return one(glm::dot(r.tvec, r.p)); }},
    {"det_v", "D · Q", measure, 1, [](F f, T r) { return one(glm::dot(f.ray.direction, r.q)); }},
    {"e1", "E1", measure, 3, [](F, T r) { return r.e1; }},
    {"e2", "E2", measure, 3, [](F, T r) { return r.e2; }},
    {"p", "D × E2", measure, 3, [](F, T r) { return r.p; }},
    {"tvec", "T", measure, 3, [](F, T r) { return r.tvec; }},
    {"q", "T × E1", measure, 3, [](F, T r) { return r.q; }},
    {"v0", "V0", measure, 3, [](F f, T) { return f.triangle()[0]; }},
    {"v1", "V1", measure, 3, [](F f, T) { return f.triangle()[1]; }},
    {"v2", "V2", measure, 3, [](F f, T) { return f.triangle()[2]; }},
    {"origin", "O", measure, 3, [](F f, T) { return f.ray.origin; }},
    {"direction", "D", measure, 3, [](F f, T) { return f.ray.direction; }},
    {"length", "the length of D", measure, 1, [](F f, T) { return one(magnitude(f.ray.direction)); }},
    {"tmin", "tmin", measure, 1, [](F f, T) { return one(f.ray.tmin); }},
    {"tmax", "tmax", measure, 1, [](F f, T) { return one(f.ray.tmax); }},
    {"area", "the area", measure, 1, [](F f, T) { return one(area(f.triangle())); }},
    {"area0", "the area opposite V0", measure, 1, [](F f, T r) { return one(r.w * area(f.triangle())); }},
    {"area1", "the area opposite V1", measure, 1, [](F f, T r) { return one(r.u * area(f.triangle())); }},
    {"area2", "the area opposite V2", measure, 1, [](F f, T r) { return one(r.v * area(f.triangle())); }},
    {"color", "the colour", fraction, 3, [](F f, T r) { return interpolate(f.values.colors, weights_in(r)); }},
    {"normal", "the blended normal", fraction, 3, blended_normal},
    {"normal_length", "the blended normal's length", fraction, 1, [](F f, T r) { return one(magnitude(blended_normal(f, r))); }},
    {"uv", "the UV", fraction, 2, [](F f, T r) { return uv_at(f, weights_in(r)); }},
    {"affine_uv", "the affine UV", fraction, 2, [](F f, T r) { return uv_at(f, weights_on_screen(f, r)); }},
    {"screen_u", "u in the picture", fraction, 1, [](F f, T r) { return one(weights_on_screen(f, r)[1]); }},
    {"screen_v", "v in the picture", fraction, 1, [](F f, T r) { return one(weights_on_screen(f, r)[2]); }},
    {"epsilon", "ε", measure, 1, [](F f, T) { return one(f.kernel.epsilon); }},
    {"kernel_verdict", "the chosen kernel's verdict", verdict, 1, [](F f, T) { return one(verdict_of(classify(f.test(f.kernel)))); }},
    {"kernel_reason", "the chosen kernel's outcome", reason, 1, [](F f, T) { return one(classify(f.test(f.kernel))); }},
    {"kernel_hits", "the chosen kernel's number of hits", count, 1, [](F f, T) { return hit_count(f, f.kernel); }},
    {"hits", "the number of hits", count, 1, [](F f, T) { return hit_count(f, {}); }},
    {"nearest", "the nearest triangle hit", count, 1, [](F f, T) { return one(nearest_of(f).x); }},
    {"nearest_t", "the nearest t", measure, 1, [](F f, T) { return one(nearest_of(f).y); }},
    {"triangles", "the number of triangles", count, 1, [](F f, T) { return one(f.scene().triangle_count()); }},
    {"tested", "the number of triangles tested", count, 1, [](F f, T) { return step_count(f, TraversalStep::Kind::triangle); }},
    {"boxes", "the number of boxes entered", count, 1, [](F f, T) { return step_count(f, TraversalStep::Kind::enter); }},
  });
}();
// clang-format on

struct Relation {
    std::string_view name, phrase;
    bool less, equal, greater;
};

constexpr auto relations = std::to_array<Relation>({{"=", "be", false, true, false},
                                                    {"!=", "not be", true, false, true},
                                                    {"<", "be below", true, false, false},
                                                    {"<=", "be at most", true, true, false},
                                                    {">", "be above", false, false, true},
                                                    {">=", "be at least", false, true, true}});

}  // namespace

Values Reading::of(const Figure& figure) const {
    const dvec3 value = get(figure, trace(figure.test()));
    return {&value.x, &value.x + size};
}

Values Reading::parse(std::string_view text) const {
    if (kind == Kind::verdict)
        return {static_cast<double>(index_of(text, verdict_names, "a verdict"))};
    if (kind == Kind::reason)
        return {static_cast<double>(index_of(text, reason_names, "a reason"))};
    if (kind != Kind::count) return read_numbers(text, size);
    const double number = read_number(replace_all(text, ",", ""));
    if (number < 0 || number > 1e15 || number != std::floor(number))
        fail("expected a whole number, found \"{}\"", text);
    return {number};
}

std::string Reading::text(const Values& values) const {
    if (kind == Kind::verdict) return std::string(triscope::name(static_cast<Verdict>(values[0])));
    if (kind == Kind::reason) {
        const auto why = static_cast<Reason>(values[0]);
        return fmt::format("“{}”", why == Reason::hit ? "hit" : triscope::label(outcome_of(why)));
    }
    if (kind == Kind::count)
        return std::isnan(values[0]) ? "none" : with_commas(static_cast<uint64_t>(values[0]));
    return prose_numbers(values);
}

bool Reading::agrees(const Values& given, const Values& right) const {
    double scale = kind == Kind::fraction ? 1 : 0;
    if (kind == Kind::measure)
        for (const double value : right) scale = std::max(scale, std::abs(value));
    // Just under 1%, so that 0.33 passes for a third and 0.36 does not pass for 0.35.
    const double slack = std::isinf(scale) ? 0 : 0.0099 * scale;
    return std::ranges::equal(given, right,
                              [&](double a, double b) { return std::abs(a - b) <= slack; });
}

std::span<const Reading> readings() { return reading_list; }

const Reading& reading_named(std::string_view name) {
    return reading_list[index_of(name, names_of(reading_list), "the name of a value")];
}

std::string filled(std::string_view text, const Figure& figure) {
    const auto is_name = [](char c) { return std::isalnum(static_cast<uint8_t>(c)) || c == '_'; };
    std::string result;
    // A lesson may name one value many times, and some take a pass over the mesh.
    std::map<const Reading*, std::string> known;
    while (!text.empty()) {
        const size_t end =
            text[0] != '{' ? 0
                           : std::find_if_not(text.begin() + 1, text.end(), is_name) - text.begin();
        if (end > 1 && end < text.size() && text[end] == '}') {
            const Reading& reading = reading_named(text.substr(1, end - 1));
            if (!known.contains(&reading)) known[&reading] = reading.text(reading.of(figure));
            result += known[&reading];
            text.remove_prefix(end + 1);
        } else {
            result += text[0];
            text.remove_prefix(1);
        }
    }
    return result;
}

Claim::Claim(std::string_view text) {
    constexpr size_t most_comparisons = 20;
    std::string plain = lowercase(text);
    for (const auto& [sign, typed] : {std::pair{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"==", "="}})
        plain = replace_all(plain, sign, typed);
    for (const std::string_view part : pieces(plain, " and ")) {
        const size_t start = part.find_first_of("<>=!");
        const size_t end = part.find_first_not_of("<>=!", start);
        if (end == std::string_view::npos)
            fail("expected a comparison such as \"u < 0\", found \"{}\"", part);
        const Reading& reading = reading_named(trimmed(part.substr(0, start)));
        const size_t relation =
            index_of(part.substr(start, end - start), names_of(relations), "a comparison");
        if (relation > 1 && (reading.is_word() || reading.size > 1))
            fail("{} can be compared only with = or !=", reading.name);
        comparisons_.push_back({&reading, relation, reading.parse(trimmed(part.substr(end)))});
    }
    if (comparisons_.size() > most_comparisons)
        fail("expected at most {} comparisons", most_comparisons);
}

std::optional<std::string> Claim::objection(const Figure& figure) const {
    for (const auto& [reading, index, wanted] : comparisons_) {
        const Relation& relation = relations[index];
        const Values got = reading->of(figure);
        const bool holds = index <= 1 ? reading->agrees(got, wanted) == relation.equal
                                      : (relation.less && got[0] < wanted[0]) ||
                                            (relation.equal && got[0] == wanted[0]) ||
                                            (relation.greater && got[0] > wanted[0]);
        if (!holds)
            return fmt::format("{} is {}, but should {} {}", reading->label, reading->text(got),
                               relation.phrase, reading->text(wanted));
    }
    return std::nullopt;
}

}  // namespace triscope::learn
