#include "geometry/dyadic.h"

namespace triscope {
namespace {

using TwoLimbs = __uint128_t;

}  // namespace

Dyadic::Dyadic(double value) : negative_(value < 0) {
    int exponent = 0;
    const auto mantissa = static_cast<uint64_t>(std::frexp(std::abs(value), &exponent) * 0x1p53);
    exponent -= 53;
    const TwoLimbs aligned = TwoLimbs{mantissa} << (exponent & 63);
    shift_ = exponent >> 6;
    limbs_.push_back(static_cast<uint64_t>(aligned));
    limbs_.push_back(static_cast<uint64_t>(aligned >> 64));
    trim();
}

Scaled Dyadic::rounded() const {
    if (sign() == 0) return {};
    const TwoLimbs top = TwoLimbs{limb(end() - 1)} << 64 | limb(end() - 2);
    return {sign() * static_cast<double>(top), 64 * (end() - 2)};
}

[[gnu::flatten]] Dyadic Dyadic::sum(const Dyadic& a, const Dyadic& b, bool b_negative) {
    const int low = std::min(a.shift_, b.shift_);
    const int high = std::max(a.end(), b.end());
    int first_difference = high;
    while (first_difference > low && a.limb(first_difference) == b.limb(first_difference))
        --first_difference;
    const bool a_larger = a.limb(first_difference) >= b.limb(first_difference);
    const Dyadic& larger = a_larger ? a : b;
    const Dyadic& smaller = a_larger ? b : a;

    Dyadic result;
    result.negative_ = a_larger ? a.negative_ : b_negative;
    result.shift_ = low;
    result.limbs_.resize(high - low + 1);
    __int128_t carry = 0;
    for (int place = low; place <= high; ++place) {
        const __int128_t term = smaller.limb(place);
        carry += larger.limb(place) + (a.negative_ == b_negative ? term : -term);
        result.limbs_[place - low] = static_cast<uint64_t>(carry);
        carry >>= 64;
    }
    result.trim();
    return result;
}

[[gnu::flatten]] Dyadic operator*(const Dyadic& a, const Dyadic& b) {
    Dyadic result;
    result.negative_ = a.negative_ != b.negative_;
    result.shift_ = a.shift_ + b.shift_;
    result.limbs_.resize(a.limbs_.size() + b.limbs_.size());
    std::fill_n(result.limbs_.begin(), b.limbs_.size(), 0);
    for (size_t i = 0; i < a.limbs_.size(); ++i) {
        TwoLimbs carry = 0;
        for (size_t j = 0; j < b.limbs_.size(); ++j) {
            carry += TwoLimbs{a.limbs_[i]} * b.limbs_[j] + result.limbs_[i + j];
            result.limbs_[i + j] = static_cast<uint64_t>(carry);
            carry >>= 64;
        }
        result.limbs_[i + b.limbs_.size()] = static_cast<uint64_t>(carry);
    }
    result.trim();
    return result;
}

void Dyadic::trim() {
    size_t first = 0, last = limbs_.size();
    while (last > 0 && limbs_[last - 1] == 0) --last;
    while (first < last && limbs_[first] == 0) ++first;
    if (first > 0) std::copy(limbs_.begin() + first, limbs_.begin() + last, limbs_.begin());
    limbs_.resize(last - first);
    shift_ = last == 0 ? 0 : shift_ + static_cast<int>(first);
}

}  // namespace triscope
