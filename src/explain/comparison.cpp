#include "explain/comparison.h"

namespace triscope {

Comparison compare_kernels(TestCase test, const Epsilons& epsilons) {
    Comparison answers;
    for (size_t i = 0; i < answers.size(); ++i) {
        test.kernel = {static_cast<KernelKind>(i)};
        if (test.kernel.has_epsilon()) test.kernel.epsilon = epsilons[i];
        answers[i] = {test.kernel, trace(test)};

        const Reason truth = answers[0].trace.reason;
        const Reason given = answers[i].trace.reason;
        if (given == truth) continue;
        answers[i].disagreement = truth == Reason::hit   ? Disagreement::wrong_miss
                                  : given == Reason::hit ? Disagreement::wrong_hit
                                                         : Disagreement::other_reason;
    }
    return answers;
}

}  // namespace triscope
