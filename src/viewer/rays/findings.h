#pragma once

#include "explain/report.h"
#include "viewer/rays/rays_state.h"

namespace triscope {

/// What one ray does in the model. It takes a traversal or three, so it is never out of date.
struct RayFindings {
    struct Question {
        std::shared_ptr<const Picker> picker;
        Visibility visibility;
        Ray ray;
        std::optional<TriangleId> chosen;
        KernelKind kernel = KernelKind::exact;
        Epsilons epsilons{};

        bool operator==(const Question&) const = default;
    };

    /// The most that `hits` holds.
    static constexpr size_t hit_limit = 12;

    explicit RayFindings(Question asked);

    Question question;
    Traversal traversal;
    std::vector<StepRun> runs;  ///< Of its steps.
    std::vector<Hit> hits;      ///< The first few, the pick foremost.
    size_t hit_count = 0;

    std::optional<TriangleId> subject;  ///< The triangle being explained.
    std::optional<TriangleReport> report;
    std::optional<size_t> cutting_step;  ///< If the BVH skipped it.
};

}  // namespace triscope
