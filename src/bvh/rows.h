#pragma once

#include <array>

#include "geometry/vector.h"

// Data laid out for loops that the compiler runs in SIMD lanes.

namespace triscope {

/// Vectors, as a row for each axis.
template <class Number, size_t Count>
struct alignas(64) Rows : std::array<std::array<Number, Count>, 3> {
    using Vector = glm::vec<3, Number>;

    Vector get(size_t i) const { return {(*this)[0][i], (*this)[1][i], (*this)[2][i]}; }
    void set(size_t i, const Vector& v) {
        (*this)[0][i] = v.x, (*this)[1][i] = v.y, (*this)[2][i] = v.z;
    }
};

/// 1 << i for each lane i.
template <class Bits, size_t Count>
constexpr auto lane_bits = [] {
    std::array<Bits, Count> bits{};
    for (size_t i = 0; i < Count; ++i) bits[i] = Bits{1} << i;
    return bits;
}();

}  // namespace triscope
