#include <random>

#include "base/error.h"
#include "viewer/learn/learn_mode.h"

namespace triscope::learn {

void LearnMode::answer(const std::function<void()>& give) {
    const bool had_sheet = is_shown(Diagram::plane, look());
    const Sheet sheet = sheet_;
    give();
    if (!course_.attempt()->settled) return;
    keep_in_sight();
    // A student who has just dragged to a goal should not see the diagram jump.
    if (had_sheet && course_.step()->question.kind == Question::Kind::goal &&
        !course_.attempt()->shown)
        sheet_ = sheet;
}

void LearnMode::advance() {
    if (course_.lesson() && !course_.at_last_step())
        viewer_.run(command("lesson-step", course_.step_number() + 2));
    else if (course_.lesson() && !next_lesson())
        viewer_.run("lessons");
    else
        viewer_.run(
            command("lesson", (course_.lesson() ? *next_lesson() : built_in_lessons()[0]).name));
}

void LearnMode::add_lesson_commands(Commands& commands) {
    const auto arrive = [this] {
        working_step_ = box_step_ = std::nullopt;
        present();
    };
    const auto leave = [this, arrive](bool to_playground) {
        const bool moves = course_.lesson() != nullptr || &viewer_.mode() != this;
        course_.close();
        in_playground_ = to_playground;
        if (moves) arrive();
    };
    commands.add("lessons", {}, "List the lessons", [leave](const Args&) { leave(false); });
    commands.add("playground", {}, "Go to the playground", [leave](const Args&) { leave(true); });
    commands.add("lesson", {Param::input_file({".lesson"})},
                 "Open a lesson by its name, or a lesson file", [this, arrive](const Args& args) {
                     course_.open(load_lesson(args.text(0)));
                     arrive();
                 });
    commands.add("lesson-reload", {}, "Read the lesson's file again, and stay at this step",
                 [this, arrive](const Args&) {
                     if (!course_.lesson() || course_.drill_seed()) fail("no lesson is open");
                     Lesson lesson = load_lesson(course_.lesson()->name);
                     const size_t step = std::min(course_.step_number(), lesson.steps.size() - 1);
                     course_.open(std::move(lesson), step);
                     arrive();
                 });
    commands.add(
        "drill", {Param::integer("seed").optional()},
        "Practise on endless questions; the same seed gives the same ones",
        [this, arrive](const Args& args) {
            course_.open_drill(args.has(0) ? args.integer(0) : std::random_device()() % 10000);
            arrive();
        });
    commands.add("lesson-step", {Param::integer("number", 1)}, "Go to a step, and start it afresh",
                 [this, arrive](const Args& args) {
                     course_.go_to(args.integer(0) - 1);
                     arrive();
                 });
    commands.add("lesson-resume", {}, "Go back to the lesson that was left",
                 [this, arrive](const Args&) {
                     course_.resume();
                     arrive();
                 });
    commands.add("lesson-next", {}, "Go to the next step", [this](const Args&) { advance(); });
    commands.add("lesson-back", {}, "Go to the step before", [this](const Args&) {
        if (course_.step_number() > 0) viewer_.run(command("lesson-step", course_.step_number()));
    });
    commands.add("answer", {Param::text("answer").optional()},
                 "Answer with numbers, a verdict or an option's number; with nothing, check a goal",
                 [this](const Args& args) {
                     answer([&] { course_.answer(args.has(0) ? args.text(0) : ""); });
                 });
    commands.add("answer-show", {}, "Show the answer",
                 [this](const Args&) { answer([&] { course_.show_answer(); }); });
    commands.add("lesson-forward", {}, "Show the answer, or if it is shown go to the next step",
                 [this](const Args&) {
                     viewer_.run(course_.lesson() && !course_.attempt()->settled ? "answer-show"
                                                                                 : "lesson-next");
                 });

    for (const char* key : {"PageDown", "Right"})
        commands.bind(key, "lesson-forward", "Show the answer, then the next step");
    for (const char* key : {"PageUp", "Left"}) commands.bind(key, "lesson-back");
    commands.bind("Ctrl+L", "lesson", "Open a lesson file");
    commands.bind("Ctrl+R", "lesson-reload", "Read the lesson's file again");
}

}  // namespace triscope::learn
