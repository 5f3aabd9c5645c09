#pragma once

#include <cstdint>

#include "geometry/vector.h"

// x, y, z and a spare lane. The compiler's own vectors map to the baseline SIMD of every processor,
// and wider ones would gain nothing on three axes.

namespace triscope {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

inline Float4 min4(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 max4(Float4 a, Float4 b) { return a > b ? a : b; }
inline float abs4(float a) { return std::abs(a); }
inline Float4 abs4(Float4 a) { return (Float4)((Int4)a & INT32_MAX); }

/// The largest magnitude, in every lane. Bits are compared, so that a NaN wins.
inline Float4 max_norm4(Float4 a) {
    const auto larger = [](Int4 p, Int4 q) { return p > q ? p : q; };
    auto bits = (Int4)abs4(a);
    bits = larger(bits, __builtin_shufflevector(bits, bits, 1, 0, 3, 2));
    return (Float4)larger(bits, __builtin_shufflevector(bits, bits, 2, 3, 0, 1));
}

inline Float4 to_float4(const glm::vec3& v) { return Float4{v.x, v.y, v.z, 0}; }

/// (v − origin)·scale, worked out in doubles.
[[gnu::always_inline]] inline Float4 to_float4(const dvec3& v, const dvec3& origin = dvec3(0),
                                               double scale = 1) {
    using Double2 = double __attribute__((vector_size(16)));
    using Float2 = float __attribute__((vector_size(8)));
    const auto convert = [&](Double2 offset) {
        return __builtin_convertvector(offset * scale, Float2);
    };
    return __builtin_shufflevector(convert(Double2{v.x, v.y} - Double2{origin.x, origin.y}),
                                   convert(Double2{v.z - origin.z, 0}), 0, 1, 2, 3);
}

}  // namespace triscope
