#pragma once

#include <vector>

#include "geometry/verdict.h"

namespace triscope {

/// What became of one triangle of a scene: the kernel's Reason, with the same values, or one of
/// the fates that only a scene can give.
enum class Outcome : uint8_t {
    nearest_hit = static_cast<uint8_t>(Reason::hit),
    farther_hit,  ///< A valid hit that lost to a nearer one.
    hidden_hit,   ///< A valid hit on something hidden, cut away or transparent.
    skipped,      ///< The BVH never reached it.
    invalid,      ///< It has a bad index or a corner that is not finite.
};

constexpr size_t outcome_count = static_cast<size_t>(Outcome::invalid) + 1;

constexpr Outcome outcome_of(Reason reason) { return static_cast<Outcome>(reason); }

/// Whether the triangle was tested, and so has a `reason_of`.
constexpr bool was_tested(Outcome outcome) { return outcome < Outcome::skipped; }

constexpr Reason reason_of(Outcome outcome) {
    return outcome < Outcome::nearest_hit ? static_cast<Reason>(outcome) : Reason::hit;
}

/// For commands and JSON.
constexpr std::string_view name(Outcome outcome) {
    constexpr std::array<std::string_view, 5> rest = {"nearest_hit", "farther_hit", "hidden_hit",
                                                      "skipped", "invalid"};
    const auto i = static_cast<size_t>(outcome);
    constexpr auto first = static_cast<size_t>(Outcome::nearest_hit);
    return i < first ? reason_names[i] : rest[i - first];
}

/// For people.
constexpr std::string_view label(Outcome outcome) {
    constexpr std::array<std::string_view, outcome_count> labels = {"parallel",
                                                                    "no area",
                                                                    "back face",
                                                                    "|det| < epsilon",
                                                                    "u < 0",
                                                                    "u > 1",
                                                                    "v < 0",
                                                                    "u + v > 1",
                                                                    "t < tmin",
                                                                    "t > tmax",
                                                                    "nearest hit",
                                                                    "lost to a nearer hit",
                                                                    "hit, but not drawn",
                                                                    "skipped by the BVH",
                                                                    "bad index or corner"};
    return labels[static_cast<size_t>(outcome)];
}

constexpr std::string_view label(Reason reason) {
    return reason == Reason::hit ? "hit" : label(outcome_of(reason));
}

/// The outcomes that make up a verdict.
inline std::vector<Outcome> outcomes_of(Verdict verdict) {
    std::vector<Outcome> outcomes;
    for (size_t i = 0; was_tested(static_cast<Outcome>(i)); ++i)
        if (verdict_of(reason_of(static_cast<Outcome>(i))) == verdict)
            outcomes.push_back(static_cast<Outcome>(i));
    return outcomes;
}

/// How many triangles met each outcome.
struct OutcomeCounts {
    std::array<uint64_t, outcome_count> counts{};

    uint64_t& operator[](Outcome outcome) { return counts[static_cast<size_t>(outcome)]; }
    uint64_t operator[](Outcome outcome) const { return counts[static_cast<size_t>(outcome)]; }

    uint64_t operator[](Verdict verdict) const {
        uint64_t sum = 0;
        for (const Outcome outcome : outcomes_of(verdict)) sum += (*this)[outcome];
        return sum;
    }

    bool operator==(const OutcomeCounts&) const = default;
};

}  // namespace triscope
