#include "learn/marking.h"

#include <fmt/format.h>

#include "base/error.h"
#include "learn/words.h"

namespace triscope::learn {
namespace {

/// Why the test that the student named is not the one that decides.
std::string verdict_feedback(Verdict given, const TestCase& test) {
    const Trace working = trace(test);
    const std::string det = prose_number(working.det), u = prose_number(working.u),
                      v = prose_number(working.v), t = prose_number(working.t);
    if (given < verdict_of(working.reason)) {
        switch (given) {
            case Verdict::det:
                return fmt::format(
                    "The det test passes: det = {}, so the line crosses the plane{}.", det,
                    test.ray.cull_back ? ", and from the front" : "");
            case Verdict::u: return fmt::format("The u test passes: u = {} is from 0 to 1.", u);
            case Verdict::v:
                return fmt::format(
                    "The v test passes: v = {} is not negative, and u + v = {} is not above 1.", v,
                    prose_number(working.u + working.v));
            default:
                return fmt::format(
                    "The t test passes: t = {} is from tmin = {} to tmax = {}, both included.", t,
                    prose_number(test.ray.tmin), prose_number(test.ray.tmax));
        }
    }
    const std::string opening =
        given == Verdict::hit
            ? "One of the tests fails."
            : fmt::format("The {} test is never reached: an earlier one fails.", name(given));
    if (std::isnan(working.u)) return opening + " Does the line cross the plane at one point?";
    return fmt::format("{} Take them in order: det = {}, u = {}, v = {}, t = {}.", opening, det, u,
                       v, t);
}

/// What can be said of wrong numbers without knowing the question.
std::string number_feedback(const Reading& reading, const Values& given, const Values& right) {
    Values negated = given;
    for (double& value : negated) value = -value;
    if (reading.agrees(negated, right)) return "The size is right, but the sign is not.";
    if (given.size() == 1)
        return fmt::format("{} is too {}.", reading.text(given),
                           given[0] > right[0] ? "high" : "low");

    Values order = given;
    std::ranges::sort(order);
    do {
        if (reading.agrees(order, right)) return "Those are the right numbers, in the wrong order.";
    } while (std::next_permutation(order.begin(), order.end()));
    for (size_t i = 0; i < given.size(); ++i) {
        Values mended = given;
        mended[i] = right[i];
        if (reading.agrees(mended, right))
            return fmt::format("Only the {} number is wrong.",
                               std::array{"first", "second", "third"}[i]);
    }
    return "More than one of those numbers is wrong.";
}

std::string with_hint(const std::string& feedback, const Question& question) {
    return question.hint.empty() ? feedback : feedback + " " + question.hint;
}

Mark mark_value(const LessonStep& step, std::string_view answer) {
    const Question& question = step.question;
    const Reading& reading = *question.reading;
    const Values given = reading.parse(answer);
    const Values right = reading.of(step.answered);
    if (reading.agrees(given, right)) return {true};
    for (const auto& foreseen : question.options)
        if (reading.agrees(given, foreseen.values) && !foreseen.because.empty())
            return {false, foreseen.because};
    if (!reading.is_word())
        return {false, with_hint(number_feedback(reading, given, right), question)};

    const auto verdict = [&](const Values& values) {
        return reading.kind == Reading::Kind::verdict ? static_cast<Verdict>(values[0])
                                                      : verdict_of(static_cast<Reason>(values[0]));
    };
    if (verdict(given) == verdict(right))
        return {false, with_hint("That test does fail, but for another reason.", question)};
    const Kernel kernel = reading.name.starts_with("kernel") ? step.answered.kernel : Kernel{};
    return {false,
            with_hint(verdict_feedback(verdict(given), step.answered.test(kernel)), question)};
}

Mark mark_choice(const Question& question, std::string_view answer) {
    for (size_t i = 0; i < question.options.size(); ++i) {
        if (trimmed(answer) != std::to_string(i + 1)) continue;
        const auto& option = question.options[i];
        if (option.right || !option.because.empty()) return {option.right, option.because};
        return {false, with_hint("Not that one.", question)};
    }
    fail("expected the number of an option, from 1 to {}", question.options.size());
}

}  // namespace

Mark mark_answer(const LessonStep& step, const Figure& figure, std::string_view answer) {
    const Question& question = step.question;
    if (question.kind == Question::Kind::value) return mark_value(step, answer);
    if (question.kind == Question::Kind::choice) return mark_choice(question, answer);
    const auto objection = question.goal.objection(figure);
    if (!objection) return {true};
    return {false, with_hint(fmt::format("Now {}.", *objection), question)};
}

std::string right_answer(const LessonStep& step) {
    const Question& question = step.question;
    if (question.reading) return question.reading->text(question.reading->of(step.answered));
    const auto right = std::ranges::find_if(question.options, &Question::Option::right);
    return right == question.options.end() ? "" : right->text;
}

}  // namespace triscope::learn
