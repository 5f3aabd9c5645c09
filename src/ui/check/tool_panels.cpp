#include <fmt/core.h>

#include <numeric>

#include "ui/check/check_panels.h"
#include "ui/compat.h"
#include "ui/widgets.h"
#include "viewer/check/check_mode.h"
#include "viewer/check/elements.h"
#include "viewer/check/measure.h"

namespace triscope {
namespace {

void neighbour_list(Ui& ui, std::span<const NeighbourList::Neighbour> neighbours, RowList& list) {
    if (neighbours.empty() ||
        !section(ui, "Neighbours", "What touches the selection, across seams too"))
        return;
    const WithFont font(ui, Font::mono);
    const auto draw = [&](size_t row, ImVec2 corner) {
        const std::string name = fmt::format("{:<15} ", selection_name(neighbours[row].selection));
        ImDrawList& drawn = *ImGui::GetWindowDrawList();
        drawn.AddText({corner.x + ui.px(6), corner.y}, im_color(ui.palette.accent), name.c_str());
        drawn.AddText({corner.x + ui.px(6) + ImGui::CalcTextSize(name.c_str()).x, corner.y},
                      im_color(ui.palette.muted), ui.shown(neighbours[row].how).c_str());
        tooltip(ui, "Step to it");
    };
    begin_child("neighbours", {0, RowList::row_height(ui) *
                                      static_cast<float>(std::min<size_t>(neighbours.size(), 6))});
    if (const auto row = list.show(ui, {.count = neighbours.size(), .draw = draw}))
        ui.emit(command("neighbour", *row + 1));
    end_child();
}

void histogram(Ui& ui, const Coloring& coloring, const ColorField& field) {
    const char* many = field.domain == Domain::face ? "faces" : "vertices";
    const char* one = field.domain == Domain::face ? "face" : "vertex";
    const Drawing drawing = histogram_drawing(field, {width_left(ui), 140}, ui.palette);
    const CanvasInput input = canvas(ui, "histogram", drawing);
    if (input.hovered) {
        constexpr int bars = ColorField::level_count / levels_in_bar;
        const int bar =
            std::clamp(static_cast<int>(input.mouse.x / drawing.size.x * bars), 0, bars - 1);
        const auto counts =
            std::span(field.counts).subspan(size_t{1} * bar * levels_in_bar, levels_in_bar);
        const double from = field.value_at(1.0 * bar / bars),
                     to = field.value_at((bar + 1.0) / bars);
        tooltip(ui, fmt::format("{} from {:.4g} to {:.4g}\nClick to list them",
                                counted(std::accumulate(counts.begin(), counts.end(), uint64_t{0}),
                                        one, many),
                                from, to));
        // The bars at the ends also hold what lies beyond the range.
        const std::string low = fmt::format("{} >= {}", field.name, from),
                          high = fmt::format("{} < {}", field.name, to);
        if (input.pressed) {
            ui.emit(command("check-list", many));
            ui.emit(command("table-filter", bar == 0          ? high
                                            : bar == bars - 1 ? low
                                                              : low + " and " + high));
        }
    }
    note(ui, fmt::format("{}Bar heights go by the square root of the count.",
                         field.logarithmic ? "A logarithmic scale. " : ""));
    number_row(ui, "Values", dvec2(field.least, field.greatest), {},
               "The least and greatest finite value");
    number_field(ui, "Low", field.low, "color-low", "Values below this get the first colour");
    number_field(ui, "High", field.high, "color-high", "Values above this get the last colour");
    if (coloring.range()) button(ui, "Whole range", "color-range");
}

void category_bars(Ui& ui, const ColorField& field) {
    for (int level = 0; level < ColorField::category_levels; ++level) {
        if (field.counts[level] == 0) continue;
        const dvec2 corner = from_im(ImGui::GetCursorScreenPos());
        const double share = static_cast<double>(field.counts[level]) /
                             static_cast<double>(std::ranges::max(field.counts));
        const Rgba color = level_color(field, level, ui.palette);
        ImGui::GetWindowDrawList()->AddRectFilled(
            im_vec(corner - dvec2(0, ui.px(2))),
            im_vec(corner + dvec2(share * ImGui::GetContentRegionAvail().x,
                                  ImGui::GetFontSize() + ui.px(2))),
            im_color(faded(color, 0.18)), ui.px(3));
        swatch(ui, color);
        text(ui, category_text(field, level) + " · " + counted(field.counts[level], "face"));
    }
}

}  // namespace

void selection_panel(Ui& ui, const CheckMode& mode, RowList& list) {
    const Isolation& isolation = mode.isolation;
    const std::array<Choice, 3> types{
        {{"Vertex", "vertex", "A click selects the nearest corner of the face under it; V cycles"},
         {"Edge", "edge", "A click selects the nearest side of the face under it; V cycles"},
         {"Face", "face", "A click selects the face under it; V cycles"}}};
    ImGui::AlignTextToFramePadding();
    row_label(ui, "Click");
    segmented(ui, types, static_cast<size_t>(mode.part_picker.select_by()), "select-by");
    if (ui.viewer.model().selection || isolation.active()) {
        checkbox(ui, "Isolate with the faces around it", isolation.active(), "isolate",
                 "Show only the selection and the faces around it (I)");
        if (isolation.active())
            slider(ui, "Rings", isolation.rings(), {1, 20, true}, "isolate-rings");
    }
    neighbour_list(ui, mode.neighbours.all(), list);
    gap(ui);
    hit_panel(ui);
}

void color_panel(Ui& ui, const CheckMode& mode) {
    const Coloring& coloring = mode.coloring;
    std::vector<Choice> sources{{"Its own materials", "none"}};
    size_t chosen = 0;
    for (const Coloring::Source& source : coloring.sources()) {
        const char* domain = source.domain == Domain::face ? "face" : "vertex";
        if (source == coloring.source()) chosen = sources.size();
        sources.push_back({source.name == domain ? source.name + " id"
                                                 : fmt::format("{} {}", domain, source.name),
                           command(domain, source.name)});
    }
    dropdown(ui, "Colour by", sources, chosen, "color-by");
    if (const ColorField* field = coloring.field()) {
        if (field->categories)
            category_bars(ui, *field);
        else
            histogram(ui, coloring, *field);
        note(ui, "Marks on defective faces are left out while the mesh is coloured.");
        if (field->missing > 0)
            note(ui,
                 fmt::format("Without a value, and so faded: {}.", with_commas(field->missing)));
    }

    const Annotations& annotations = mode.annotations;
    heading(ui, "Normal glyphs");
    const std::array<Choice, 3> glyphs{
        {{"None", "none", "No glyphs"},
         {"Vertex", "vertex", "The file's normals, or computed ones where it has none"},
         {"Face", "face", "Towards the front of each face, by its winding"}}};
    segmented(ui, glyphs, static_cast<size_t>(annotations.glyphs), "normal-glyphs");
    if (annotations.glyphs != Annotations::Glyphs::none) {
        slider(ui, "Length", annotations.glyph_scale, {0.05, 20, false, true}, "glyph-length");
        if (annotations.samples_glyphs())
            note(ui, "On a mesh this large, glyphs thin out until you zoom in.");
    }
    heading(ui, "Id labels");
    const std::array<Choice, 4> labels{{{"None", "none", "No labels; L switches them on and off"},
                                        {"Vertex", "vertex", "Vertex ids, when zoomed in"},
                                        {"Face", "face", "Face ids, when zoomed in"},
                                        {"Both", "both", "Vertex and face ids, when zoomed in"}}};
    segmented(ui, labels, static_cast<size_t>(annotations.labels), "id-labels");
}

void pins_panel(Ui& ui) {
    const Stage& stage = ui.viewer.model();
    button(ui, "Pin the pick", "pin",
           {.enabled = stage.selection && stage.selection->hit, .primary = true});
    for (const auto& [label, line] :
         {std::pair("Copy", "copy-pins"), {"CSV…", "export-pins"}, {"Clear", "clear-pins"}}) {
        same_line_if_fits(ui, label);
        button(ui, label, line, {.enabled = !stage.pins.empty()});
    }
    if (stage.pins.size() < 3)
        note(ui,
             "Click the mesh and press P. Two pins give a distance, and three an angle. While a "
             "click selects vertices or edges, pins land on them.");

    const std::vector<PinMeasure> measures = measure_pins(stage.pins);
    double total = 0;
    for (size_t i = 0; i < stage.pins.size(); ++i) {
        const HitRecord& pin = stage.pins[i];
        const auto& [step, angle, normal_angle] = measures[i];
        ImGui::PushID(static_cast<int>(i));
        heading(ui, fmt::format("Pin {} · face {}", i + 1, pin.face));
        number_row(ui, "Point", pin.point);
        if (step) {
            total += magnitude(*step);
            number_row(ui, "Step", *step, {}, "From the pin before");
            number_row(ui, "Distance", std::array{magnitude(*step)}, {},
                       "From the pin before, in a straight line");
        }
        if (angle)
            number_row(ui, "Angle °", std::array{*angle}, {},
                       "At this pin, between the one before and the next");
        if (normal_angle)
            number_row(ui, "Normals °", std::array{*normal_angle}, {},
                       "Between its face's normal and that of the pin before");
        button(ui, "Remove", command("unpin", i + 1));
        ImGui::PopID();
    }
    if (stage.pins.size() < 3) return;
    heading(ui, "All pins");
    number_row(ui, "Length", std::array{total}, {}, "The sum of the distances");
}

}  // namespace triscope
