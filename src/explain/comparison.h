#pragma once

#include "explain/kernels.h"

namespace triscope {

/// The epsilon of each kernel, by KernelKind. Only the textbook kernels use theirs.
using Epsilons = std::array<double, kernel_names.size()>;

inline Epsilons same_epsilons(double epsilon) { return {0, epsilon, epsilon, 0}; }

/// How a kernel's answer differs from the exact one.
enum class Disagreement : uint8_t { none, other_reason, wrong_miss, wrong_hit };

constexpr std::string_view label(Disagreement d) {
    constexpr std::array<std::string_view, 4> labels = {"agrees", "other reason", "wrong miss",
                                                        "wrong hit"};
    return labels[static_cast<size_t>(d)];
}

struct KernelAnswer {
    Kernel kernel;
    Trace trace;
    Disagreement disagreement = Disagreement::none;
};

using Comparison = std::array<KernelAnswer, kernel_names.size()>;

/// Every kernel on the ray and triangle of `test`, by KernelKind.
Comparison compare_kernels(TestCase test, const Epsilons& epsilons = {});

}  // namespace triscope
