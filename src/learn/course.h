#pragma once

#include <map>

#include "learn/marking.h"
#include "learn/playground.h"

namespace triscope::learn {

/// Where a student is: in the playground, in a step of a lesson, or in the drill. The playground
/// is kept while a lesson is open. Whatever throws Error changes nothing.
class Course {
public:
    Course();

    /// How the current step's question stands.
    struct Attempt {
        std::vector<std::string> wrong;  ///< The wrong answers given so far.
        std::string feedback;            ///< On the last answer.
        bool settled = false;            ///< Answered rightly, or shown.
        bool shown = false;
        std::string why;
    };

    /// A figure, and what is shown about it.
    struct Desk {
        Playground playground;
        Views views;
    };

    const Desk& desk() const { return lesson_ ? lesson_->desk : free_; }
    const Figure& figure() const { return desk().playground.figure(); }
    const Views& views() const { return desk().views; }
    void set_views(const Views& views) { (lesson_ ? lesson_->desk : free_).views = views; }

    /// A prediction is about the figure as the step set it, so that holds still until it is made.
    bool locked() const;
    /// Throws Error while locked.
    Playground& playground();

    void open(Lesson lesson, size_t step = 0);
    void open_drill(uint32_t seed, size_t number = 0);
    /// Goes to the playground. A lesson that is left, also for the drill, is put aside as it
    /// stands.
    void close();
    void resume();
    /// The lesson that `resume` goes back to, or null.
    const Lesson* put_aside() const { return aside_ ? &aside_->lesson : nullptr; }

    /// These are null in the playground.
    const Lesson* lesson() const { return lesson_ ? &lesson_->lesson : nullptr; }
    const LessonStep* step() const;
    const Attempt* attempt() const { return lesson_ ? &lesson_->attempt : nullptr; }

    /// From 0; in the drill, the question's number.
    size_t step_number() const { return lesson_ ? lesson_->number : 0; }
    std::optional<uint32_t> drill_seed() const { return lesson_ ? lesson_->seed : std::nullopt; }
    bool at_last_step() const;

    /// For each question met so far, whether the first answer to it was right.
    /// Only while a lesson or the drill is open.
    const std::map<size_t, bool>& first_answers() const;

    void go_to(size_t number);
    void answer(std::string_view text);
    void show_answer();

private:
    struct Open {
        Lesson lesson;
        std::optional<uint32_t> seed;
        size_t number = 0;
        Desk desk;
        Attempt attempt;
        std::map<size_t, bool> first_answers;
    };

    Open& opened();
    void enter(Lesson lesson, std::optional<uint32_t> seed, size_t number);
    void settle(bool shown);

    Desk free_;
    std::optional<Open> lesson_, aside_;
};

}  // namespace triscope::learn
