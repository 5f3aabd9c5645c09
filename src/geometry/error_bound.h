#pragma once

#include "geometry/vector.h"

// How far a · (b × c), computed in doubles, can be from the truth when each vector is a rounded
// difference of doubles. docs/numerics.md derives the constants.

namespace triscope {

/// The unit roundoff of a double.
constexpr double roundoff = 0x1p-53;

/// The error is at most this times the product of the three max-norms.
constexpr double triple_product_error = 47 * roundoff;

/// Whether vectors with max-norms in this range are safe from overflow and harmful underflow.
inline bool error_bound_applies(double least_norm, double greatest_norm) {
    return all(least_norm >= 0x1p-250, greatest_norm <= 0x1p250);
}

/// A rounded value, and a bound on how far the true one is from it.
struct Estimate {
    double value = 0;
    double error = 0;  ///< NaN if nothing is known.

    /// The ends of the interval. They are rounded, but have the right signs.
    double least() const { return value - error; }
    double most() const { return value + error; }

    bool has_sign() const { return std::abs(value) > error; }

    /// The true value's sign, or 0 if that is in doubt.
    int sign() const { return int{value > error} - int{value < -error}; }

    friend Estimate operator-(const Estimate& a, const Estimate& b) {
        const double difference = a.value - b.value;
        return {difference, a.error + b.error + roundoff * std::abs(difference)};
    }
};

}  // namespace triscope
