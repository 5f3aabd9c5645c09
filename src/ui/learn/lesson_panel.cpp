#include <fmt/format.h>

#include "learn/words.h"
#include "ui/compat.h"
#include "ui/learn/learn_panels.h"
#include "ui/widgets.h"

namespace triscope::learn {
namespace {

void prose(Ui& ui, std::string_view content, Font font = Font::body) {
    for (const std::string_view block : pieces(content, "\n")) {
        if (!block.starts_with("> ")) {
            paragraph(ui, block, {font});
            gap(ui, 1);
            continue;
        }
        ImGui::Indent(ui.px(12));
        paragraph(ui, block.substr(2), {Font::bold, ui.palette.accent});
        ImGui::Unindent(ui.px(12));
    }
}

/// A bar for each step, coloured by how its first answer went. A click goes there.
void progress_bars(Ui& ui, const Course& course) {
    const size_t count = course.lesson()->steps.size();
    const float width =
        std::max(ImGui::GetContentRegionAvail().x / static_cast<float>(count), 1.0F);
    for (size_t i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine(0, 0);
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::InvisibleButton("step", {width, ui.px(12)}))
            ui.emit(command("lesson-step", i + 1));
        ImGui::PopID();
        const auto answered = course.first_answers().find(i);
        const bool met = answered != course.first_answers().end();
        Rgba color =
            !met ? ui.palette.border : (answered->second ? ui.palette.good : ui.palette.muted);
        if (i == course.step_number()) color = ui.palette.accent;
        const double inset = ui.px(ImGui::IsItemHovered() ? 2 : 4);
        ImGui::GetWindowDrawList()->AddRectFilled(
            im_vec(from_im(ImGui::GetItemRectMin()) + dvec2(0, inset)),
            im_vec(from_im(ImGui::GetItemRectMax()) - dvec2(std::min(ui.px(3), width / 3), inset)),
            im_color(color), ui.px(2));
        tooltip(ui, fmt::format("Step {}: {}{}", i + 1, course.lesson()->steps[i].title,
                                met && answered->second ? " (right first time)" : ""));
    }
}

std::string score_text(const Course& course) {
    const auto& answers = course.first_answers();
    const auto right =
        std::ranges::count_if(answers, [](const auto& answer) { return answer.second; });
    return fmt::format("{} of {} right first time", right, answers.size());
}

/// A tooltip on the control that was just used would cover the feedback under it.
void answer_tooltip(Ui& ui, std::string_view tip) {
    if (learn_mode(ui).course().attempt()->feedback.empty()) tooltip(ui, tip);
}

/// Returns whether it was pressed.
bool answer_button(Ui& ui, std::string_view label, std::string_view tip, const ButtonStyle& style) {
    const bool pressed = button(ui, label, "", style);
    answer_tooltip(ui, tip);
    return pressed;
}

bool was_tried(const Course& course, const std::string& answer) {
    return std::ranges::count(course.attempt()->wrong, answer) > 0;
}

/// An option on a card, so that a long one can wrap.
void option_card(Ui& ui, const Course& course, const std::string& label,
                 const std::string& answer) {
    const bool tried = was_tried(course, answer);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    callout(ui, tried ? "✗  " + label : label, tried ? ui.palette.error : ui.palette.muted);
    const ImVec2 size = ImGui::GetItemRectSize();
    ImGui::SetCursorScreenPos(corner);
    ImGui::PushID(answer.c_str());
    if (ImGui::InvisibleButton("option", size)) ui.emit(command("answer", answer));
    ImGui::PopID();
    if (ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, ImGui::GetItemRectMax(), im_color(faded(ui.palette.accent, 0.16)), ui.px(4));
    answer_tooltip(ui, "Give this answer");
}

/// The verdicts or the reasons, as a row of buttons.
void word_buttons(Ui& ui, const Course& course, const Reading& reading) {
    const bool verdicts = reading.kind == Reading::Kind::verdict;
    const size_t count = verdicts ? verdict_names.size() : reason_names.size();
    for (size_t i = 0; i < count; ++i) {
        const std::string word(verdicts ? verdict_names[i] : reason_names[i]);
        const bool hit = i + 1 == count;
        const std::string label =
            hit ? "None: a hit"
                : (verdicts ? "  " + word + "  "
                            : std::string(triscope::label(static_cast<Outcome>(i))));
        if (i > 0) same_line_if_fits(ui, label);
        if (answer_button(ui, label, hit ? "Every test passes" : "This is the first test to fail",
                          {.enabled = !was_tried(course, word)}))
            ui.emit(command("answer", word));
    }
}

void outcome(Ui& ui, const Course& course) {
    const Course::Attempt& attempt = *course.attempt();
    if (course.step()->question.kind != Question::Kind::none) {
        std::string words = right_answer(*course.step());
        if (words.empty())
            words = attempt.shown ? "The figure now shows a solution." : "✓  Done.";
        else
            words = (attempt.shown ? "Answer: " : "✓  Right: ") + words;
        if (!attempt.feedback.empty()) words += "\n" + attempt.feedback;
        callout(ui, words, attempt.shown ? ui.palette.accent : ui.palette.good);
        gap(ui, 2);
    }
    prose(ui, attempt.why);
    // A lecturer who only shows the answers gets no score.
    if (course.at_last_step() && !attempt.shown && !course.first_answers().empty()) {
        gap(ui);
        note(ui, "End of the lesson: " + score_text(course) + ".");
    }
}

void navigation(Ui& ui) {
    const LearnMode& mode = learn_mode(ui);
    const Course& course = mode.course();
    const bool settled = course.attempt()->settled;
    button(ui, "Back", "lesson-back", {.enabled = course.step_number() > 0});
    ImGui::SameLine();
    if (!settled) {
        button(ui, "Show answer", "lesson-forward", {.tip = "Show the answer, and why"});
        ImGui::SameLine();
        button(ui, "Skip", "lesson-next", {.tip = "Go on without answering", .width = -1});
    } else if (!course.at_last_step()) {
        button(ui, "Next", "lesson-forward",
               {.tip = "Go to the next step", .primary = true, .width = -1});
    } else {
        const LessonEntry* next = mode.next_lesson();
        button(ui, next ? "Next lesson" : "Finish", "lesson-forward",
               {.tip = next ? std::string_view(next->title) : "Go back to the list of lessons",
                .primary = true,
                .width = -1});
    }
}

}  // namespace

void LessonPanel::typed_answer(Ui& ui, const Reading& reading) {
    const std::array<const char*, 3> hints = {"a number", "two numbers", "three numbers"};
    // Typing a number starts the answer, wherever the focus is.
    if (!ImGui::IsAnyItemActive() && ui.viewer.dialog == Dialog::none) {
        ui.takes_digits = true;
        const size_t before = typed_.size();
        ImVector<ImWchar>& keys = ImGui::GetIO().InputQueueCharacters;
        for (const ImWchar key : keys)
            if (std::u32string_view(U"0123456789-.,(/ ").find(key) != std::u32string_view::npos)
                typed_ += static_cast<char>(key);
        if (typed_.size() > before) {
            keys.clear();
            ImGui::SetKeyboardFocusHere();
            ui.wants_another_pass = true;
        }
    }
    ImGui::SetNextItemWidth(-ui.px(74));
    const bool entered = text_input(ui, "##answer", typed_, hints[reading.size - 1],
                                    ImGuiInputTextFlags_CallbackAlways);
    answer_tooltip(ui, "Decimals or fractions, with commas between them. Within 1% is right.");
    if (entered) ImGui::SetKeyboardFocusHere(-1);
    ImGui::SameLine();
    const bool pressed =
        answer_button(ui, "Check", "Mark this answer  (Enter)", {.primary = true, .width = -1});
    if ((entered || pressed) && !trimmed(typed_).empty()) ui.emit(command("answer", typed_));
}

void LessonPanel::question(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    const Question& asked = course.step()->question;
    if (asked.kind == Question::Kind::goal &&
        answer_button(ui, "Check", "Mark the figure as it stands", {.primary = true, .width = -1}))
        ui.emit("answer");
    if (asked.reading && asked.reading->is_word())
        word_buttons(ui, course, *asked.reading);
    else if (asked.reading)
        typed_answer(ui, *asked.reading);
    for (size_t i = 0; asked.kind == Question::Kind::choice && i < asked.options.size(); ++i)
        option_card(ui, course, asked.options[i].text, std::to_string(i + 1));
    if (course.attempt()->feedback.empty()) return;
    gap(ui, 2);
    callout(ui, course.attempt()->feedback, ui.palette.warning);
}

/// Call it after the last item. Returns whether the type had to be made smaller.
bool LessonPanel::shrink_to_fit() {
    constexpr float least = 1.125F, step = 0.0625F;
    const float share = ImGui::GetWindowHeight() / ImGui::GetCursorPosY();
    if (share >= 1 || enlargement_ == least) return false;
    // Smaller type has both shorter lines and fewer of them.
    enlargement_ = std::max(step * std::ceil(enlargement_ * std::sqrt(share) / step - 1), least);
    return true;
}

void LessonPanel::page(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    const LessonStep& step = *course.step();
    const Course::Attempt& attempt = *course.attempt();
    const std::string place = fmt::format("{} {} {}", course.lesson()->name, course.step_number(),
                                          course.drill_seed().value_or(0));
    if (std::exchange(place_, place) != place) {
        typed_.clear();
        ImGui::SetScrollY(0);
    }
    const size_t answers =
        attempt.wrong.size() + (attempt.settled && !step.question.ask.empty() ? 1 : 0);
    const std::string slide =
        fmt::format("{} {} {} {}", place, answers, width_left(ui), ImGui::GetWindowHeight());
    if (std::exchange(slide_, slide) != slide) enlargement_ = most_enlargement;

    const Enlarged large(ui, enlargement_);
    paragraph(ui, step.title, {Font::title});
    gap(ui, 1);
    prose(ui, step.text);
    gap(ui, 5);
    prose(ui, step.question.ask, Font::bold);
    gap(ui, 2);
    if (attempt.settled)
        outcome(ui, course);
    else
        question(ui);

    const bool shrunk = ui.viewer.presenting && shrink_to_fit();
    if (shrunk) ui.wants_another_pass = true;
    if (std::exchange(answers_seen_, answers) < answers || (shrunk && answers > 0))
        ImGui::SetScrollHereY(1);
}

void LessonPanel::show(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    if (const auto seed = course.drill_seed()) {
        note(ui, fmt::format("Seed {}{}", *seed,
                             course.first_answers().empty() ? "" : " · " + score_text(course)));
    } else {
        text(ui,
             fmt::format("{} · {} of {}", course.lesson()->title, course.step_number() + 1,
                         course.lesson()->steps.size()),
             {Font::small, ui.palette.muted});
        progress_bars(ui, course);
    }

    // A scroll bar that came and went would change the width that a slide is fitted to.
    if (begin_child("step", {0, -ImGui::GetFrameHeightWithSpacing() - ui.px(4)}, false,
                    ui.viewer.presenting ? ImGuiWindowFlags_NoScrollbar : 0))
        page(ui);
    end_child();
    gap(ui, 2);
    navigation(ui);
}

}  // namespace triscope::learn
