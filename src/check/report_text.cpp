#include "check/report_text.h"

#include <fmt/core.h>

#include "base/text.h"
#include "check/check.h"
#include "pick/json.h"

namespace triscope {
namespace {

/// The lines of a text file that hold the vertices, for a kind of vertex, or else the faces.
std::vector<uint32_t> finding_lines(const Scene& scene, Defect kind, const Finding& finding) {
    const Mesh& mesh = scene.meshes[finding.mesh];
    const bool of_vertices = info_of(kind).marks == ElementType::vertex;
    const Buffer<uint32_t>& known = of_vertices ? mesh.vertex_lines : mesh.face_lines;
    std::vector<uint32_t> lines;
    for (const uint32_t id : of_vertices ? finding.vertices : finding.faces)
        if (id < known.size()) lines.push_back(known[id]);
    return lines;
}

std::string id_list(std::span<const uint32_t> ids, const char* one, const char* many) {
    if (ids.empty()) return {};
    constexpr size_t shown = 4;
    std::string text = ids.size() == 1 ? one : many;
    for (size_t i = 0; i < std::min(ids.size(), shown); ++i)
        text +=
            fmt::format("{} {}", i > 0 ? "," : "", ids[i] == no_id ? "?" : std::to_string(ids[i]));
    return ids.size() > shown ? text + ", …" : text;
}

std::string joined(std::initializer_list<std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts)
        if (!part.empty()) text.append(text.empty() ? "" : separator).append(part);
    return text;
}

std::optional<dvec3> world_point(const Scene& scene, const Report& report, const Finding& finding) {
    if (!finding.point) return std::nullopt;
    return transform_point(shown_placement(scene, report, finding.mesh), *finding.point);
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Number>
std::string figure_text(const std::optional<Number>& figure, const std::string& note) {
    if (!figure) return "none: " + note;
    return fmt::format("{}", *figure) + (note.empty() ? "" : " (" + note + ")");
}

}  // namespace

dmat4 shown_placement(const Scene& scene, const Report& report, uint32_t mesh) {
    const uint32_t instance = report.first_instances[mesh];
    return instance == no_id ? dmat4(1) : scene.instances[instance].to_world;
}

std::string finding_text(const Scene& scene, Defect kind, const Finding& finding) {
    const std::string faces = id_list(finding.faces, "face", "faces");
    const std::string vertices = id_list(finding.vertices, "vertex", "vertices");
    const std::string mesh = scene.meshes.size() > 1 ? fmt::format("mesh {}", finding.mesh) : "";
    const std::string lines = id_list(finding_lines(scene, kind, finding), "line", "lines");
    if (info_of(kind).marks == ElementType::vertex)
        return joined({mesh, vertices, lines, finding.detail, faces}, " · ");
    if (kind == Defect::hole || kind == Defect::inside_out)
        return joined({mesh, finding.detail, faces, lines}, " · ");
    return joined({mesh, faces, lines, finding.detail, vertices}, " · ");
}

std::string verdict_text(const Report& report) {
    const auto amount = [&](Severity severity) {
        const uint64_t count = report.count(severity);
        return count > 0 ? counted(count, name_of(severity)) : "";
    };
    const std::string text =
        joined({amount(Severity::error), amount(Severity::warning), amount(Severity::note)}, ", ");
    return text.empty() ? "no defects" : text;
}

std::string report_json(const Scene& scene, const Report& report) {
    Json counts = Json::object(), unlisted = Json::object(), findings = Json::array();
    for (const DefectInfo& info : defect_infos()) {
        const KindReport& found = report[info.kind];
        counts[info.name] = found.count;
        if (found.count > found.findings.size())
            unlisted[info.name] = found.count - found.findings.size();
        for (const Finding& finding : found.findings)
            findings.push_back({{"kind", info.name},
                                {"severity", name_of(info.severity)},
                                {"mesh", finding.mesh},
                                {"faces", finding.faces},
                                {"vertices", finding.vertices},
                                {"point", or_null(world_point(scene, report, finding))},
                                {"lines", finding_lines(scene, info.kind, finding)},
                                {"detail", text_or_null(finding.detail)}});
    }
    const Summary& summary = report.summary;
    return json_line({{"file", scene.path.string()},
                      {"ids", scene.file_ids ? "file" : "importer"},
                      {"weld", weld_text(report.weld)},
                      {"counts", std::move(counts)},
                      {"summary",
                       {{"closed", summary.closed},
                        {"components", summary.components},
                        {"area", summary.area},
                        {"volume", or_null(summary.volume)},
                        {"genus", or_null(summary.genus)},
                        {"volume_note", text_or_null(summary.volume_note)},
                        {"genus_note", text_or_null(summary.genus_note)},
                        {"closing_weld", or_null(summary.closing_weld)}}},
                      {"unlisted", std::move(unlisted)},
                      {"findings", std::move(findings)}});
}

std::string report_text(const Scene& scene, const Report& report, size_t most_listed) {
    const Summary& summary = report.summary;
    std::string text =
        fmt::format("{}: {}\n", printable(scene.path.string()), verdict_text(report));
    text += fmt::format("  surface  {}, {}\n", summary.closed ? "closed" : "not closed",
                        counted(summary.components, "component"));
    if (summary.closing_weld)
        text += fmt::format("           only hairline cracks keep it open: --weld {} closes it\n",
                            weld_text({.distance = *summary.closing_weld}));
    text += fmt::format("  area     {}\n  volume   {}\n  genus    {}", summary.area,
                        figure_text(summary.volume, summary.volume_note),
                        figure_text(summary.genus, summary.genus_note));
    if (report.weld != Weld{}) text += "\n  weld     " + weld_text(report.weld);
    if (!scene.file_ids) text += "\n  ids      the importer's, not the file's";

    for (const DefectInfo& info : defect_infos()) {
        const KindReport& found = report[info.kind];
        if (found.count == 0) continue;
        text += fmt::format("\n\n{}: {} {}\n  {}\n  {}", name_of(info.severity),
                            with_commas(found.count), info.name, info.meaning, info.cause);
        const size_t listed = std::min(found.findings.size(), most_listed);
        for (const Finding& finding : std::span(found.findings).first(listed)) {
            text += "\n    " + finding_text(scene, info.kind, finding);
            if (const auto p = world_point(scene, report, finding))
                text += fmt::format(" · at {:.9g}, {:.9g}, {:.9g}", p->x, p->y, p->z);
        }
        if (found.count > listed)
            text += fmt::format("\n    and {} more; --max-findings lists them",
                                with_commas(found.count - listed));
    }
    return text;
}

}  // namespace triscope
