#pragma once

#include <span>
#include <string>
#include <string_view>

#include "learn/figure.h"

// Named values that the real kernel and BVH give for a figure. Every mark, and every number that a
// lesson fills in, comes from these.

namespace triscope::learn {

using Values = std::vector<double>;

struct Reading {
    enum class Kind : uint8_t {
        measure,   ///< Has units, so it is compared to 1% of its own size.
        fraction,  ///< Runs from about 0 to 1, so it is compared to 1% of that.
        count,
        verdict,  ///< The value is a Verdict.
        reason,   ///< The value is a Reason.
    };

    std::string_view name;
    std::string_view label;  ///< For a sentence.
    Kind kind = Kind::measure;
    size_t size = 1;
    dvec3 (*get)(const Figure&, const Trace&) = nullptr;

    bool is_word() const { return kind >= Kind::verdict; }

    /// NaN where there is no such value, as for u when det is 0.
    Values of(const Figure& figure) const;
    /// Throws Error.
    Values parse(std::string_view text) const;
    std::string text(const Values& values) const;
    bool agrees(const Values& given, const Values& right) const;
};

std::span<const Reading> readings();

/// Throws an Error that lists the names.
const Reading& reading_named(std::string_view name);

/// `text` with each {name} replaced by that reading. Throws Error.
std::string filled(std::string_view text, const Figure& figure);

/// Comparisons that must all hold: `u < 0 and weights = 0.2, 0.3, 0.5`.
class Claim {
public:
    Claim() = default;
    explicit Claim(std::string_view text);  ///< Throws Error.

    /// Nothing if it holds; otherwise why not: "u is 0.4, but should be below 0".
    std::optional<std::string> objection(const Figure& figure) const;

private:
    struct Comparison {
        const Reading* reading = nullptr;
        size_t relation = 0;
        Values values;
    };
    std::vector<Comparison> comparisons_;
};

}  // namespace triscope::learn
