#include "explain/derivation.h"

#include <fmt/format.h>

namespace triscope {
namespace {

/// Writes the steps of one trace, in order.
class StepWriter {
public:
    StepWriter(const TestCase& test, const Trace& trace) : test_(test), trace_(trace) {}

    std::vector<DerivationStep> moller_trumbore() {
        const Trace& k = trace_;
        const dvec3& d = test_.ray.direction;
        const auto& [v0, v1, v2] = test_.triangle;
        const auto over_det = [&](const dvec3& a, const dvec3& b) {
            return fmt::format("{} / {}", joined(a, "·", b), rounded_text(k.det));
        };
        add(Quantity::e1, "E1", "V1 − V0", joined(v1, "−", v0), k.e1,
            "The edge from V0 to V1. u counts along it.");
        add(Quantity::e2, "E2", "V2 − V0", joined(v2, "−", v0), k.e2,
            "The edge from V0 to V2. v counts along it.");
        add(Quantity::p, "P", "D × E2", joined(d, "×", k.e2), k.p,
            "At right angles to both the ray and E2, so a dot product with P sees only progress "
            "along E1.");
        add_det("E1 · P", joined(k.e1, "·", k.p),
                "The signed volume of the box on E1, E2 and −D. It is flat if the ray is parallel "
                "to the triangle or the triangle has no area.");
        add(Quantity::tvec, "T", "O − V0", joined(test_.ray.origin, "−", v0), k.tvec,
            "From V0 to the ray's origin. The test solves T = u·E1 + v·E2 − t·D.");
        add_u("T · P / det", over_det(k.tvec, k.p));
        add(Quantity::q, "Q", "T × E1", joined(k.tvec, "×", k.e1), k.q,
            "At right angles to both T and E1. It serves for v and for t.");
        add_v("D · Q / det", over_det(d, k.q));
        add_t("E2 · Q / det", over_det(k.e2, k.q));
        return std::move(steps_);
    }

    std::vector<DerivationStep> woop() {
        const WoopWorking k = woop_working(test_.ray, test_.triangle);
        const auto axis = [&](int i) { return "xyz"[k.axes[i]]; };
        const dvec3& f = k.edge_functions;
        const auto over_det = [&](const std::string& top) {
            return fmt::format("{} / {}", top, rounded_text(trace_.det));
        };
        add(Quantity::shear, "S", fmt::format("(D{}, D{}, 1) / D{}", axis(0), axis(1), axis(2)), "",
            k.shear, "The shear that turns the ray into the z axis.");
        for (int i = 0; i < 3; ++i)
            add(Quantity::corners, std::string(1, "ABC"[i]), fmt::format("sheared (V{} − O)", i),
                "sheared " + rounded_text(test_.triangle[i] - test_.ray.origin), k.corners[i],
                "The corner as seen along the ray. Every triangle that shares it gets the same "
                "numbers, which is why nothing leaks.");
        add(Quantity::edge_functions, "F", "2D crosses",
            fmt::format("(C × B, A × C, B × A) in x and y{}",
                        k.used_double ? ", redone in double as one was 0" : ""),
            f, "Twice the signed area between the ray and each edge. A hit needs all of one sign.");
        add_det(
            "F0 + F1 + F2",
            fmt::format("{} + {} + {}", rounded_text(f[0]), rounded_text(f[1]), rounded_text(f[2])),
            "Twice the signed area of the triangle as seen along the ray.");
        add_u("F1 / det", over_det(rounded_text(f[1])));
        add_v("F2 / det", over_det(rounded_text(f[2])));
        add_t("F · (Az, Bz, Cz) / det",
              over_det(joined(f, "·", {k.corners[0].z, k.corners[1].z, k.corners[2].z})));
        return std::move(steps_);
    }

private:
    static std::string joined(const dvec3& a, std::string_view sign, const dvec3& b) {
        return fmt::format("{} {} {}", rounded_text(a), sign, rounded_text(b));
    }

    std::string all_digits(double value) const {
        if (std::isnan(value)) return "undefined";
        return test_.kernel.in_float() ? fmt::format("{}", static_cast<float>(value) + 0.0F)
                                       : fmt::format("{}", value + 0.0);
    }

    std::string all_digits(const dvec3& v) const {
        return fmt::format("({}, {}, {})", all_digits(v.x), all_digits(v.y), all_digits(v.z));
    }

    template <class Value>
    void add(Quantity quantity, const std::string& name, const std::string& formula,
             const std::string& numbers, const Value& value, const char* meaning) {
        const bool reached = steps_.empty() || (steps_.back().reached && steps_.back().passed());
        steps_.push_back({quantity,
                          name,
                          formula,
                          numbers,
                          rounded_text(value),
                          rounded_text(value, 3),
                          all_digits(value),
                          meaning,
                          {},
                          reached});
    }

    /// Up to the failure the kernel's own answer stands, whatever the rounded margin says.
    void require(const std::string& text, Reason reason, double margin) {
        const bool passed = reason < trace_.reason || (reason > trace_.reason && margin >= 0);
        if (passed ? margin < 0 : margin > 0) margin = 0;
        steps_.back().conditions.push_back({text, reason, passed, margin});
    }

    void add_det(const std::string& formula, const std::string& numbers, const char* meaning) {
        const double det = trace_.det;
        add(Quantity::det, "det", formula, numbers, det, meaning);
        require("det ≠ 0", trace_.reason == Reason::degenerate ? trace_.reason : Reason::parallel,
                std::abs(det));
        if (!steps_.back().passed()) return;
        if (test_.ray.cull_back)
            require(test_.mirrored ? "det < 0" : "det > 0", Reason::backface,
                    test_.mirrored ? -det : det);
        if (test_.kernel.has_epsilon() && test_.kernel.epsilon > 0)
            require("|det| ≥ " + rounded_text(test_.kernel.epsilon), Reason::below_epsilon,
                    std::abs(det) - test_.kernel.epsilon);
    }

    void add_u(const std::string& formula, const std::string& numbers) {
        add(Quantity::u, "u", formula, numbers, trace_.u,
            "How far along E1 the ray meets the plane: the weight of V1. From 0 to 1 is a strip.");
        require("u ≥ 0", Reason::u_below_0, trace_.u);
        // Near V1 the two small weights hold digits that 1 − u has lost.
        const bool near_v1 = test_.kernel.is_exact() && std::abs(trace_.v) < 1;
        require("u ≤ 1", Reason::u_above_1, near_v1 ? trace_.v + trace_.w : 1 - trace_.u);
    }

    void add_v(const std::string& formula, const std::string& numbers) {
        add(Quantity::v, "v", formula, numbers, trace_.v,
            "How far along E2 the ray meets the plane: the weight of V2. Its two limits cut the "
            "triangle out of the strip.");
        require("v ≥ 0", Reason::v_below_0, trace_.v);
        require("u + v ≤ 1", Reason::sum_above_1, trace_.w);
    }

    void add_t(const std::string& formula, const std::string& numbers) {
        const Ray& ray = test_.ray;
        add(Quantity::t, "t", formula, numbers, trace_.t,
            "How far along the ray the plane is, in lengths of D.");
        require("t ≥ " + rounded_text(ray.tmin), Reason::before_tmin, trace_.t - ray.tmin);
        if (ray.tmax < infinity)
            require("t ≤ " + rounded_text(ray.tmax), Reason::beyond_tmax, ray.tmax - trace_.t);
    }

    const TestCase& test_;
    const Trace& trace_;
    std::vector<DerivationStep> steps_;
};

}  // namespace

std::string rounded_text(double value, int digits) {
    return std::isnan(value) ? "undefined" : fmt::format("{:.{}g}", value + 0.0, digits);
}

std::string rounded_text(const dvec3& value, int digits) {
    return fmt::format("({}, {}, {})", rounded_text(value.x, digits), rounded_text(value.y, digits),
                       rounded_text(value.z, digits));
}

std::string Condition::outcome() const {
    if (std::isnan(margin)) return "has no value to test";
    if (margin != 0)
        return fmt::format("{} by {:.3g}", passed ? "passes" : "fails", std::abs(margin));
    if (passed) return "passes, on the limit";
    return reason <= Reason::degenerate ? "fails" : "fails by less than the last digit";
}

bool DerivationStep::passed() const {
    return std::all_of(conditions.begin(), conditions.end(),
                       [](const Condition& condition) { return condition.passed; });
}

size_t Derivation::deciding_step() const {
    size_t step = 0;
    while (step + 1 < steps.size() && steps[step].passed()) ++step;
    return step;
}

Derivation derive(const TestCase& test) {
    const Trace working = trace(test);
    StepWriter writer(test, working);
    return {test, working,
            test.kernel.kind == KernelKind::woop ? writer.woop() : writer.moller_trumbore(),
            outcome_sentence(test, working)};
}

}  // namespace triscope
