#include "ui/learn/learn_panels.h"

#include <fmt/format.h>

#include "learn/edits.h"
#include "ui/widgets.h"

namespace triscope::learn {
namespace {

void lesson_list(Ui& ui) {
    paragraph(ui, "How a ray finds a triangle", {Font::title});
    note(
        ui,
        "Short steps: predict, try, see why. The kernel that picks your meshes marks the answers.");
    gap(ui);
    if (const Lesson* left = learn_mode(ui).course().put_aside()) {
        button(ui, "Back to " + left->title, "lesson-resume", {.primary = true, .width = -1});
        gap(ui);
    }
    const auto& entries = built_in_lessons();
    for (size_t i = 0; i < entries.size(); ++i) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float top = ImGui::GetCursorPosY();
        ImGui::BeginGroup();
        ImGui::Indent(ui.px(26));
        paragraph(ui, entries[i].title, {Font::bold});
        if (ImGui::GetWindowHeight() > ui.px(720)) {
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ui.px(4));
            note(ui, entries[i].summary);
        }
        ImGui::Unindent(ui.px(26));
        ImGui::EndGroup();
        const float height = ImGui::GetItemRectSize().y;
        ImGui::SetCursorPosY(top);
        ImGui::PushID(static_cast<int>(i));
        ImGui::PushStyleColor(ImGuiCol_HeaderHovered, im_color(faded(ui.palette.accent, 0.14)));
        if (ImGui::Selectable("##lesson", false, 0, {0, height}))
            ui.emit(command("lesson", entries[i].name));
        ImGui::PopStyleColor();
        ImGui::PopID();
        tooltip(ui, entries[i].summary);
        ImGui::GetWindowDrawList()->AddText(corner, im_color(ui.palette.accent),
                                            std::to_string(i + 1).c_str());
        gap(ui, 2);
    }
    gap(ui);
    button(ui, "Start", command("lesson", entries[0].name),
           {.tip = "Open the first lesson", .primary = !learn_mode(ui).course().put_aside()});
    same_line_if_fits(ui, "Open a lesson file…");
    button(ui, "Open a lesson file…", "lesson");
}

/// Calls `cell` for each of `count` items, in as many columns of `least` points as fit.
void in_columns(Ui& ui, const char* id, size_t count, double least,
                const std::function<void(size_t)>& cell) {
    if (!ImGui::BeginTable(id, std::clamp(static_cast<int>(width_left(ui) / least), 1, 4))) return;
    for (size_t i = 0; i < count; ++i) {
        ImGui::TableNextColumn();
        cell(i);
    }
    ImGui::EndTable();
}

void playground_controls(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    std::vector<Choice> choices;
    size_t chosen = presets().size();
    for (const Preset& preset : presets()) {
        if (preset.name == learn_mode(ui).preset()) chosen = choices.size();
        choices.push_back(
            {std::string(preset.title), std::string(preset.name), std::string(preset.description)});
    }
    dropdown(ui, "Preset", choices, chosen, "learn-preset");
    history_buttons(ui);
    if (section(ui, "Show", "What to draw and work out")) {
        in_columns(ui, "views", view_list.size(), 92, [&](size_t i) {
            checkbox(ui, view_list[i].title, course.views().bits[i],
                     command("learn-show", view_list[i].name), view_list[i].description);
        });
    }
    corner_fields(ui);
    if (const auto weights = course.figure().weights(); weights && course.views()[View::point]) {
        heading(ui, "Point");
        number_field(ui, "u", (*weights)[1], "learn-set u",
                     "The weight of V1; w takes what is left");
        number_field(ui, "v", (*weights)[2], "learn-set v",
                     "The weight of V2; w takes what is left");
    }
    ray_fields(ui);
    gap(ui);

    button(ui, "Use my picked triangle", "learn-send",
           {.tip = "Bring here the triangle picked in another mode, with its ray", .width = -1});
    button(ui, "Copy as lesson lines", "learn-copy", {.width = -1});
}

/// Whether there is more to show than the viewport and a caption can hold.
bool needs_figure_panel(const Views& views) {
    using enum View;
    return std::ranges::any_of(
        std::array{unit, color, normal, texture, limits, working, paint, kernels, boxes},
        [&](View view) { return views[view]; });
}

}  // namespace

void history_buttons(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    const Playground& playground = course.desk().playground;
    const double third = (width_left(ui) - 2 * ImGui::GetStyle().ItemSpacing.x / ui.scale) / 3;
    button(ui, "Undo", "learn-undo", {.enabled = playground.can_undo(), .width = third});
    ImGui::SameLine();
    button(ui, "Redo", "learn-redo", {.enabled = playground.can_redo(), .width = third});
    ImGui::SameLine();
    button(ui, "Reset", "learn-reset", {.enabled = playground.can_reset(), .width = third});
}

void corner_fields(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    if (course.figure().is_sample()) return;
    heading(ui, "Corners");
    for (int k = 0; k < 3; ++k) {
        const std::string label = fmt::format("V{}", k);
        if (course.locked())
            number_row(ui, label, course.figure().triangle()[k], ui.palette.corners[k]);
        else
            vector_field(ui, label, course.figure().triangle()[k], fmt::format("learn-set v{}", k),
                         "A corner: x, y and z");
    }
}

void ray_fields(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    const Ray& ray = course.figure().ray;
    const bool limits = course.views()[View::limits];
    if (!course.views()[View::ray]) return;
    heading(ui, "Ray");
    if (course.locked()) {
        number_row(ui, "O", ray.origin, {}, "The origin");
        number_row(ui, "D", ray.direction, {}, "The direction");
        if (!limits) return;
        number_row(ui, "tmin, tmax", dvec2(ray.tmin, ray.tmax));
        row(ui, "Back faces", ray.cull_back ? "culled" : "kept");
        return;
    }
    vector_field(ui, "O", ray.origin, "learn-set origin", "The origin: x, y and z");
    vector_field(ui, "D", ray.direction, "learn-set direction", "The direction, of any length");
    if (!limits) return;
    number_field(ui, "tmin", ray.tmin, "learn-set tmin", "The least t that counts");
    number_field(ui, "tmax", ray.tmax, "learn-set tmax",
                 "The greatest t that counts; inf for no limit");
    checkbox(ui, "Cull back faces", ray.cull_back, "learn-set cull",
             "Let the ray pass through a triangle met from behind");
}

Panels::Layout LearnPanels::layout(const Ui& ui) const {
    const double width = ImGui::GetIO().DisplaySize.x / ui.scale;
    if (shows_slide(ui)) {
        const Views& views = learn_mode(ui).course().views();
        const bool panel = needs_figure_panel(views);
        return {.left = 0.38 * width,
                .right = panel ? 0.29 * width : 0,
                .bottom = panel ? 0 : caption_height(views),
                .viewport_share = 0.3,
                .status_bar = false};
    }
    // The prose and the flat diagram matter as much as the viewport, so they grow with the window.
    return {std::clamp(0.27 * width, 340.0, 440.0), std::clamp(0.29 * width, 330.0, 620.0), 0};
}

void LearnPanels::left(Ui& ui) {
    const LearnMode& mode = learn_mode(ui);
    const Course& course = mode.course();
    const std::array<Choice, 3> pages = {
        {{"Lessons", "lessons"}, {"Playground", "playground"}, {"Practice", "drill"}}};
    segmented(ui, pages,
              course.drill_seed() ? 2 : (!course.lesson() && mode.in_playground() ? 1 : 0), "");
    gap(ui, 2);
    if (course.lesson())
        lesson_.show(ui);
    else if (mode.in_playground())
        playground_controls(ui);
    else
        lesson_list(ui);
}

}  // namespace triscope::learn
