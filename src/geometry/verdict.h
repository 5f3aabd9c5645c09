#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace triscope {

/// The first test of Möller-Trumbore that fails, or `hit`.
enum class Verdict : uint8_t { det, u, v, t, hit };

/// Why it fails, in the order of the tests.
enum class Reason : uint8_t {
    parallel,
    degenerate,
    backface,
    below_epsilon,  ///< Only from kernels that have an epsilon.
    u_below_0,
    u_above_1,
    v_below_0,
    sum_above_1,
    before_tmin,
    beyond_tmax,
    hit,
};

constexpr Verdict verdict_of(Reason reason) {
    if (reason <= Reason::below_epsilon) return Verdict::det;
    if (reason <= Reason::u_above_1) return Verdict::u;
    if (reason <= Reason::sum_above_1) return Verdict::v;
    return reason == Reason::hit ? Verdict::hit : Verdict::t;
}

constexpr std::array<std::string_view, 5> verdict_names = {"det", "u", "v", "t", "hit"};
constexpr std::array<std::string_view, 11> reason_names = {
    "parallel",  "degenerate",  "backface",    "below_epsilon", "u_below_0", "u_above_1",
    "v_below_0", "sum_above_1", "before_tmin", "beyond_tmax",   "hit"};

constexpr std::string_view name(Verdict v) { return verdict_names[static_cast<size_t>(v)]; }
constexpr std::string_view name(Reason r) { return reason_names[static_cast<size_t>(r)]; }

}  // namespace triscope
