#include <fmt/format.h>

#include "base/error.h"
#include "base/os/input_file.h"
#include "learn/edits.h"
#include "learn/fixture.h"
#include "learn/words.h"
#include "support/scratch_folder.h"

namespace triscope::learn {
namespace {

using testing::HasSubstr;

class Lessons : public Learning {
protected:
    /// Gives every wrong option, or one wrong value, and then the right answer.
    void play_step(bool with_mistakes) {
        const LessonStep step = *course().step();
        const Question& question = step.question;
        std::vector<std::string> wrong;
        std::string right;
        if (question.kind == Question::Kind::choice) {
            for (size_t i = 0; i < question.options.size(); ++i)
                (question.options[i].right ? right : wrong.emplace_back()) = std::to_string(i + 1);
        } else if (question.kind == Question::Kind::goal) {
            wrong = {""};
        } else {
            right = right_answer(step);
            Values off = question.reading->of(step.answered);
            off[0] += 7;
            for (const auto& foreseen : question.options)
                wrong.push_back(exact_text(foreseen.values));
            if (!question.reading->is_word()) wrong.push_back(exact_text(off));
            for (const std::string_view verdict : verdict_names)
                if (question.reading->is_word() && verdict != right) wrong.emplace_back(verdict);
        }
        ASSERT_FALSE(wrong.empty());
        for (size_t i = 0; with_mistakes && i < wrong.size(); ++i) {
            viewer.run(command("answer", wrong[i]));
            EXPECT_FALSE(course().attempt()->settled) << wrong[i];
            EXPECT_GT(course().attempt()->feedback.size(), 20U) << wrong[i];
        }
        if (question.kind == Question::Kind::goal)
            for (const auto& [key, value] : edits_of(step.answered))
                viewer.run(command("learn-set", key, value));
        viewer.run(command("answer", right));
        EXPECT_TRUE(course().attempt()->settled);
        EXPECT_THAT(course().attempt()->why,
                    testing::Not(testing::AnyOf(HasSubstr("{"), HasSubstr("undefined"), "")));
        EXPECT_EQ(course().first_answers().at(course().step_number()), !with_mistakes);
    }
};

TEST_F(Lessons, EveryLessonPlaysToItsEndWithWrongAndRightAnswers) {
    viewer.viewport = {160, 160};
    for (const bool with_mistakes : {true, false}) {
        viewer.run("lesson ray");
        for (const LessonEntry& entry : built_in_lessons()) {
            ASSERT_EQ(course().lesson()->name, entry.name);
            for (size_t i = 0, count = course().lesson()->steps.size(); i < count; ++i) {
                SCOPED_TRACE(entry.name + " " + course().step()->title);
                expect_figure_in_sight();
                play_step(with_mistakes);
                expect_figure_in_sight();
                viewer.run("key PageDown");
            }
        }
        EXPECT_EQ(course().lesson(), nullptr);
    }
}

TEST_F(Lessons, TheDrillGoesOnAndKeepsScore) {
    viewer.run("drill 42");
    for (int i = 0; i < 30; ++i) {
        play_step(i % 3 == 0);
        viewer.run("lesson-next");
    }
    EXPECT_EQ(course().step()->title, "Question 31");
    EXPECT_EQ(course().first_answers().size(), 30U);
}

TEST_F(Lessons, APredictionHoldsTheFigureStillAndATypoCostsNothing) {
    viewer.run("lesson ray");
    EXPECT_THROW(viewer.run("learn-set origin 0,0,1"), Error);
    EXPECT_TRUE(viewer.overlay().handles().empty());
    EXPECT_THROW(viewer.run("answer three"), Error);
    viewer.run("answer 6/2");
    EXPECT_TRUE(course().first_answers().at(0));
    viewer.run("learn-set origin 0,1,4");
    EXPECT_EQ(trace(figure().test()).t, 4);
}

TEST_F(Lessons, ALessonAndThePlaygroundEachWaitForTheOther) {
    for (const char* line : {"playground", "learn-set tmax 7", "lesson ray", "answer 3",
                             "lesson-next", "answer 6", "drill 1", "playground"})
        viewer.run(line);
    EXPECT_EQ(figure().ray.tmax, 7);
    viewer.run("lesson-resume");
    EXPECT_EQ(course().step_number(), 1U);
    EXPECT_EQ(course().attempt()->feedback, "Longer strides, so fewer of them.");
    EXPECT_EQ(course().first_answers(), (std::map<size_t, bool>{{0, true}, {1, false}}));
}

TEST_F(Lessons, AGoalIsMetByDraggingAndUndoneAsOneChange) {
    viewer.run("lesson barycentric");
    viewer.run("lesson-step 4");
    const Figure start = figure();
    drag("point", interpolate(start.triangle(), {0.4, 0.3, 0.3}));
    drag("point", interpolate(start.triangle(), {0.208, 0.29, 0.502}));
    viewer.run("drop");
    viewer.run("answer");
    EXPECT_TRUE(course().attempt()->settled);
    viewer.run("key Ctrl+Z");
    EXPECT_TRUE(figure() == start);
}

TEST_F(Lessons, TheLessonsOwnLeakSearchMeetsItsGoalAndWoopHasNone) {
    viewer.run("lesson watertight");
    viewer.run("lesson-step 6");
    viewer.run("learn-leak");
    viewer.run("answer");
    EXPECT_TRUE(course().attempt()->settled);
    viewer.run("learn-set kernel woop");
    const Figure before = figure();
    viewer.run("learn-leak");
    EXPECT_TRUE(figure() == before);
}

TEST_F(Lessons, ABookmarkBringsBackTheStepTheFigureAndTheCamera) {
    const ScratchFolder folder;
    const std::string mark = (folder.path() / "mark.json").string();
    for (const char* start : {"lesson det", "drill 5", "learn-preset tiny"}) {
        viewer.run(start);
        if (course().lesson())
            for (const char* line : {"lesson-step 2", "answer-show"}) viewer.run(line);
        for (const char* line : {"learn-set u 1/7", "learn-show regions on", "orbit 20,10"})
            viewer.run(line);
        viewer.run(command("save-bookmark", mark));

        Viewer other;
        other.run(command("open-bookmark", mark));
        other.settle();
        const Course& restored = other.mode<LearnMode>().course();
        EXPECT_EQ(other.mode().name(), "learn");
        EXPECT_TRUE(restored.figure() == figure()) << start;
        EXPECT_EQ(restored.views(), course().views());
        EXPECT_EQ(restored.step_number(), course().step_number());
        EXPECT_EQ(restored.drill_seed(), course().drill_seed());
        EXPECT_EQ(other.stage().camera, viewer.stage().camera);
    }
}

TEST_F(Lessons, TheManualsLessonPlaysAndABrokenReloadKeepsIt) {
    const std::string manual(as_text(InputFile(TRISCOPE_SOURCE "/docs/teaching.md").read_all()));
    const size_t start = manual.find("triscope-lesson: 1\n");
    const std::string text = manual.substr(start, manual.find("```", start) - start);
    const ScratchFolder folder;
    viewer.run(command("lesson", folder.write("middle.lesson", text).string()));
    viewer.run("answer 0.5");
    EXPECT_TRUE(course().attempt()->settled);
    viewer.run("lesson-next");

    folder.write("middle.lesson", replace_all(text, "check: w = 0", "check: w = 0.5"));
    viewer.run_or_report("lesson-reload");
    EXPECT_THAT(manual,
                HasSubstr(viewer.last_error.substr(viewer.last_error.find("middle.lesson:"))));
    EXPECT_EQ(course().step()->title, "Try");
    folder.write("middle.lesson", replace_all(text, "step: Try", "step: Again"));
    viewer.run("lesson-reload");
    EXPECT_EQ(course().step()->title, "Again");

    const auto expect_named = [&](std::string_view name) {
        EXPECT_NE(manual.find(fmt::format("`{}`", name)), std::string::npos) << name;
    };
    for (const Reading& reading : readings()) expect_named(reading.name);
    for (const Preset& preset : presets()) expect_named(preset.name);
    std::ranges::for_each(edit_names(), expect_named);
    std::ranges::for_each(names_of(view_list), expect_named);
}

TEST(RenderLesson, DrawsAStepWithNoWindow) {
    const ScratchFolder folder;
    const std::string render = TRISCOPE_PROGRAM " render --size 200x150 --lesson ";
    EXPECT_EQ(folder.run(render + "areas --output before.png").status, 0);
    EXPECT_EQ(folder.run(render + "areas --answered --output after.png").status, 0);
    EXPECT_NE(folder.read("before.png"), folder.read("after.png"));
    EXPECT_THAT(folder.run(render + "areas --step 9 --output x.png").err, HasSubstr("has 6 steps"));
}

}  // namespace
}  // namespace triscope::learn
