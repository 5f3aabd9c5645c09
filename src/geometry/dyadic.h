#pragma once

#include <fmt/format.h>

#include <cstdint>

#include "geometry/vector.h"

namespace triscope {

/// mantissa·2^exponent: a rounded number that neither overflows nor underflows.
struct Scaled {
    double mantissa = 0;
    int exponent = 0;

    int sign() const { return int{mantissa > 0} - int{mantissa < 0}; }
};

/// a / b as a double, which is zero only if a is.
inline double ratio(const Scaled& a, const Scaled& b = {1, 0}) {
    if (a.mantissa == 0) return 0;
    double quotient = a.mantissa / b.mantissa;
    if (a.exponent != b.exponent) quotient = std::ldexp(quotient, a.exponent - b.exponent);
    return quotient != 0 ? quotient
                         : std::copysign(std::numeric_limits<double>::denorm_min(), quotient);
}

/// An integer of any size times a power of two. It holds every finite double, and sums and
/// products of them, exactly. Slow, and the last resort of every predicate.
class Dyadic {
public:
    Dyadic() = default;
    explicit Dyadic(double value);

    int sign() const { return limbs_.size() == 0 ? 0 : (negative_ ? -1 : 1); }

    /// The value to within one part in 2^52.
    Scaled rounded() const;

    friend Dyadic operator+(const Dyadic& a, const Dyadic& b) { return sum(a, b, b.negative_); }
    friend Dyadic operator-(const Dyadic& a, const Dyadic& b) { return sum(a, b, !b.negative_); }
    friend Dyadic operator*(const Dyadic& a, const Dyadic& b);

private:
    static Dyadic sum(const Dyadic& a, const Dyadic& b, bool b_negative);
    int end() const { return shift_ + static_cast<int>(limbs_.size()); }
    uint64_t limb(int place) const {
        return place >= shift_ && place < end() ? limbs_[place - shift_] : 0;
    }
    void trim();

    /// The magnitude, least significant first; empty for zero. Most need no heap.
    fmt::basic_memory_buffer<uint64_t, 8> limbs_;
    int shift_ = 0;  ///< Limb i weighs 2^(64·(shift + i)).
    bool negative_ = false;
};

}  // namespace triscope
