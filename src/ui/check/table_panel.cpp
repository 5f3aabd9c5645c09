#include <fmt/core.h>

#include "ui/check/check_panels.h"
#include "ui/compat.h"
#include "ui/widgets.h"
#include "viewer/check/check_mode.h"
#include "viewer/number_text.h"

namespace triscope {
namespace {

constexpr int number_cell_width = 12;

std::string cell_text(const TableColumn& column, uint32_t id, bool in_full) {
    if (column.text) return column.text(id).substr(0, 300);
    const double value = column.value(id);
    if (column.whole()) return std::isnan(value) ? "" : fmt::format("{}", value);
    if (in_full) return fmt::format("{}", value);
    // Digits line up whether or not there is a sign.
    const std::string digits = short_number(value, number_cell_width);
    return digits.starts_with('-') ? digits : " " + digits;
}

/// Where each column starts in pixels, then where the last ends. The first and last rows set the
/// widths, so that they stay put while the table scrolls.
std::vector<float> column_edges(const Ui& ui, const Table& table) {
    const float letter = ImGui::CalcTextSize("0").x;
    std::vector<float> edges{0};
    for (const TableColumn& column : table.columns) {
        size_t letters = column.whole() || column.text ? 0 : number_cell_width;
        for (size_t i = 0;
             (column.whole() || column.text) && i < std::min<size_t>(table.row_count, 8); ++i)
            for (const size_t id : {i, table.row_count - 1 - i})
                letters =
                    std::max(letters, cell_text(column, id, false).size() + (column.text ? 3 : 0));
        letters = std::min<size_t>(std::max(letters, column.name.size() + 2), 44);
        edges.push_back(edges.back() +
                        std::round(letter * static_cast<float>(letters) + ui.px(16)));
    }
    return edges;
}

void header_cells(Ui& ui, const TableView& view, std::span<const float> edges) {
    const auto& columns = view.table().columns;
    const float height = RowList::row_height(ui);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (size_t i = 0; i < columns.size(); ++i) {
        const TableColumn& column = columns[i];
        const bool sorted = view.query().sort.empty() ? i == 0 : view.query().sort == column.name;
        const bool down = sorted && view.query().descending;
        if (i > 0) ImGui::SameLine();
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::InvisibleButton("sort", {edges[i + 1] - edges[i], height}))
            ui.emit(command("table-sort", column.name, sorted && !down ? "down" : "up"));
        ImGui::PopID();
        const ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
        list.AddRectFilled(
            min, {max.x - 1, max.y - 1},
            im_color(ImGui::IsItemHovered() ? faded(ui.palette.accent, 0.2) : ui.palette.field));
        const std::string label = ui.shown(column.name + (!sorted ? "" : down ? " ↓" : " ↑"));
        list.AddText({min.x + std::round(ui.px(8)), min.y + std::round(ui.px(2))},
                     im_color(sorted ? ui.palette.accent : ui.palette.muted),
                     fitted(label, max.x - min.x - ui.px(10)).c_str());
        tooltip(ui, column.help + "\nClick to sort");
    }
}

void row_cells(Ui& ui, const Table& table, uint32_t id, std::span<const float> edges,
               ImVec2 corner) {
    const float left = ImGui::GetWindowPos().x - corner.x,
                mouse = ImGui::GetMousePos().x - corner.x;
    for (size_t i = 0; i < table.columns.size(); ++i) {
        if (edges[i + 1] < left || edges[i] > left + ImGui::GetWindowWidth()) continue;
        const TableColumn& column = table.columns[i];
        const std::string cell =
            fitted(ui.shown(cell_text(column, id, false)), edges[i + 1] - edges[i] - ui.px(12));
        ImGui::GetWindowDrawList()->AddText({corner.x + edges[i] + std::round(ui.px(8)), corner.y},
                                            im_color(ui.palette.text), cell.c_str());
        if (ImGui::IsItemHovered() && mouse >= edges[i] && mouse < edges[i + 1])
            tooltip(ui, fmt::format("{} = {}\nClick to fly there", column.name,
                                    cell_text(column, id, true)));
    }
}

void table_controls(Ui& ui, const TableView& view) {
    const Table& table = view.table();
    const std::string count =
        view.working() ? "working…"
        : view.row_count() == table.row_count
            ? counted(table.row_count, "row")
            : with_commas(view.row_count()) + " of " + with_commas(table.row_count);
    const size_t mesh_count = ui.viewer.model().scene->meshes.size();
    const float rest = ImGui::CalcTextSize(count.c_str()).x + ui.px(mesh_count > 1 ? 176 : 72);
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < rest + ui.px(110)) ImGui::NewLine();
    begin_child("filter", {std::max(ImGui::GetContentRegionAvail().x - rest, ui.px(60)),
                           ImGui::GetFrameHeight()});
    text_field(ui, "", view.query().filter,
               table.domain == Domain::face ? "Filter: aspect > 10" : "Filter: y > 0 and x < 1",
               "table-filter",
               "Conditions joined by \"and\", such as \"area < 1e-6 and vertices has 12\" or \"x = "
               "nan\". A bare number finds that id.");
    end_child();
    if (mesh_count > 1) {
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        text(ui, "mesh", {.color = ui.palette.muted});
        ImGui::SameLine();
        begin_child("mesh", {ui.px(56), ImGui::GetFrameHeight()});
        number_field(ui, "", table.mesh, "table-mesh",
                     fmt::format("Which mesh is listed, from 0 to {}. It follows the selection.",
                                 mesh_count - 1));
        end_child();
    }
    ImGui::SameLine();
    button(ui, "CSV…", "export-table");
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(ui, count, {.color = ui.palette.muted});
}

}  // namespace

void table_panel(Ui& ui, const CheckMode& mode, RowList& list) {
    const TableView& view = mode.table();
    if (view.table().columns.empty()) return note(ui, "There is no mesh to list.");
    table_controls(ui, view);

    const WithFont font(ui, Font::mono);
    const std::vector<float> edges = column_edges(ui, view.table());
    const RowList::Content content{.count = view.row_count(),
                                   .selected = view.selected_row(),
                                   .version = view.listing(),
                                   .width = edges.back(),
                                   .header = [&] { header_cells(ui, view, edges); },
                                   .draw =
                                       [&](size_t row, ImVec2 corner) {
                                           row_cells(ui, view.table(), view.id_at(row), edges,
                                                     corner);
                                       }};
    if (const auto row = list.show(ui, content)) ui.emit(command("table-row", *row + 1));
}

}  // namespace triscope
