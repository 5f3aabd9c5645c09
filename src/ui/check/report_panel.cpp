#include <fmt/core.h>

#include "check/check.h"
#include "check/report_text.h"
#include "ui/check/check_panels.h"
#include "ui/widgets.h"
#include "viewer/check/check_mode.h"
#include "viewer/loader.h"

namespace triscope {
namespace {

bool is_loaded(const Viewer& viewer) {
    return viewer.model().picker && !viewer.loader().awaiting_full_picture();
}

Rgba severity_color(const Ui& ui, Severity severity) {
    return severity == Severity::error     ? ui.palette.error
           : severity == Severity::warning ? ui.palette.warning
                                           : ui.palette.muted;
}

void figure_row(Ui& ui, const char* name, const std::optional<double>& value,
                const std::string& remark, const char* tip) {
    row(ui, name, value ? fmt::format("{:.9g}", *value) : "none",
        value ? fmt::format("{}\n{}", tip, *value) : tip);
    if (!remark.empty())
        note(ui, static_cast<char>(std::toupper(remark[0])) + remark.substr(1) + ".");
}

void summary_section(Ui& ui, const Report& report) {
    const Summary& summary = report.summary;
    if (!section(ui, "Surface", "The whole scene, as placed in the world")) return;
    row(ui, "Watertight", summary.closed ? "yes" : "no",
        "Whether it is closed: no edge has only one face");
    row(ui, "Parts", with_commas(summary.components), "Components: sets of faces joined by edges");
    figure_row(ui, "Area", summary.area, "", "Of every face");
    figure_row(ui, "Volume", summary.volume, summary.volume_note,
               "What the surface encloses, less its cavities");
    figure_row(ui, "Genus", summary.genus, summary.genus_note,
               "How many handles or tunnels it has");
    text_field(ui, "Weld", weld_text(report.weld), "exact", "weld",
               "Which vertices count as one: \"exact\" for the same position, \"index\" for the "
               "same id, or a distance");
}

void kind_row(Ui& ui, const Findings& findings, const DefectInfo& info, uint64_t count) {
    checkbox(ui, "", findings.shown(info.kind), command("show-kind", info.name),
             "Mark all of these on the mesh");
    ImGui::SameLine();
    const dvec2 corner = from_im(ImGui::GetCursorScreenPos());
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                height = ImGui::GetFontSize();
    if (ImGui::InvisibleButton(info.name, {width, height})) {
        ui.emit("check-list findings");
        ui.emit(command("finding", info.name));
    }
    tooltip(ui, fmt::format("{}: {}\n{} {}", name_of(info.severity), info.name, info.meaning,
                            info.cause));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool chosen = findings.kind() == info.kind;
    const dvec2 pad(ui.px(4), ui.px(2));
    if (chosen || ImGui::IsItemHovered())
        list.AddRectFilled(im_vec(corner - pad), im_vec(corner + dvec2(width, height) + pad),
                           im_color(faded(ui.palette.accent, chosen ? 0.22 : 0.1)), ui.px(4));
    list.AddCircleFilled(im_vec(corner + dvec2(ui.px(5), height / 2)), ui.px(4.5),
                         im_color(findings.color(info.kind)));
    const std::string number = with_commas(count);
    const float left = width - ImGui::CalcTextSize(number.c_str()).x;
    list.AddText(im_vec(corner + dvec2(std::round(ui.px(16)), 0)), im_color(ui.palette.text),
                 fitted(info.title, left - ui.px(20)).c_str());
    list.AddText(im_vec(corner + dvec2(std::round(left), 0)), im_color(ui.palette.text),
                 number.c_str());
}

void kind_list(Ui& ui, const Findings& findings, const Report& report) {
    std::optional<Severity> severity;
    for (const DefectInfo& info : defect_infos()) {
        if (report[info.kind].count == 0) continue;
        if (std::exchange(severity, info.severity) != info.severity)
            text(ui, counted(report.count(info.severity), name_of(info.severity)),
                 {Font::bold, severity_color(ui, info.severity)});
        kind_row(ui, findings, info, report[info.kind].count);
    }
}

/// Offers the weld that closes the cracks, and says when the report is not of the file as it is.
void weld_advice(Ui& ui, const Report& report) {
    if (report.weld.distance > 0) {
        gap(ui, 2);
        callout(ui,
                fmt::format("As if welded at {}. The file itself is not.", report.weld.distance),
                ui.palette.accent);
        button(ui, "Check it unwelded", "weld exact", {"Check the file as it is"});
    }
    if (const auto distance = report.summary.closing_weld) {
        const std::string weld = weld_text({.distance = *distance});
        gap(ui, 2);
        callout(ui, "Only hairline cracks keep it open.", ui.palette.warning);
        button(
            ui, "Weld at " + weld, command("weld", weld),
            {"Check again as if welded at the distance that closes it. The file is not changed."});
    }
}

/// Stands in for what needs the report. Returns whether it had to.
bool awaiting_report(Ui& ui, const Findings& findings) {
    if (findings.report()) return false;
    if (const Progress* progress = findings.progress())
        note(ui, fmt::format("Checking… {}", progress->stage()));
    else
        note(ui, is_loaded(ui.viewer) ? "The check was stopped."
                                      : "The check starts once the model is loaded.");
    return true;
}

}  // namespace

void report_panel(Ui& ui, const CheckMode& mode) {
    const Findings& findings = mode.findings;
    if (!findings.report()) {
        text(ui, "Check", {Font::title});
        awaiting_report(ui, findings);
        if (findings.progress())
            button(ui, "Cancel", "cancel");
        else if (is_loaded(ui.viewer))
            button(ui, "Check again", "check");
        return;
    }
    const Report& report = *findings.report();
    if (report.count(Severity::error) + report.count(Severity::warning) == 0)
        text(ui, report.count(Severity::note) > 0 ? "No errors or warnings" : "No defects",
             {Font::title, ui.palette.good});
    kind_list(ui, findings, report);
    weld_advice(ui, report);
    summary_section(ui, report);
    button(ui, "Copy report", "copy-report");
}

void findings_panel(Ui& ui, const CheckMode& mode, RowList& list) {
    const Findings& findings = mode.findings;
    const auto kind = findings.kind();
    if (awaiting_report(ui, findings)) return;
    if (!kind)
        return note(ui, fmt::format("None of the {} kinds of defect was found.", defect_kinds));

    const DefectInfo& info = info_of(*kind);
    const KindReport& found = (*findings.report())[*kind];
    same_line_if_fits(ui, "Previous");
    button(ui, "Previous", "previous-finding");
    same_line_if_fits(ui, "Next");
    button(ui, "Next", "next-finding", {.primary = true});
    const std::string place = findings.index() ? with_commas(*findings.index() + 1) + " of " : "";
    const std::string title = fmt::format("{} · {}{}", info.title, place, with_commas(found.count));
    same_line_if_fits(ui, title);
    ImGui::AlignTextToFramePadding();
    text(ui, title, {Font::bold});
    const bool capped = found.count > found.findings.size();
    note(ui,
         fmt::format(
             "{} {}{}{}", info.meaning, info.cause,
             capped ? fmt::format(" The first {} are listed.", with_commas(found.findings.size()))
                    : "",
             findings.partly_drawn(*kind)
                 ? fmt::format(" The first {} marks are drawn.", with_commas(Findings::most_drawn))
                 : ""));

    const WithFont font(ui, Font::mono);
    const float width = ImGui::GetContentRegionAvail().x - ui.px(24);
    const size_t digits = std::to_string(found.findings.size()).size();
    const auto draw = [&](size_t row, ImVec2 corner) {
        const std::string where =
            finding_text(*ui.viewer.model().scene, *kind, found.findings[row]);
        const std::string number = fmt::format("{:>{}}  ", row + 1, digits);
        const float indent = ImGui::CalcTextSize(number.c_str()).x;
        ImDrawList& drawn = *ImGui::GetWindowDrawList();
        drawn.AddText({corner.x + ui.px(6), corner.y}, im_color(ui.palette.muted), number.c_str());
        drawn.AddText({corner.x + ui.px(6) + indent, corner.y}, im_color(ui.palette.text),
                      fitted(ui.shown(where), width - indent).c_str());
        tooltip(ui, where + "\nClick to fly there");
    };
    if (const auto row = list.show(
            ui, {.count = found.findings.size(), .selected = findings.index(), .draw = draw}))
        ui.emit(command("finding", info.name, *row + 1));
}

}  // namespace triscope
