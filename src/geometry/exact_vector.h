#pragma once

#include <bit>
#include <optional>

#include "geometry/dyadic.h"

// Vectors whose differences, cross products and triple products have no rounding. Dyadic vectors
// hold any input. Grid vectors are machine integers, many times quicker, and hold nearly all.

namespace triscope {

template <class Number>
struct ExactVector {
    Number x, y, z;
};

template <class Number>
ExactVector<Number> operator-(const ExactVector<Number>& a, const ExactVector<Number>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

using DyadicVector = ExactVector<Dyadic>;

inline DyadicVector to_dyadic(const dvec3& v) { return {Dyadic(v.x), Dyadic(v.y), Dyadic(v.z)}; }

inline DyadicVector cross(const DyadicVector& a, const DyadicVector& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Dyadic dot(const DyadicVector& a, const DyadicVector& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

using GridVector = ExactVector<int64_t>;

/// A triple product of grid vectors: high·2^64 + low.
struct GridProduct {
    __int128_t high = 0;
    uint64_t low = 0;

    friend GridProduct operator-(const GridProduct& a, const GridProduct& b) {
        return {a.high - b.high - int{a.low < b.low}, a.low - b.low};
    }

    int sign() const { return high < 0 ? -1 : int{high > 0 || low > 0}; }

    /// The value to within one part in 2^51.
    Scaled rounded() const {
        const GridProduct size = high < 0 ? GridProduct{} - *this : *this;
        const auto top = static_cast<double>(static_cast<int64_t>(size.high >> 64));
        const auto middle = static_cast<double>(static_cast<uint64_t>(size.high));
        return {sign() * (top * 0x1p128 + (middle * 0x1p64 + static_cast<double>(size.low))), 0};
    }
};

inline ExactVector<__int128_t> cross(const GridVector& a, const GridVector& b) {
    const auto times = [](int64_t p, int64_t q) { return __int128_t{p} * q; };
    return {times(a.y, b.z) - times(a.z, b.y), times(a.z, b.x) - times(a.x, b.z),
            times(a.x, b.y) - times(a.y, b.x)};
}

/// With |a| < 2^62 and |b| < 2^125, no partial sum reaches 2^127.
inline GridProduct dot(const GridVector& a, const ExactVector<__int128_t>& b) {
    __int128_t high = 0;
    __int128_t low = 0;
    const auto add = [&](int64_t p, __int128_t q) {
        const auto q_low = static_cast<int64_t>(q);
        high += __int128_t{p} * static_cast<int64_t>((q - q_low) >> 64);
        low += __int128_t{p} * q_low;
    };
    add(a.x, b.x);
    add(a.y, b.y);
    add(a.z, b.z);
    return {high + (low >> 64), static_cast<uint64_t>(low)};
}

/// Multiples of one power of two, spaced so that given coordinates become integers below 2^61.
class Grid {
public:
    /// For coordinates of magnitude up to `largest`.
    explicit Grid(double largest)
        : exponent_(std::max(static_cast<int>(std::bit_cast<uint64_t>(largest) >> 52), 61) - 1083),
          scale_(std::bit_cast<double>(static_cast<uint64_t>(1023 - exponent_) << 52)) {}

    /// The spacing is 2 to this power.
    int exponent() const { return exponent_; }

    /// Whether every vector converted so far lay on the grid. If not, the integers are of no use.
    bool holds_all() const { return holds_all_; }

    GridVector operator()(const dvec3& v) { return {convert(v.x), convert(v.y), convert(v.z)}; }

private:
    int64_t convert(double value) {
        const double scaled = value * scale_;
        const auto whole = static_cast<int64_t>(scaled);
        holds_all_ &= whole == 0 ? value == 0 : static_cast<double>(whole) == scaled;
        return whole;
    }

    int exponent_;
    double scale_;
    bool holds_all_ = true;
};

}  // namespace triscope
