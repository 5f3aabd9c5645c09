// The lesson format is documented in docs/teaching.md.

#include <fmt/ranges.h>

#include <map>

#include "base/text.h"
#include "learn/edits.h"
#include "learn/fields.h"
#include "learn/lesson.h"
#include "learn/words.h"

namespace triscope::learn {
namespace {

constexpr std::string_view version_key = "triscope-lesson";
constexpr size_t most_steps = 100;
constexpr size_t most_fields_a_step = 100;

constexpr std::array<std::string_view, 15> step_keys = {
    "text", "show", "ask",   "answer",   "goal",   "right",  "wrong",  "because",
    "hint", "why",  "check", "solution", "change", "reveal", "working"};

/// The fields of one step, sorted by what they do.
class StepFields {
public:
    explicit StepFields(std::span<const Field> fields) : head(fields.front()) {
        if (fields.size() > most_fields_a_step)
            throw Mistake{head.line,
                          fmt::format("a step holds at most {} keys", most_fields_a_step)};
        for (const Field& field : fields.subspan(1)) {
            if (std::ranges::count(edit_names(), field.key) > 0) {
                edits.push_back(&field);
            } else if (std::ranges::count(step_keys, field.key) == 0) {
                throw Mistake{field.line, fmt::format("unknown key \"{}\"; expected step, {}, {}",
                                                      field.key, fmt::join(step_keys, ", "),
                                                      fmt::join(edit_names(), ", "))};
            } else if (field.key == "right" || field.key == "wrong" || field.key == "because") {
                options.push_back(&field);
            } else if (const auto [first, fresh] = single_.emplace(field.key, &field); !fresh) {
                throw Mistake{field.line, fmt::format("this step already has \"{}\", on line {}",
                                                      field.key, first->second->line)};
            }
        }
    }

    const Field* find(const std::string& key) const {
        const auto found = single_.find(key);
        return found == single_.end() ? nullptr : found->second;
    }

    /// Hands the value of `key`, if it is there, to `use`.
    void with(const std::string& key, const std::function<void(const std::string&)>& use) const {
        if (const Field* field = find(key)) blaming(*field, [&] { use(field->value); });
    }

    const Field& head;
    std::vector<const Field*> edits, options;

private:
    std::map<std::string, const Field*> single_;
};

/// A foreseen wrong answer: the name of a reading, or numbers.
Values foreseen_values(const std::string& text, const LessonStep& step) {
    const Reading& asked = *step.question.reading;
    const bool named = !asked.is_word() && std::isalpha(static_cast<uint8_t>(text[0])) != 0;
    Values values = named ? reading_named(text).of(step.answered) : asked.parse(text);
    if (values.size() != asked.size)
        fail("expected {}, as {} has", counted(asked.size, "number"), asked.name);
    if (asked.agrees(values, asked.of(step.answered))) fail("the kernel says that this is right");
    return values;
}

void read_option(const Field& field, LessonStep& step) {
    Question& question = step.question;
    if (question.kind == Question::Kind::goal) fail("a goal takes a hint, not options");
    if (field.key == "because") {
        if (question.options.empty() || !question.options.back().because.empty())
            fail("expected \"right\" or \"wrong\" before it");
        question.options.back().because = filled(field.value, step.start);
    } else if (question.kind == Question::Kind::value) {
        if (field.key == "right") fail("with \"answer\", the kernel says what is right");
        question.options.push_back({.values = foreseen_values(field.value, step)});
    } else {
        question.kind = Question::Kind::choice;
        question.options.push_back({filled(field.value, step.start), field.key == "right"});
    }
}

void read_goal(const StepFields& fields, LessonStep& step) {
    Question& question = step.question;
    fields.with("goal", [&](const std::string& text) {
        if (question.kind != Question::Kind::none) fail("a step has an answer or a goal, not both");
        if (fields.find("change")) fail("a step has a change or a goal, not both");
        if (!fields.find("solution")) fail("expected a \"solution\" in this step too");
        question.kind = Question::Kind::goal;
        question.goal = Claim(text);
        if (!question.goal.objection(step.start)) fail("it is met before the student starts");
    });
    fields.with("solution", [&](const std::string& text) {
        if (question.kind != Question::Kind::goal) fail("expected a \"goal\" in this step too");
        apply_edits(step.answered, text);
        if (const auto objection = question.goal.objection(step.answered))
            fail("it does not meet the goal: {}", *objection);
    });
}

void read_question(const StepFields& fields, LessonStep& step) {
    Question& question = step.question;
    fields.with("change", [&](const std::string& text) { apply_edits(step.answered, text); });
    fields.with("answer", [&](const std::string& text) {
        question.kind = Question::Kind::value;
        question.reading = &reading_named(text);
        for (const double value : question.reading->of(step.answered))
            if (!std::isfinite(value)) fail("{} has no finite value in this figure", text);
    });
    read_goal(fields, step);
    for (const Field* field : fields.options) blaming(*field, [&] { read_option(*field, step); });

    fields.with("hint", [&](const std::string& text) { question.hint = filled(text, step.start); });
    fields.with("ask", [&](const std::string& text) {
        question.ask = filled(text, step.start);
        if (question.kind == Question::Kind::none)
            fail("expected \"answer\", \"goal\", or \"right\" and \"wrong\" in this step too");
        if (question.kind == Question::Kind::choice &&
            std::ranges::none_of(question.options, &Question::Option::right))
            fail("expected a \"right\" among the options");
    });
    if (question.kind != Question::Kind::none && question.ask.empty())
        throw Mistake{fields.head.line, "expected an \"ask\" in this step, to put its question"};
}

/// `step` comes in with the figure and the views that the step before started with.
void read_step(const StepFields& fields, LessonStep& step) {
    step.title = fields.head.value;
    for (const Field* edit : fields.edits)
        blaming(*edit, [&] { apply_edit(step.start, edit->key, edit->value); });
    step.answered = step.start;

    fields.with("text", [&](const std::string& text) { step.text = filled(text, step.start); });
    fields.with("show", [&](const std::string& text) { step.shown = read_views(text); });
    fields.with("reveal", [&](const std::string& text) { step.revealed = read_views(text); });
    fields.with("working", [&](const std::string& text) {
        step.working = working_names[index_of(text, working_names, "a step of the test")];
    });
    read_question(fields, step);
    fields.with("check", [&](const std::string& text) {
        if (const auto objection = Claim(text).objection(step.answered)) fail("{}", *objection);
    });
    fields.with("why", [&](const std::string& text) {
        filled(text, step.answered);
        step.why = text;
    });
}

void read_header(std::span<const Field> fields, Lesson& lesson) {
    for (const Field& field : fields.subspan(1)) {
        if (field.key != "title" && field.key != "summary")
            throw Mistake{field.line,
                          fmt::format("expected title, summary or step, found \"{}\"", field.key)};
        std::string& value = field.key == "title" ? lesson.title : lesson.summary;
        if (!value.empty()) throw Mistake{field.line, "the lesson already has a " + field.key};
        value = field.value;
    }
    if (lesson.title.empty())
        throw Mistake{fields.front().line, "expected a \"title\" after this line"};
}

Lesson read_lesson(const std::vector<Field>& fields) {
    if (fields.empty() || fields[0].key != version_key)
        throw Mistake{fields.empty() ? 1 : fields[0].line,
                      fmt::format("expected \"{}: 1\" first", version_key)};
    if (fields[0].value != "1")
        throw Mistake{
            fields[0].line,
            fmt::format("this Triscope reads lessons of version 1, not \"{}\"", fields[0].value)};
    for (const Field& field : fields)
        if (field.value.empty()) throw Mistake{field.line, field.key + ": expected a value"};

    const auto next_step = [&](auto from) {
        return std::ranges::find(from, fields.end(), "step", &Field::key);
    };
    auto head = next_step(fields.begin());
    Lesson lesson;
    read_header({fields.begin(), head}, lesson);
    if (head == fields.end())
        throw Mistake{fields.back().line, "expected a \"step\" after this line"};

    LessonStep step{.start = preset_figure("centre"), .shown = read_views("ray, point")};
    while (head != fields.end()) {
        if (lesson.steps.size() == most_steps)
            throw Mistake{head->line, fmt::format("a lesson holds at most {} steps", most_steps)};
        const auto end = next_step(head + 1);
        read_step(StepFields({head, end}), step);
        lesson.steps.push_back(step);
        step = {.start = step.start, .shown = step.shown};
        head = end;
    }
    return lesson;
}

}  // namespace

Lesson parse_lesson(std::string_view text, const std::string& name) {
    try {
        Lesson lesson = read_lesson(read_fields(text));
        lesson.name = name;
        return lesson;
    } catch (const Mistake& mistake) {
        fail("{}:{}: {}", name, mistake.line, mistake.message);
    }
}

}  // namespace triscope::learn
