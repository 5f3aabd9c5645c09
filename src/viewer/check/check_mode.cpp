#include "viewer/check/check_mode.h"

#include "base/error.h"
#include "base/os/output_file.h"
#include "check/report_text.h"
#include "pick/json.h"
#include "viewer/check/measure.h"

namespace triscope {
namespace {

constexpr std::array list_names{"findings", "faces", "vertices"};
constexpr std::array tool_names{"selection", "color", "uv", "pins"};

/// The commands whose arguments a bookmark keeps, in the order in which they are run again.
constexpr std::array saved_commands{"color-by",   "color-range", "normal-glyphs", "glyph-length",
                                    "id-labels",  "select-by",   "check-list",    "table-filter",
                                    "table-sort", "check-tool",  "uv-look",       "isolate-rings"};

}  // namespace

CheckMode::CheckMode(Viewer& viewer)
    : findings(viewer),
      navigator(viewer),
      part_picker(viewer),
      neighbours(viewer),
      isolation(viewer, findings),
      coloring(viewer),
      annotations(viewer),
      uv(viewer),
      viewer_(viewer),
      face_table_(viewer, Domain::face),
      vertex_table_(viewer, Domain::vertex) {}

void CheckMode::add_commands(Commands& commands) {
    findings.add_commands(commands);
    navigator.add_commands(commands);
    part_picker.add_commands(commands);
    neighbours.add_commands(commands);
    isolation.add_commands(commands);
    commands.add("check-list", {Param::choice_of(list_names)},
                 "List findings, faces or vertices under the viewport",
                 [this](const Args& args) { list = args.choice<List>(0); });
    commands.add("check-tool", {Param::choice_of(tool_names)},
                 "Choose what the right panel of Check mode holds",
                 [this](const Args& args) { tool = args.choice<Tool>(0); });
    add_table_commands(commands);
    coloring.add_commands(commands);
    annotations.add_commands(commands);
    uv.add_commands(commands);
    add_export_commands(commands);
}

TableView& CheckMode::open_table() {
    TableView& view = list == List::vertices ? vertex_table_ : face_table_;
    view.attach(instance_, findings.report());
    return view;
}

void CheckMode::add_table_commands(Commands& commands) {
    commands.add(
        "table-filter", {Param::text("conditions").optional()},
        "List only rows such as \"area < 1e-6 and vertices has 12\", or else all",
        [this](const Args& args) { open_table().set_filter(args.has(0) ? args.text(0) : ""); });
    commands.add("table-sort", {Param::text("column"), Param::choice({"up", "down"}).optional()},
                 "Sort the table by a column", [this](const Args& args) {
                     open_table().set_sort(args.text(0), args.has(1) && args.text(1) == "down");
                 });
    commands.add("table-mesh", {Param::integer("mesh")}, "List another mesh in the tables",
                 [this](const Args& args) {
                     const auto& instances = viewer_.model().scene->instances;
                     const auto found =
                         std::ranges::find(instances, args.integer(0), &Instance::mesh);
                     if (found == instances.end())
                         fail("there is no mesh {} in the scene", args.integer(0));
                     instance_ = found - instances.begin();
                 });
    commands.add("table-row", {Param::integer("n", 1)}, "Fly to the Nth row of the table",
                 [this](const Args& args) { open_table().select_row(args.integer(0) - 1); });
    commands.add("list-step", {Param::choice({"up", "down"})},
                 "Fly to the row above or below in the list", [this](const Args& args) {
                     const bool down = args.text(0) == "down";
                     if (list == List::findings) return findings.step(down);
                     TableView& view = open_table();
                     view.update();
                     const size_t row =
                         view.selected_row() ? *view.selected_row() + (down ? 1 : -1) : 0;
                     if (row < view.row_count()) view.select_row(row);
                 });
    commands.bind("Down", "list-step down", "Fly to the next row of the list");
    commands.bind("Up", "list-step up", "Fly to the row before");
}

void CheckMode::add_export_commands(Commands& commands) {
    commands.add("export-table", {Param::output_file("table.csv")}, "Save the listed rows as CSV",
                 [this](const Args& args) { open_table().export_csv(args.path(0)); });
    const auto write = [this](const std::filesystem::path& path, const std::string& text) {
        refuse_to_overwrite_model(*viewer_.model().scene, path);
        write_file(path, text);
        viewer_.notify("Wrote " + path.string());
    };
    commands.add("export-pins", {Param::output_file("pins.csv")},
                 "Save the pins with their distances and angles as CSV",
                 [this, write](const Args& args) {
                     if (viewer_.stage().pins.empty())
                         fail("there are no pins: click the mesh, then press P");
                     write(args.path(0), pins_csv(viewer_.stage().pins));
                 });
    commands.add("copy-pins", {}, "Copy the pins with their distances and angles as CSV",
                 [this](const Args&) { viewer_.copy(pins_csv(viewer_.stage().pins), "the pins"); });
    commands.add("copy-report", {}, "Copy the check's report as text", [this](const Args&) {
        if (!findings.report()) fail("the check has not finished");
        viewer_.copy(report_text(*viewer_.model().scene, *findings.report(), 10), "the report");
    });
}

void CheckMode::scene_changed(bool reloaded) {
    if (!reloaded || instance_ >= viewer_.model().scene->instances.size()) instance_ = 0;
    findings.reset();
    navigator.reset();
    neighbours.selection_changed();
    isolation.selection_changed();
    coloring.reset();
    annotations.reset();
    uv.reset();
    face_table_.reset();
    vertex_table_.reset();
    if (reloaded) return;
    // These were chosen for the units and columns of the last model.
    findings.forget_weld_distance();
    face_table_.clear_query();
    vertex_table_.clear_query();
    coloring.clear_range();
    uv.show_unit_square();
}

void CheckMode::picked() {
    if (&viewer_.mode() == this) part_picker.picked();
}

void CheckMode::selection_changed() {
    if (const auto& selection = viewer_.model().selection) instance_ = selection->instance;
    findings.selection_changed();
    navigator.selection_changed();
    neighbours.selection_changed();
    isolation.selection_changed();
    uv.selection_changed();
    face_table_.selection_changed();
    vertex_table_.selection_changed();
}

void CheckMode::update() {
    neighbours.update();
    isolation.update();
    findings.update();
    coloring.update(findings.report());
    annotations.update();
    if (list != List::findings) open_table().update();
    if (tool == Tool::uv) uv.update();
}

void CheckMode::decorate(Frame& frame) const {
    coloring.decorate(frame);
    findings.decorate(frame);
    annotations.decorate(frame);
}

void CheckMode::draw(Overlay& overlay) const {
    coloring.draw(overlay);
    findings.draw(overlay);
    navigator.draw(overlay);
    part_picker.draw(overlay);
    mark_measures(overlay, viewer_.model().pins);
    auto& labels = overlay.drawing().labels;
    const auto earlier = std::ssize(labels);
    annotations.draw(overlay);
    if (!coloring.field()) return;
    // Ids keep out of the legend's corner.
    const auto on_legend = [](const Drawing::Label& label) {
        return label.anchor.x < 270 && label.anchor.y < 105;
    };
    labels.erase(std::remove_if(labels.begin() + earlier, labels.end(), on_legend), labels.end());
}

std::string CheckMode::hint() const {
    if (annotations.too_far_for_labels()) return "Zoom in to see ids";
    if (isolation.active()) return "Isolated · I shows everything again";
    if (findings.kind() && !findings.index() && !viewer_.model().selection)
        return "N flies to the next finding";
    return {};
}

void CheckMode::save(Json& json) const {
    findings.save(json);
    const auto& source = coloring.source();
    json["color-by"] =
        source ? command(source->domain == Domain::face ? "face" : "vertex", source->name) : "none";
    json["color-range"] = coloring.range() ? argument(*coloring.range()) : "";
    json["normal-glyphs"] = Annotations::choices()[static_cast<size_t>(annotations.glyphs)];
    json["glyph-length"] = argument(annotations.glyph_scale);
    json["id-labels"] = Annotations::choices()[static_cast<size_t>(annotations.labels)];
    json["select-by"] = name_of(part_picker.select_by());
    json["check-list"] = list_names[static_cast<size_t>(list)];
    const RowQuery& query = table().query();
    if (!query.filter.empty()) json["table-filter"] = argument(query.filter);
    if (!query.sort.empty())
        json["table-sort"] = argument(query.sort) + (query.descending ? " down" : " up");
    json["check-tool"] = tool_names[static_cast<size_t>(tool)];
    json["uv-look"] = argument(uv.center()) + " " + argument(uv.span());
    json["isolate-rings"] = argument(isolation.rings());
    if (isolation.active()) json["isolate"] = "on";
}

void CheckMode::restore(const Json& json) {
    findings.restore(json);
    for (const char* name : saved_commands)
        if (json.contains(name))
            viewer_.run_or_report(name + (" " + json[name].get<std::string>()));
    if (json.contains("isolate") && viewer_.model().selection)
        viewer_.run_or_report(command("isolate", json["isolate"].get<std::string>()));
}

}  // namespace triscope
