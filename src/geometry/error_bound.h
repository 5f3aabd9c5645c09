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
    return least_norm >= 0x1p-250 && greatest_norm <= 0x1p250;
}

}  // namespace triscope
