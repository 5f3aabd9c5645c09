#include "viewer/check/findings.h"

#include "base/error.h"
#include "check/check.h"
#include "pick/json.h"
#include "viewer/check/finding_marks.h"

namespace triscope {
namespace {

Param kind_param() {
    std::vector<std::string> names;
    for (const DefectInfo& info : defect_infos()) names.emplace_back(info.name);
    return Param::choice(std::move(names));
}

/// The same in every file. Only the notes, which start unmarked, repeat a colour.
Rgba kind_color(Defect kind, const Palette& palette) {
    const auto& series = palette.series;
    const auto& more = palette.reasons;
    const std::array<Rgba, defect_kinds> colors = {palette.error,
                                                   more[1],
                                                   series[6],
                                                   more[2],
                                                   more[3],
                                                   more[7],
                                                   series[1],
                                                   series[5],
                                                   more[9],
                                                   series[0],
                                                   palette.farther_hit,
                                                   series[2],
                                                   series[3],
                                                   more[5],
                                                   series[4],
                                                   more[7],
                                                   more[1],
                                                   palette.error,
                                                   more[2]};
    return colors[static_cast<size_t>(kind)];
}

bool only_cracks_open(const Report& report) {
    return report.summary.closing_weld && report[Defect::crack].count > 0;
}

}  // namespace

void Findings::add_commands(Commands& commands) {
    commands.add("check", {}, "Check the model again", [this](const Args&) {
        reset();
        start();
    });
    commands.add("weld", {Param::text("exact|index|distance")},
                 "Choose which vertices count as one, and check again", [this](const Args& args) {
                     const Weld weld = parse_weld(args.text(0));
                     if (weld != std::exchange(weld_, weld)) reset();
                     start();
                 });
    commands.add("list-kind", {kind_param()}, "List the findings of a kind",
                 [this](const Args& args) {
                     kind_ = args.choice<Defect>(0);
                     index_.reset();
                 });
    commands.add("show-kind", {kind_param(), Param::toggle()},
                 "Mark every finding of a kind on the mesh", [this](const Args& args) {
                     const auto kind = args.choice<Defect>(0);
                     chosen_[kind] = args.toggle(1, shown(kind));
                 });
    commands.add("finding", {kind_param(), Param::integer("n", 1).optional()},
                 "Fly to the Nth finding of a kind, or the first", [this](const Args& args) {
                     go_to(args.choice<Defect>(0), args.has(1) ? args.integer(1) - 1 : 0);
                 });
    commands.add("next-finding", {}, "Fly to the next finding",
                 [this](const Args&) { step(true); });
    commands.add("previous-finding", {}, "Fly to the finding before",
                 [this](const Args&) { step(false); });
    commands.bind("N", "next-finding");
    commands.bind("Shift+N", "previous-finding");
}

void Findings::start() {
    const Stage& model = viewer_.model();
    const auto check = [scene = model.scene, picker = model.picker](const Weld& weld,
                                                                    Progress& progress) {
        return check_scene(*scene, {weld, most_listed, true, picker ? &picker->world() : nullptr},
                           progress);
    };
    report_.want(viewer_, weld_, check, 0, "Checking");
}

void Findings::reset() {
    report_.reset();
    layers_.reset();
    kind_.reset();
    index_.reset();
}

void Findings::update() {
    if (!report()) return;
    Visibility visibility = viewer_.model().visibility;
    visibility.section.reset();
    Kinds kinds;
    for (size_t i = 0; i < defect_kinds; ++i) kinds[i] = shown(static_cast<Defect>(i));
    const auto make = [scene = viewer_.model().scene](const LayerKey& key, Progress& progress) {
        Layers layers;
        // The gravest come last, and so lie on top.
        for (size_t i = defect_kinds; i-- > 0;) {
            const auto kind = static_cast<Defect>(i);
            if (!key.kinds[i] || (*key.report)[kind].count == 0) continue;
            size_t room = most_drawn;
            Layer layer =
                kind_layer(*scene, kind, (*key.report)[kind].marks, key.visibility, room, progress);
            layers.cut_short[i] = room == 0;
            layer.color = faded(kind_color(kind, *key.palette), layer.triangles.empty() ? 1 : 0.65);
            layers.list.push_back(std::make_shared<const Layer>(std::move(layer)));
        }
        return layers;
    };
    layers_.want(viewer_, {report(), kinds, visibility, &viewer_.palette()}, make, infinity);
}

void Findings::decorate(Frame& frame) const {
    if (!layers_.value()) return;
    // Tinted faces would falsify the legend of a painted mesh.
    for (const auto& layer : layers_.value()->list)
        if (!frame.paint || layer->triangles.empty()) frame.layers.push_back(layer);
}

void Findings::draw(Overlay& overlay) const {
    const Finding* finding = marked();
    if (!finding || !kind_) return;
    if (const uint32_t instance = report()->first_instances[finding->mesh]; instance != no_id)
        mark_finding(overlay, *viewer_.model().scene, instance, *kind_, *finding, color(*kind_));
}

std::optional<Defect> Findings::kind() const {
    if (!report() || kind_) return report() ? kind_ : std::nullopt;
    if (only_cracks_open(*report())) return Defect::crack;
    for (const DefectInfo& info : defect_infos())
        if ((*report())[info.kind].count > 0) return info.kind;
    return std::nullopt;
}

bool Findings::shown(Defect kind) const {
    if (const auto choice = chosen_.find(kind); choice != chosen_.end()) return choice->second;
    // Faces overlap along a crack, and their tint would hide it.
    if (kind == Defect::self_intersection)
        return kind_ == kind || !report() || !only_cracks_open(*report());
    // Holes show the boundary edges already, and bad normals tend to cover everything.
    return info_of(kind).severity != Severity::note && kind != Defect::boundary_edge &&
           kind != Defect::bad_normal;
}

std::optional<size_t> Findings::index() const {
    // That of a bookmark comes before the report, and may be from another state of the file.
    return report() && kind_ && index_ < (*report())[*kind_].findings.size() ? index_
                                                                             : std::nullopt;
}

const Finding* Findings::marked() const {
    const std::optional<size_t> at = index();
    return marked_ && kind_ && at ? &(*report())[*kind_].findings[*at] : nullptr;
}

bool Findings::partly_drawn(Defect kind) const {
    return shown(kind) && layers_.value() && layers_.value()->cut_short[static_cast<size_t>(kind)];
}

Rgba Findings::color(Defect kind) const { return kind_color(kind, viewer_.palette()); }

const Report& Findings::required_report() const {
    if (!report()) fail("the check has not finished");
    return *report();
}

void Findings::step(bool forwards) {
    const Report& found = required_report();
    auto at = static_cast<size_t>(kind().value_or(Defect::bad_index));
    index_ = index();
    if (index_ && (forwards ? *index_ + 1 < found.kinds[at].findings.size() : *index_ > 0))
        return go_to(static_cast<Defect>(at), forwards ? *index_ + 1 : *index_ - 1);
    for (size_t tries = 0; tries <= defect_kinds; ++tries) {
        if (tries > 0 || index_) at = (at + (forwards ? 1 : defect_kinds - 1)) % defect_kinds;
        if (const size_t count = found.kinds[at].findings.size())
            return go_to(static_cast<Defect>(at), forwards ? 0 : count - 1);
    }
    viewer_.notify("The check found no defects");
}

void Findings::go_to(Defect kind, size_t index) {
    const std::vector<Finding>& listed = required_report()[kind].findings;
    if (index >= listed.size())
        fail("{} has {} listed", info_of(kind).name, counted(listed.size(), "finding"));
    viewer_.set_mode("check");
    const Finding& finding = listed[index];
    const Scene& scene = *viewer_.model().scene;
    const uint32_t instance = report()->first_instances[finding.mesh];
    viewer_.model().pick.reset();
    viewer_.select(instance == no_id ? std::nullopt
                                     : finding_selection(scene, instance, kind, finding));
    kind_ = kind;
    index_ = index;
    marked_ = true;
    if (instance == no_id)
        return viewer_.notify(fmt::format("Mesh {} is not placed in the scene", finding.mesh));
    const Vantage vantage = finding_vantage(scene, instance, kind, finding);
    viewer_.fly_to(vantage.box, vantage.facing);
}

void Findings::save(Json& json) const {
    json["weld"] = weld_text(weld_);
    for (const auto& [kind, is_shown] : chosen_) json["show-kind"][info_of(kind).name] = is_shown;
    if (kind_) json["list-kind"] = info_of(*kind_).name;
    if (index_) json["finding"] = {{"n", *index_ + 1}, {"marked", marked_}};
}

void Findings::restore(const Json& json) {
    for (const char* name : {"weld", "list-kind"})
        if (json.contains(name))
            viewer_.run_or_report(command(name, json[name].get<std::string>()));
    chosen_.clear();
    const Json choices = json.value("show-kind", Json::object());
    for (const auto& choice : choices.items())
        viewer_.run_or_report(command("show-kind", choice.key(), choice.value().get<bool>()));
    if (!kind_ || !json.contains("finding")) return;
    const Json& n = json["finding"].at("n");
    if (!n.is_number_unsigned() || n == 0) fail("{} is not the number of a finding", n.dump());
    index_ = n.get<size_t>() - 1;
    marked_ = json["finding"].value("marked", true);
}

}  // namespace triscope
