#include <gmock/gmock.h>

#include <set>

#include "base/error.h"
#include "base/os/input_file.h"
#include "learn/edits.h"
#include "learn/marking.h"
#include "learn/words.h"
#include "support/scratch_folder.h"

namespace triscope::learn {
namespace {

using testing::HasSubstr;

std::string source_file(const std::string& name) {
    return std::string(as_text(InputFile(TRISCOPE_SOURCE "/" + name).read_all()));
}

/// All that a student could see of a lesson.
std::string transcript(const Lesson& lesson) {
    std::string text = lesson.title + lesson.summary;
    for (const LessonStep& step : lesson.steps) {
        for (const std::string& part :
             {step.title, step.text, step.question.ask, step.question.hint, step.why,
              right_answer(step), views_text(step.shown), views_text(step.revealed)})
            text += part;
        for (const auto& [name, value] : edits_of(step.answered)) text += name + value;
    }
    return text;
}

TEST(LessonFile, Version1OpensWhole) {
    const Lesson lesson = load_lesson(TRISCOPE_SOURCE "/tests/learn/version1.lesson");
    EXPECT_EQ(lesson.title, "Every key");
    EXPECT_EQ(lesson.summary, "One lesson that uses the whole format.");
    ASSERT_EQ(lesson.steps.size(), 5U);
    EXPECT_EQ(lesson.steps[0].text,
              "One paragraph on two lines.\nAnother, with t = 2 and { braces }.\n> a formula\nAnd "
              "after it.");
    EXPECT_EQ(lesson.steps[0].start.weights(), dvec3(0, 1, 0));

    const LessonStep& value = lesson.steps[1];
    EXPECT_EQ(value.start.triangle(), (Triangle{dvec3(0), dvec3(4, 0, 0), dvec3(0, 4, 0)}));
    EXPECT_EQ(value.start.ray, (Ray{{1, 1, 4}, {0, 0, -1}, -1, infinity, true}));
    EXPECT_EQ(value.answered.ray, (Ray{{1, 1, 4}, {0, 0, -2}, -1, 9, true}));
    EXPECT_EQ(filled("{color} {normal} {uv}", value.start),
              "(0.5, 0.25, 0.25) (0, 0.15, 0.95) (0.5, 0.5)");
    EXPECT_EQ(views_text(value.shown) + "; " + views_text(value.revealed),
              "point, weights, ray; working");
    EXPECT_EQ(value.working, "det");
    EXPECT_EQ(value.question.ask, "t is 4. What next?");
    EXPECT_EQ(mark_answer(value, value.start, "4").feedback, "That is the distance.");
    EXPECT_EQ(mark_answer(value, value.start, "8").feedback, "Not twice.");
    EXPECT_EQ(mark_answer(value, value.start, "3").feedback, "3 is too high. Halve it.");
    EXPECT_EQ(filled(value.why, value.answered), "Now t = 2.");

    const LessonStep& goal = lesson.steps[2];
    EXPECT_EQ(goal.shown, value.shown);
    EXPECT_EQ(mark_answer(goal, goal.start, "").feedback, "Now w is 0.7, but should be below 0.");
    EXPECT_TRUE(mark_answer(goal, goal.answered, "").right);

    const LessonStep& choice = lesson.steps[3];
    EXPECT_EQ(choice.start.test(choice.start.kernel).triangle[1], dvec3(2, 0, 0.5));
    EXPECT_TRUE(choice.start.mirrored);
    EXPECT_EQ(choice.start.kernel, (Kernel{KernelKind::textbook_float, 1e-8}));
    EXPECT_EQ(mark_answer(choice, choice.start, "1").feedback, "No.");
    EXPECT_TRUE(mark_answer(choice, choice.start, "2").right);
    EXPECT_TRUE(lesson.steps[4].start.is_sample());
}

TEST(LessonFile, ReadsTheSameHoweverItWasSaved) {
    const std::string clean = source_file("tests/learn/version1.lesson");
    const std::string expected = transcript(parse_lesson(clean, "x"));
    const std::string indented =
        replace_all(replace_all(clean, "\n", "\n    "), "    step:", "step:");
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n"), replace_all(clean, "\n", "\r"),
          replace_all(clean, "\n  ", "\n\t"), replace_all(clean, "\n", "  \n"),
          replace_all(clean, " ", "\u00A0"),
          replace_all(replace_all(clean, "step:", "STEP :"), "answer: t", "Answer:T"),
          replace_all(clean, ", -", ", −"), std::string(trimmed(clean)), indented})
        EXPECT_EQ(transcript(parse_lesson(saved, "x")), expected) << saved;
}

TEST(LessonFile, AMistakeIsReportedWithItsLineAndWhatWasExpected) {
    const std::string head = "triscope-lesson: 1\ntitle: T\nstep: S\n";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "1: expected \"triscope-lesson: 1\" first"},
        {"triscope-lesson: 2", "1: this Triscope reads lessons of version 1"},
        {std::string("\xFF\xFEt\0r\0", 6), "1: this is not UTF-8"},
        {"triscope-lesson: 1\nstep: S", "1: expected a \"title\""},
        {"triscope-lesson: 1\ntitle: T\n", "2: expected a \"step\""},
        {"triscope-lesson: 1\ntitle: T\ntext: x", "3: expected title, summary or step"},
        {head + "text: M\xF6ller", "4: this is not UTF-8"},
        {head + "text: a\nnot indented", "5: expected \"key: value\""},
        {head + "\n# note\nshwo: ray", "6: unknown key \"shwo\"; expected step, text, show"},
        {head + "run: export x.png", "4: unknown key \"run\""},
        {head + "change: save-bookmark x", "4: change: expected something to set"},
        {head + "text:", "4: text: expected a value"},
        {head + "text: a\ntext: b", "5: this step already has \"text\", on line 4"},
        {head + "show: rays", "4: show: expected a view (point, weights"},
        {head + "origin: 1, 2", "4: origin: expected 3 numbers, found 2"},
        {head + "direction: 0 0 0", "4: direction: the ray's direction is zero"},
        {head + "why: {tt}", "4: why: expected the name of a value"},
        {head + "check: u > 0.5", "4: check: u is 0.3333, but should be above 0.5"},
        {head + "check: u", "4: check: expected a comparison"},
        {head + "check: point < 1, 2, 3", "4: check: point can be compared only with"},
        {head + "ask: Q", "4: ask: expected \"answer\", \"goal\""},
        {head + "answer: t", "3: expected an \"ask\""},
        {head + "ask: Q\nwrong: A", "4: ask: expected a \"right\""},
        {head + "ask: Q\nbecause: A", "5: because: expected \"right\" or \"wrong\" before it"},
        {head + "ask: Q\nanswer: t\nwrong: 2", "6: wrong: the kernel says that this is right"},
        {head + "preset: parallel\nask: Q\nanswer: t", "6: answer: t has no finite value"},
        {head + "ask: Q\ngoal: u < 0", "5: goal: expected a \"solution\""},
        {head + "ask: Q\ngoal: u > 0\nsolution: u 1", "5: goal: it is met before"},
        {head + "ask: Q\ngoal: u < 0\nsolution: u 1", "6: solution: it does not meet the goal"}};
    for (const auto& mistake : cases)
        EXPECT_THAT([&] { parse_lesson(mistake.first, "my.lesson"); },
                    testing::ThrowsMessage<Error>(HasSubstr("my.lesson:" + mistake.second)));
}

TEST(LessonFile, OneCutShortAnywhereOpensOrGivesAnError) {
    const std::string whole = source_file("tests/learn/version1.lesson");
    size_t refused = 0;
    for (size_t size = 0; size < whole.size(); size += 3) {
        try {
            EXPECT_FALSE(parse_lesson(whole.substr(0, size), "x").steps.empty());
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100U);
}

TEST(LessonFile, LimitsAreRefused) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { load_lesson(folder.write("big", std::string(300'000, '\n'))); },
                testing::ThrowsMessage<Error>(HasSubstr("256 KiB")));
    std::string text = "triscope-lesson: 1\ntitle: T\n";
    for (int i = 0; i < 101; ++i) text += "step: S\n";
    EXPECT_THAT([&] { parse_lesson(text, "x"); },
                testing::ThrowsMessage<Error>(HasSubstr("x:103: a lesson holds at most 100")));
}

TEST(Marking, ExplainsWrongAnswersFromTheKernelsWorking) {
    const auto feedback = [](const std::string& lines, std::string_view answer) {
        const LessonStep step =
            parse_lesson("triscope-lesson: 1\ntitle: T\nstep: S\nask: Q\n" + lines, "x").steps[0];
        const Mark mark = mark_answer(step, step.start, answer);
        return mark.right ? "right" : mark.feedback;
    };
    const std::string outside = "weights: -0.4, 0.7, 0.7\nanswer: verdict";
    EXPECT_EQ(feedback(outside, " V "), "right");
    EXPECT_EQ(feedback(outside, "u"), "The u test passes: u = 0.7 is from 0 to 1.");
    EXPECT_THAT(feedback(outside, "det"), HasSubstr("passes: det = 30"));
    EXPECT_THAT(feedback(outside, "t"), HasSubstr("never reached"));
    EXPECT_THAT(feedback(outside, "hit"), HasSubstr("u = 0.7, v = 0.7"));

    const std::string weights = "weights: 0.2, 0.3, 0.5\nanswer: weights";
    EXPECT_EQ(feedback(weights, "(1/5, 0.304, .5)"), "right");
    EXPECT_THAT(feedback(weights, "0.3 0.5 0.2"), HasSubstr("wrong order"));
    EXPECT_THAT(feedback(weights, "0.2 0.31 0.5"), HasSubstr("second"));
    EXPECT_THAT(feedback("answer: t", "-2"), HasSubstr("sign"));
    EXPECT_THROW(feedback(weights, "0.2 0.3"), Error);

    // What is near enough depends on the answer's own size.
    EXPECT_EQ(feedback("preset: tiny\nanswer: t", "2e-9"), "right");
    EXPECT_THAT(feedback("preset: tiny\nanswer: t", "0"), HasSubstr("too low"));
}

TEST(Drill, IsSeededVariedAndAlwaysAnswerable) {
    std::set<std::string> questions;
    std::set<Reason> reasons;
    for (size_t number = 0; number < 400; ++number) {
        const Lesson lesson = drill_lesson(7, number);
        const LessonStep& step = lesson.steps.at(0);
        EXPECT_TRUE(mark_answer(step, step.answered, right_answer(step)).right);
        questions.insert(transcript(lesson).substr(step.title.size() + lesson.title.size()));
        reasons.insert(classify(step.start.test()));
    }
    EXPECT_GT(questions.size(), 390U);
    EXPECT_EQ(reasons.size(), 9U);
    EXPECT_EQ(transcript(drill_lesson(7, 3)), transcript(drill_lesson(7, 3)));
    EXPECT_NE(transcript(drill_lesson(7, 3)), transcript(drill_lesson(8, 3)));
}

TEST(LessonsCommand, ListsNamesAndChecksFiles) {
    const ScratchFolder folder;
    EXPECT_EQ(folder.run(TRISCOPE_PROGRAM " lessons").out,
              "ray\nbarycentric\nareas\ninterpolation\ncramer\ndet\nuv-tests\nnearest-"
              "hit\nepsilon\nwatertight\nbvh\n");
    folder.write("good.lesson", "triscope-lesson: 1\ntitle: \x1b[2J%s\nstep: S\n");
    folder.write("bad.lesson", "triscope-lesson: 1\ntitle: T\nstep: S\ncheck: t = 5\n");
    const auto checked = folder.run(TRISCOPE_PROGRAM " lessons bad.lesson good.lesson");
    EXPECT_EQ(checked.status, 2);
    EXPECT_THAT(checked.err, HasSubstr("bad.lesson:4: check: t is 2, but should be 5"));
    EXPECT_THAT(checked.out, HasSubstr("[2J%s (1 step)"));
    EXPECT_EQ(checked.out.find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace triscope::learn
