#include "ui/rays/test_widgets.h"

#include <fmt/format.h>

#include "ui/widgets.h"
#include "viewer/number_text.h"
#include "viewer/rays/uv_plot.h"

namespace triscope {
namespace {

/// One line of a list that can be clicked, with text and swatches placed across it by hand.
class ListLine {
public:
    ListLine(Ui& ui, std::string_view id, bool selected, std::string_view command,
             const std::string& value, std::string_view tip)
        : ui_(ui), corner_(from_im(ImGui::GetCursorScreenPos())), width_(width_left(ui)) {
        ImGui::PushID(id.data(), id.data() + id.size());
        list_item(ui, "", selected, command.empty() ? "" : fmt::format("{} {}", command, value),
                  tip);
        ImGui::PopID();
        height_ = ImGui::GetFontSize();
    }

    double width() const { return width_; }

    double measure(const std::string& text, Font font) const {
        const WithFont with(ui_, font);
        return ImGui::CalcTextSize(text.c_str()).x / ui_.scale;
    }

    /// Writes between two places, in points from the left, and returns where the text ends.
    double write(double from, double to, std::string_view text, Font font, Rgba color,
                 bool flush_right = false) const {
        const WithFont with(ui_, font);
        const std::string cut = fitted(ui_.shown(text), ui_.px(to - from));
        const double length = measure(cut, font);
        const double x = flush_right ? to - length : from;
        const dvec2 at = corner_ + dvec2(ui_.px(x), (height_ - ImGui::GetFontSize()) / 2);
        ImGui::GetWindowDrawList()->AddText(im_vec(glm::round(at)), im_color(color), cut.c_str());
        return x + length;
    }

    void swatch(double x, Rgba color, bool filled) const {
        const dvec2 min = glm::round(corner_ + dvec2(ui_.px(x), (height_ - ui_.px(11)) / 2));
        ImGui::GetWindowDrawList()->AddRectFilled(im_vec(min), im_vec(min + dvec2(ui_.px(11))),
                                                  im_color(faded(color, filled ? 1 : 0.18)),
                                                  ui_.px(3));
    }

    void tint(Rgba color) const {
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  im_color(faded(color, 0.16)));
    }

private:
    Ui& ui_;
    dvec2 corner_;
    double width_;
    double height_ = 0;
};

void step_line(Ui& ui, const DerivationStep& step, size_t index, bool current,
               std::string_view command) {
    const Palette& palette = ui.palette;
    const ListLine line(ui, step.name, current, command, std::to_string(index + 1),
                        fmt::format("{} = {}\n{}", step.name, step.exact_value, step.meaning));
    const Rgba color = step.reached ? palette.text : palette.muted;
    line.write(0, 28, step.name, Font::bold, color);
    const double end =
        line.write(28, 0.6 * line.width(), "= " + step.formula, Font::body, palette.muted) + 8;
    const bool fits = line.measure(step.value, Font::mono) < line.width() - end;
    line.write(end, line.width(), fits ? step.value : step.brief_value, Font::mono, color, true);
}

void step_details(Ui& ui, const DerivationStep& step, bool current) {
    const Palette& palette = ui.palette;
    ImGui::Indent(ui.px(28));
    if (current && !step.numbers.empty()) paragraph(ui, "= " + step.numbers, {Font::small});
    for (const Condition& condition : step.conditions) {
        if (!step.reached && !current) continue;
        const Rgba color = condition.passed ? palette.good : palette.error;
        paragraph(ui,
                  fmt::format("{}  {} {}", condition.passed ? "✓" : "✗", condition.text,
                              condition.outcome()),
                  {Font::small, step.reached ? color : palette.muted});
    }
    if (current) note(ui, step.meaning + (step.reached ? "" : " The test has already ended."));
    ImGui::Unindent(ui.px(28));
}

}  // namespace

void outcome_card(Ui& ui, const Derivation& derivation) {
    const Reason reason = derivation.trace.reason;
    const Reason truth =
        classify(derivation.test.ray, derivation.test.triangle, derivation.test.mirrored);
    const bool wrong = (reason == Reason::hit) != (truth == Reason::hit);
    callout(ui, derivation.sentence, wrong ? ui.palette.error : ui.palette.of(reason));
}

void step_list(Ui& ui, const Derivation& derivation, size_t current, std::string_view command,
               bool scroll_to_current) {
    for (size_t i = 0; i < derivation.steps.size(); ++i) {
        const float top = ImGui::GetCursorPosY();
        step_line(ui, derivation.steps[i], i, i == current, command);
        step_details(ui, derivation.steps[i], i == current);
        if (!scroll_to_current || i != current) continue;
        const float least = ImGui::GetCursorPosY() + ui.px(4) - ImGui::GetWindowHeight();
        ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top - ui.px(4)));
    }
}

void uv_plot_widget(Ui& ui, const Trace& trace) {
    const double width = std::max(width_left(ui), 60.0);
    canvas(ui, "uv plot",
           uv_plot(trace, {width, std::round(std::min(0.5 * width, 180.0))}, ui.palette));
    tooltip(ui,
            "Where the ray meets the triangle's plane, with u to the right and v upwards. These "
            "are barycentric coordinates, not texture coordinates.");
}

void kernel_table(Ui& ui, const Comparison& comparison, KernelKind chosen,
                  std::string_view command) {
    const Palette& palette = ui.palette;
    // A narrow panel shows fewer of the numbers.
    const double width = width_left(ui);
    const bool wide = width > 600;
    const double result_x = wide ? 124 : 58;
    const double numbers_x = std::min(result_x + (wide ? 190 : 128), width);
    const int columns = std::min(static_cast<int>((width - numbers_x) / 56), 4);
    const double column = (width - numbers_x) / std::max(columns, 1);
    const auto write_number = [&](const ListLine& line, int i, const std::string& text, Font font,
                                  Rgba color) {
        line.write(numbers_x + i * column, numbers_x + (i + 1) * column, text, font, color, true);
    };

    ImGui::BeginDisabled();
    const ListLine header(ui, "header", false, "", "",
                          "What each kernel makes of this ray and triangle");
    ImGui::EndDisabled();
    header.write(0, result_x, "Kernel", Font::small, palette.muted);
    header.write(result_x, numbers_x, "Result", Font::small, palette.muted);
    for (int i = 0; i < columns; ++i)
        write_number(header, i, std::string(verdict_names[i]), Font::small, palette.muted);

    for (const auto& [kernel, k, disagreement] : comparison) {
        const std::string kernel_name(name(kernel.kind));
        const ListLine line(ui, kernel_name, kernel.kind == chosen, command, kernel_name,
                            fmt::format("{}: {}\ndet = {}\nu = {}\nv = {}\nt = {}",
                                        title(kernel.kind), label(k.reason), k.det, k.u, k.v, k.t));
        const bool wrong = disagreement > Disagreement::other_reason;
        const Rgba alarm = wrong ? palette.error : palette.warning;
        if (disagreement != Disagreement::none) line.tint(alarm);
        line.write(0, result_x, wide ? title(kernel.kind) : kernel_name, Font::body, palette.text);
        line.swatch(result_x, palette.of(k.reason), true);
        double x = result_x + 16;
        if (wrong) x = line.write(x, numbers_x, label(disagreement), Font::bold, alarm) + 6;
        const bool fits = x + line.measure(std::string(label(k.reason)), Font::body) <= numbers_x;
        if (!wrong || (k.reason != Reason::hit && fits))
            line.write(x, numbers_x, label(k.reason), Font::body, palette.text);

        const std::array values = {k.det, k.u, k.v, k.t};
        const int room =
            std::min(static_cast<int>((column - 4) / line.measure("0", Font::mono)), 12);
        for (int i = 0; i < columns; ++i)
            write_number(line, i, std::isnan(values[i]) ? "–" : fitted_number(values[i], room),
                         Font::mono, palette.text);
    }
}

void verdict_legend(Ui& ui, const OutcomeCounts& counts, const OutcomeSet& faded_out,
                    std::string_view command, std::string_view tip) {
    const auto entry = [&](std::string_view id, std::string_view text, uint64_t count, bool shown,
                           std::optional<Rgba> color, double indent) {
        const ListLine line(ui, id, false, command, std::string(id), tip);
        const Rgba ink = shown && count > 0 ? ui.palette.text : ui.palette.muted;
        const std::string number = with_commas(count);
        const double end = line.width() - line.measure(number, Font::mono);
        if (color) line.swatch(indent, *color, shown);
        line.write(indent + (color ? 17 : 0), end - 4, text, color ? Font::body : Font::bold, ink);
        line.write(end - 1, line.width(), number, Font::mono, ink, true);
    };
    const auto outcome_entry = [&](Outcome outcome, double indent) {
        if (counts[outcome] > 0)
            entry(name(outcome), label(outcome), counts[outcome],
                  !faded_out[static_cast<size_t>(outcome)], outcome_color(ui.palette, outcome),
                  indent);
    };
    for (size_t i = 0; i < verdict_names.size(); ++i) {
        const auto verdict = static_cast<Verdict>(i);
        entry(name(verdict),
              verdict == Verdict::hit ? "Hit" : fmt::format("Fails {}", name(verdict)),
              counts[verdict], (outcome_set(verdict) & ~faded_out).any(), {}, 0);
        for (const Outcome outcome : outcomes_of(verdict)) outcome_entry(outcome, 6);
    }
    outcome_entry(Outcome::skipped, 0);
    outcome_entry(Outcome::invalid, 0);
}

}  // namespace triscope
