#include <gmock/gmock.h>

#include "explain/cases.h"
#include "explain/comparison.h"
#include "explain/derivation.h"

namespace triscope {
namespace {

using testing::HasSubstr;

TEST(Kernels, EachGivesEachReasonAndTheStepsSayWhich) {
    const std::array deciding = {"det", "u", "v", "t", "t"};
    for (const KernelKind kind : every_kernel)
        for (size_t i = 0; i < reason_names.size(); ++i) {
            const auto reason = static_cast<Reason>(i);
            const TestCase test = case_for(reason, kind);
            if (reason == Reason::below_epsilon && !test.kernel.has_epsilon()) continue;
            SCOPED_TRACE(std::string(name(kind)) + " " + std::string(name(reason)));
            const Derivation derivation = derive(test);
            EXPECT_EQ(classify(test), reason);
            EXPECT_EQ(derivation.trace.reason, reason);
            ASSERT_EQ(derivation.steps.size(), 9);

            const size_t last = derivation.deciding_step();
            EXPECT_EQ(derivation.steps[last].name,
                      deciding[static_cast<size_t>(verdict_of(reason))]);
            EXPECT_EQ(derivation.steps[last].passed(), reason == Reason::hit);
            for (size_t s = 0; s < 9; ++s) EXPECT_EQ(derivation.steps[s].reached, s <= last);
            EXPECT_TRUE(derivation.sentence.starts_with(reason == Reason::hit ? "Hit: "
                                                        : reason == Reason::below_epsilon
                                                            ? "Wrong miss: "
                                                            : "Miss: "));
        }
}

TEST(Kernels, AgreeWithTheExactOneAwayFromEdges) {
    Random random(1);
    int hits = 0;
    for (int i = 0; i < 20000; ++i) {
        TestCase test{{random.point(), random.point(), -0.5, 1, i % 2 == 0},
                      {random.point(), random.point(), random.point()},
                      i % 3 == 0};
        const Trace truth = trace(test);
        const dvec3 clear = glm::abs(dvec3(truth.u, truth.v, truth.w));
        if (std::abs(truth.det) < 0.05 ||
            std::min({clear.x, clear.y, clear.z, std::abs(truth.u - 1), std::abs(truth.t - 1),
                      std::abs(truth.t + 0.5)}) < 1e-3)
            continue;
        hits += truth.reason == Reason::hit;
        for (const KernelAnswer& answer : compare_kernels(test)) {
            ASSERT_EQ(answer.trace.reason, truth.reason) << name(answer.kernel.kind) << i;
            const Trace& k = answer.trace;
            ASSERT_LT(max_norm(dvec3(k.u - truth.u, k.v - truth.v, k.t - truth.t)), 1e-2);
        }
    }
    EXPECT_GT(hits, 100);
}

TEST(Kernels, FloatWorksInFloat) {
    TestCase test = case_for(Reason::hit);
    test.ray = down_through(0.5, 0.5 + 1e-12);
    const Comparison answers = compare_kernels(test);
    EXPECT_EQ(answers[0].trace.reason, Reason::sum_above_1);
    EXPECT_EQ(answers[1].disagreement, Disagreement::wrong_hit);
    EXPECT_EQ(answers[2].disagreement, Disagreement::none);
    EXPECT_EQ(answers[3].disagreement, Disagreement::wrong_hit);
}

TEST(Kernels, EachTextbookKernelHasItsOwnEpsilon) {
    const Comparison answers = compare_kernels(case_for(Reason::hit), {9, 1.5, 1, 9});
    EXPECT_EQ(answers[0].trace.reason, Reason::hit);
    EXPECT_EQ(answers[1].disagreement, Disagreement::wrong_miss);
    EXPECT_EQ(answers[2].trace.reason, Reason::hit);
    EXPECT_EQ(answers[3].trace.reason, Reason::hit);
}

TEST(Kernels, OverflowIsAMissAndIsNamed) {
    for (const KernelKind kind : {KernelKind::textbook_float, KernelKind::woop}) {
        TestCase test = case_for(Reason::hit, kind);
        for (dvec3& corner : test.triangle) corner *= 1e60;
        test.ray.origin *= 1e60;
        EXPECT_THAT(derive(test).sentence, HasSubstr("leaves the range of a float"));
        EXPECT_NE(classify(test), Reason::hit);
    }
}

TEST(Derivation, ShowsNumbersAndMargins) {
    const DerivationStep u = derive(case_for(Reason::u_below_0)).steps[5];
    EXPECT_EQ(u.formula, "T · P / det");
    EXPECT_EQ(u.numbers, "(-0.5, 0.25, 1) · (1, 0, 0) / 1");
    EXPECT_EQ(u.value, "-0.5");
    EXPECT_EQ(u.conditions.at(0).outcome(), "fails by 0.5");
    EXPECT_EQ(u.conditions.at(1).outcome(), "passes by 1.5");
}

TEST(Derivation, KeepsAMarginTooSmallToShowInTheValue) {
    TestCase test = case_for(Reason::hit);
    test.ray = down_through(1, 1e-30);
    const Derivation derivation = derive(test);
    EXPECT_EQ(derivation.steps[7].conditions.at(1).outcome(), "fails by 1e-30");
    EXPECT_THAT(derivation.sentence, HasSubstr("u + v > 1"));
}

TEST(Derivation, NamesEdgesAndCorners) {
    TestCase test = case_for(Reason::hit);
    for (const auto& [x, y, place] : {std::tuple(0.0, 0.0, "corner V0"),
                                      {1, 0, "corner V1"},
                                      {0, 1, "corner V2"},
                                      {0.5, 0, "edge V0–V1"},
                                      {0, 0.5, "edge V0–V2"},
                                      {0.5, 0.5, "edge V1–V2"}}) {
        test.ray = down_through(x, y);
        EXPECT_THAT(derive(test).sentence, HasSubstr(place));
    }
}

}  // namespace
}  // namespace triscope
