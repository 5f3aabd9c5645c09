#pragma once

#include <cstdint>

// x, y, z and a spare lane. The compiler's own vectors map to the baseline SIMD of every processor,
// and wider ones would gain nothing on three axes.

namespace triscope {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

inline Float4 min4(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 max4(Float4 a, Float4 b) { return a > b ? a : b; }
inline Float4 abs4(Float4 a) { return (Float4)((Int4)a & INT32_MAX); }

template <class Vector>
Float4 to_float4(const Vector& v) {
    return Float4{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), 0};
}

}  // namespace triscope
