#pragma once

#include "learn/lesson.h"

namespace triscope::learn {

struct Mark {
    bool right = false;
    std::string feedback;  ///< Why it is wrong. A right answer mostly has none.
};

/// Marks a value, a choice's number from 1, or for a goal `figure` as it stands. Throws Error if
/// `answer` is not of the form asked for; that is not a wrong answer.
Mark mark_answer(const LessonStep& step, const Figure& figure, std::string_view answer);

/// The right answer in words; empty for a goal.
std::string right_answer(const LessonStep& step);

}  // namespace triscope::learn
