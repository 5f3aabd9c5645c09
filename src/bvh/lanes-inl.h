// Small tools for SIMD lanes and for masks of them. Highway includes this file once for each
// target.

#if defined(TRISCOPE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_LANES_INL_H
#undef TRISCOPE_LANES_INL_H
#else
#define TRISCOPE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

/// For a lambda that uses vectors, as HWY_INLINE is for a function.
#define TRISCOPE_INLINE HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE uint32_t bits_of(Tag tag, hn::Mask<Tag> mask) {
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<uint8_t*>(&bits));
    return bits;
}

/// Highway's own Min and Max, where it has no vectors, branch on NaN.
template <class Lanes>
HWY_INLINE Lanes lesser(Lanes a, Lanes b) {
#if HWY_TARGET == HWY_SCALAR
    return Lanes(a.raw < b.raw ? a.raw : b.raw);
#else
    return hn::Min(a, b);
#endif
}

template <class Lanes>
HWY_INLINE Lanes greater(Lanes a, Lanes b) {
#if HWY_TARGET == HWY_SCALAR
    return Lanes(a.raw > b.raw ? a.raw : b.raw);
#else
    return hn::Max(a, b);
#endif
}

/// Calls `work` with the number of each bit that is set.
template <class Work>
HWY_INLINE void for_each_bit(uint32_t bits, const Work& work) {
    for (; bits != 0; bits &= bits - 1) work(std::countr_zero(bits));
}

/// Calls `work` with each number below `Count`. The compiler makes SIMD of this if `work` has no
/// branch, so that arithmetic written for one ray serves many. No call may depend on another.
template <size_t Count, class Work>
HWY_INLINE void side_by_side(const Work& work) {
#if HWY_COMPILER_GCC_ACTUAL
#pragma GCC ivdep
#endif
    for (size_t i = 0; i < Count; ++i) work(i);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
