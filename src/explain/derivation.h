#pragma once

#include <string>
#include <vector>

#include "explain/kernels.h"

// A kernel's working as words and numbers, for the terminal, the window and the lessons alike.

namespace triscope {

/// What a step computes. Woop's test has `shear` to `edge_functions` in place of the five vectors.
enum class Quantity : uint8_t { e1, e2, p, det, tvec, u, q, v, t, shear, corners, edge_functions };

/// One comparison that the kernel makes.
struct Condition {
    std::string text;  ///< "u ≥ 0"
    Reason reason{};   ///< What the kernel answers if this is the first to fail.
    bool passed = false;
    /// The distance from the limit: never positive if it failed, never negative if it passed. NaN
    /// if there is no value to compare.
    double margin = 0;

    /// "passes by 0.25", "fails by 1e-09", "passes, on the limit"
    std::string outcome() const;
};

struct DerivationStep {
    Quantity quantity{};
    std::string name;         ///< "u"
    std::string formula;      ///< "T · P / det"
    std::string numbers;      ///< The formula with its numbers put in, rounded.
    std::string value;        ///< Rounded.
    std::string brief_value;  ///< To three digits.
    std::string exact_value;  ///< With every digit that the kernel holds.
    std::string meaning;      ///< What it is, geometrically.
    std::vector<Condition> conditions;
    bool reached = true;  ///< False past the step that fails, where a real kernel has returned.

    bool passed() const;
};

struct Derivation {
    TestCase test;
    Trace trace;
    std::vector<DerivationStep> steps;  ///< E1, E2, P, det, T, u, Q, v, t.
    std::string sentence;               ///< The outcome in plain words.

    /// The step that fails, or the last.
    size_t deciding_step() const;
};

Derivation derive(const TestCase& test);

/// One plain sentence on why the test ended as `trace` says.
std::string outcome_sentence(const TestCase& test, const Trace& trace);

/// Significant digits, with no negative zero: "0.25", "(1, 0, -2)".
std::string rounded_text(double value, int digits = 6);
std::string rounded_text(const dvec3& value, int digits = 6);

}  // namespace triscope
