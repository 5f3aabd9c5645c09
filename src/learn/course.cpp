#include "learn/course.h"

#include "base/error.h"
#include "base/text.h"
#include "learn/edits.h"

namespace triscope::learn {

Course::Course()
    : free_{Playground(preset_figure("centre")),
            read_views("point, weights, areas, arrows, unit, ray, limits, verdict")} {}

bool Course::locked() const {
    return lesson_ && !lesson_->attempt.settled && step()->question.kind != Question::Kind::goal;
}

Playground& Course::playground() {
    if (locked()) fail("answer the question first; then the figure is yours to move");
    return (lesson_ ? lesson_->desk : free_).playground;
}

const LessonStep* Course::step() const {
    return lesson_ ? &lesson_->lesson.steps[lesson_->seed ? 0 : lesson_->number] : nullptr;
}

bool Course::at_last_step() const {
    return lesson_ && !lesson_->seed && lesson_->number + 1 == lesson_->lesson.steps.size();
}

void Course::open(Lesson lesson, size_t step) {
    enter(std::move(lesson), std::nullopt, step);
    aside_.reset();
}

void Course::open_drill(uint32_t seed, size_t number) {
    Lesson question = drill_lesson(seed, number);
    close();
    enter(std::move(question), seed, number);
}

void Course::close() {
    if (lesson_ && !lesson_->seed) aside_.swap(lesson_);
    lesson_.reset();
}

void Course::resume() {
    if (!aside_) fail("no lesson has been left");
    lesson_ = std::exchange(aside_, std::nullopt);
}

const std::map<size_t, bool>& Course::first_answers() const {
    if (!lesson_) fail("no lesson is open");
    return lesson_->first_answers;
}

void Course::go_to(size_t number) {
    const Open open = opened();
    enter(open.seed ? drill_lesson(*open.seed, number) : open.lesson, open.seed, number);
    opened().first_answers = open.first_answers;
}

void Course::answer(std::string_view text) {
    Open& open = opened();
    if (open.attempt.settled) fail("this step has no question left to answer");
    const Mark mark = mark_answer(*step(), figure(), text);
    open.first_answers.emplace(open.number, mark.right);
    open.attempt.feedback = mark.feedback;
    if (mark.right)
        settle(false);
    else
        open.attempt.wrong.emplace_back(text);
}

void Course::show_answer() {
    Open& open = opened();
    if (open.attempt.settled) return;
    open.first_answers.emplace(open.number, false);
    open.attempt.feedback.clear();
    settle(true);
}

Course::Open& Course::opened() {
    if (!lesson_) fail("no lesson is open");
    return *lesson_;
}

void Course::enter(Lesson lesson, std::optional<uint32_t> seed, size_t number) {
    const size_t index = seed ? 0 : number;
    if (index >= lesson.steps.size())
        fail("this lesson has {}", counted(lesson.steps.size(), "step"));
    Desk desk{Playground(lesson.steps[index].start), lesson.steps[index].shown};
    lesson_ = Open{std::move(lesson), seed, number, std::move(desk)};
    if (step()->question.kind == Question::Kind::none) settle(false);
}

void Course::settle(bool shown) {
    Open& open = opened();
    const LessonStep& current = *step();
    // The student's own way to a goal stands. Undo takes back any other change, to compare.
    if (shown || current.question.kind != Question::Kind::goal)
        open.desk.playground.restart(current.answered);
    open.desk.views.bits |= current.revealed.bits;
    open.attempt.settled = true;
    open.attempt.shown = shown;
    open.attempt.why = filled(current.why, figure());
}

}  // namespace triscope::learn
