#include <fmt/format.h>

#include "learn/blend.h"
#include "learn/words.h"
#include "ui/learn/learn_panels.h"
#include "ui/rays/test_widgets.h"
#include "ui/widgets.h"
#include "viewer/number_text.h"

namespace triscope::learn {
namespace {

constexpr std::array<std::string_view, 4> diagram_titles = {"Triangle", "(u, v) plot", "Normals",
                                                            "Texture"};
constexpr std::array<std::string_view, 4> diagram_tips = {
    "", "P with u to the right and v upwards, where every triangle has the same shape",
    "The triangle lit by one normal, by the blend of three, and by that blend made unit",
    "The textured triangle, as a camera at O sees it"};

void weight_rows(Ui& ui, const Figure& figure, const Views& views) {
    const auto weights = figure.weights();
    if (!weights) return note(ui, "det is 0, so there is no one point to have weights.");
    if (!ImGui::BeginTable("weights", 3)) return;
    for (int k = 0; k < 3; ++k) {
        ImGui::TableNextColumn();
        text(ui, fmt::format("{} = {}", "wuv"[k], short_number((*weights)[k], 6)),
             {Font::bold, ui.palette.corners[k]});
        tooltip(ui, fmt::format("The weight of V{}: {}", k, (*weights)[k]));
        if (!views[View::areas]) continue;
        text(ui, "area " + short_number((*weights)[k] * area(figure.triangle()), 6),
             {Font::small, ui.palette.muted});
        tooltip(ui, fmt::format("The signed area of the piece opposite V{}, out of {}", k,
                                prose_number(area(figure.triangle()))));
    }
    ImGui::EndTable();
    note(ui,
         fmt::format("P = {}, {}", prose_numbers(*figure_point(figure)), region_text(*weights)));
}

/// weights × the corners' values = the blend.
template <class Value>
Value blend_rows(Ui& ui, const std::array<Value, 3>& values, const dvec3& weights) {
    for (int k = 0; k < 3; ++k)
        number_row(ui, fmt::format("{} ×", prose_number(weights[k])), values[k],
                   ui.palette.corners[k], fmt::format("The weight of V{}, and its value", k));
    const Value blend = interpolate(values, weights);
    number_row(ui, "Sum", blend, ui.palette.text);
    return blend;
}

void blend_section(Ui& ui, Diagram diagram, const Figure& figure) {
    const auto weights = figure.weights();
    if (!weights) return;
    if (diagram == Diagram::plane) {
        heading(ui, "Colour");
        ImGui::SameLine();
        swatch(ui, to_rgba(interpolate(figure.values.colors, *weights)));
        ImGui::NewLine();
        blend_rows(ui, figure.values.colors, *weights);
    } else if (diagram == Diagram::normal) {
        const dvec3 blend = blend_rows(ui, corner_normals(figure), *weights);
        number_row(ui, "Length", std::array{magnitude(blend)});
        number_row(ui, "Made unit", unit(blend), ui.palette.normal);
    } else if (diagram == Diagram::texture) {
        blend_rows(ui, figure.values.uvs, *weights);
        if (const auto view = perspective_of(figure))
            number_row(ui, "Affine", interpolate(figure.values.uvs, view->screen_weights(*weights)),
                       {}, "The UV that weights measured in the picture would give");
    }
}

void kernel_section(Ui& ui, const Course& course) {
    const Figure& figure = course.figure();
    const std::string choose = course.locked() ? "" : "learn-set kernel";
    // Of a pair, both are shown: a leak is where a kernel misses both.
    const bool pair = figure.triangles.size() == 2;
    for (uint32_t i = 0; i < (pair ? 2 : 1); ++i) {
        TestCase test = figure.test();
        if (pair) test.triangle = figure.triangles[i];
        heading(ui, figure.triangles.size() == 1
                        ? "Kernels"
                        : fmt::format("Kernels on triangle {}", pair ? i : figure.studied));
        ImGui::PushID(static_cast<int>(i));
        kernel_table(ui, compare_kernels(test, same_epsilons(figure.kernel.epsilon)),
                     figure.kernel.kind, choose);
        ImGui::PopID();
    }
    if (course.locked()) return;
    number_field(ui, "ε", figure.kernel.epsilon, "learn-set epsilon",
                 "The textbook kernels reject |det| < ε");
    if (figure.scene().triangle_count() > 1) button(ui, "Find a leak", "learn-leak", {.width = -1});
}

void search_section(Ui& ui, const LearnMode& mode) {
    const Traversal& traversal = mode.findings().traversal;
    const Figure& figure = mode.course().figure();
    heading(ui, "The BVH's search");
    row(ui, "Entered", counted(traversal.nodes_visited, "box", "boxes"));
    row(ui, "Tested",
        fmt::format("{} of {}", traversal.tested.size(),
                    with_commas(figure.scene().triangle_count())),
        "Triangles that the kernel was run on");
    if (traversal.steps.empty()) return;
    slider(ui, "Step", mode.box_step() + 1.0,
           {1, static_cast<double>(traversal.steps.size()), true}, "learn-box");
    note(ui, step_text(*figure.picker, traversal, mode.box_step()));
}

}  // namespace

void caption(Ui& ui) {
    const Course& course = learn_mode(ui).course();
    if (course.views()[View::weights]) {
        const Enlarged large(ui, 1.5F);
        weight_rows(ui, course.figure(), course.views());
    }
    const Enlarged large(ui, 1.25F);
    if (course.views()[View::verdict]) outcome_card(ui, derive(course.figure().test()));
}

double caption_height(const Views& views) {
    const double weights = views[View::weights] ? (views[View::areas] ? 94 : 64) : 0;
    const double verdict = views[View::verdict] ? 82 : 0;
    return weights + verdict > 0 ? 24 + weights + verdict : 0;
}

void FigurePanel::plane_canvas(Ui& ui, const glm::ivec2& size) {
    const LearnMode& mode = learn_mode(ui);
    const Overlay overlay = plane_overlay(mode.look(), mode.sheet(), size, ui.palette);
    const CanvasInput input = canvas(ui, "plane", overlay.drawing());
    const Overlay::Handle* handle = input.hovered ? overlay.handle_at(input.mouse) : nullptr;
    if (handle) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (input.pressed) {
        const bool has_point = mode.look().movable && mode.course().views()[View::point];
        grip_ = handle ? handle->name : (has_point ? "point" : "");
    }
    if (!input.held) {
        grip_.clear();
        tooltip(ui, handle ? handle->tooltip
                           : (mode.look().movable
                                  ? "The triangle's plane, seen square on. Click to put P there."
                                  : "The figure holds still until you have answered."));
    }
    if (grip_.empty() || (!input.pressed && input.mouse == last_mouse_)) return;
    last_mouse_ = input.mouse;
    const Camera& camera = overlay.camera();
    const dvec2 pixel = glm::clamp(input.mouse, dvec2(6), glm::max(dvec2(size) - 6.0, 6.0));
    // Taking hold of a handle starts a gesture, but must not move it.
    const dvec3 to =
        input.pressed && handle ? handle->at : unproject(camera, pixel, camera.distance());
    ui.emit(command("learn-move", grip_, to, input.pressed ? "start" : "more"));
}

void FigurePanel::export_rows(Ui& ui) {
    if (!section(ui, "Save a picture", "Export the viewport or a diagram", false)) return;
    field_label(ui, "PNG size");
    text_input(ui, "##size", png_size_, "WxH");
    tooltip(ui, "Width and height in pixels, such as 1600x1200");
    field_label(ui, "Viewport");
    button(ui, "PNG…", command("export", png_size_), {"Save the viewport as a PNG of that size"});
    for (size_t i = 0; i < diagram_names.size(); ++i) {
        if (!is_shown(static_cast<Diagram>(i), learn_mode(ui).look())) continue;
        field_label(ui, diagram_titles[i]);
        button(ui, "PNG…", command("learn-png", diagram_names[i], png_size_),
               {"Save this diagram as a PNG of that size"});
        ImGui::SameLine();
        button(ui, "SVG…", command("learn-svg", diagram_names[i]));
    }
}

void FigurePanel::show(Ui& ui) {
    const LearnMode& mode = learn_mode(ui);
    const Course& course = mode.course();
    const Look look = mode.look();
    const Views& views = look.views;
    const bool slide = shows_slide(ui);
    std::optional<Enlarged> large;
    if (slide && !views[View::kernels])
        large.emplace(ui, 1.125F);  // That table has no room to grow.
    // The scroll bar must not change the size, or it could come and go for ever.
    const double width = std::max(
        (ImGui::GetWindowWidth() - 2 * ImGui::GetStyle().WindowPadding.x) / ui.scale, 60.0F);
    const auto size_of = [&](Diagram diagram) {
        const double tallest = 0.5 * ImGui::GetWindowHeight() / ui.scale;
        const double aspect = slide && diagram == Diagram::uv ? 0.9 : diagram_aspect(diagram);
        return glm::ivec2(std::max(width_left(ui), 60.0),
                          std::max(std::min(width * aspect, tallest), 40.0));
    };

    if (is_shown(Diagram::plane, look) && !slide) plane_canvas(ui, size_of(Diagram::plane));
    if (views[View::weights]) weight_rows(ui, look.figure, views);
    if (views[View::verdict]) outcome_card(ui, derive(look.figure.test()));
    if (views[View::color]) blend_section(ui, Diagram::plane, look.figure);
    const auto diagram_section = [&](Diagram diagram) {
        if (!is_shown(diagram, look)) return;
        const auto index = static_cast<size_t>(diagram);
        heading(ui, diagram == Diagram::texture ? "Texture, seen from O" : diagram_titles[index]);
        canvas(ui, diagram_names[index].data(),
               diagram_drawing(diagram, look, mode.sheet(), size_of(diagram), ui.palette));
        tooltip(ui, diagram_tips[index]);
        blend_section(ui, diagram, look.figure);
    };
    diagram_section(Diagram::normal);
    diagram_section(Diagram::texture);
    if (views[View::working]) {
        const auto [derivation, current] = mode.working();
        heading(ui, "Working");
        step_list(ui, derivation, current, "learn-working");
    }
    if (views[View::kernels]) kernel_section(ui, course);
    if (views[View::boxes]) search_section(ui, mode);
    if (views[View::paint]) {
        heading(ui, "Verdicts");
        verdict_legend(ui, mode.findings().counts, {}, "", "How many triangles end this way");
    }
    diagram_section(Diagram::uv);
    if (course.lesson()) {
        ray_fields(ui);
        if (slide) return;
        corner_fields(ui);
        gap(ui, 2);
        if (!course.locked()) history_buttons(ui);
    }
    export_rows(ui);
}

}  // namespace triscope::learn
