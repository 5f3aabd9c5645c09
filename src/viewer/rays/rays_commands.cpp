// The commands of Rays mode, and its part of a bookmark.

#include <fmt/format.h>

#include "base/error.h"
#include "explain/case_export.h"
#include "explain/ray_text.h"
#include "pick/json.h"
#include "pick/pick_text.h"
#include "viewer/rays/rays_mode.h"

namespace triscope {
namespace {

/// "all", each verdict and each outcome, with the outcomes it stands for.
std::vector<std::pair<std::string, OutcomeSet>> legend_groups() {
    std::vector<std::pair<std::string, OutcomeSet>> groups = {{"all", ~OutcomeSet()}};
    for (size_t i = 0; i < verdict_names.size(); ++i)
        groups.emplace_back(verdict_names[i], outcome_set(static_cast<Verdict>(i)));
    for (size_t i = 0; i < outcome_count; ++i)
        groups.emplace_back(name(static_cast<Outcome>(i)), OutcomeSet().set(i));
    return groups;
}

void add_filter_commands(Commands& commands, OutcomeSet& faded_out) {
    const auto groups = legend_groups();
    Param names = Param::choice({});
    for (const auto& group : groups) names.choices.push_back(group.first);
    commands.add("ray-show", {names, Param::toggle()}, "Colour or fade a verdict or a reason",
                 [&faded_out, groups](const Args& args) {
                     const OutcomeSet& group = groups[args.choice(0)].second;
                     const bool shown = args.toggle(1, (faded_out & group).none());
                     faded_out = shown ? faded_out & ~group : faded_out | group;
                 });
    commands.add("ray-only", {names}, "Colour only one verdict or reason, or all again",
                 [&faded_out, groups](const Args& args) {
                     const OutcomeSet others = ~groups[args.choice(0)].second;
                     faded_out = faded_out == others ? OutcomeSet() : others;
                 });
}

}  // namespace

void RaysMode::add_ray_commands(Commands& commands) {
    commands.add("ray", {Param::text("text")},
                 "Freeze a ray given as six numbers, or as another program printed it",
                 [this](const Args& args) { hold(parse_ray(args.text(0))); });
    commands.add("ray-paste", {Param::text("text").optional()},
                 "Freeze a ray given as text, and look at it from the side",
                 [this](const Args& args) {
                     if (!args.has(0) || args.text(0).empty())
                         fail("there is no text to paste: copy a ray first");
                     hold(parse_ray(args.text(0)));
                     choose({});
                     if (viewer_.model().picker) look("side");
                 });
    commands.add(
        "ray-origin", {Param::vector("x,y,z")}, "Move the ray's origin, O",
        [this](const Args& args) { edit_ray([&](Ray& ray) { ray.origin = args.vector(0); }); });
    commands.add(
        "ray-direction", {Param::vector("x,y,z")},
        "Set the ray's direction, D. It is not normalised: t is in lengths of it",
        [this](const Args& args) { edit_ray([&](Ray& ray) { ray.direction = args.vector(0); }); });
    const Param limit = Param::number("t", -infinity, infinity);
    commands.add(
        "ray-tmin", {limit}, "Set the least t that counts as a hit",
        [this](const Args& args) { edit_ray([&](Ray& ray) { ray.tmin = args.number(0); }); });
    commands.add(
        "ray-tmax", {limit}, "Set the greatest t that counts as a hit; inf for no end",
        [this](const Args& args) { edit_ray([&](Ray& ray) { ray.tmax = args.number(0); }); });
    commands.add("ray-cull", {Param::toggle()},
                 "Let the ray pass through triangles it meets from behind",
                 [this](const Args& args) {
                     edit_ray([&](Ray& ray) { ray.cull_back = args.toggle(0, ray.cull_back); });
                 });
    commands.add("ray-handle", {Param::number("t", std::numeric_limits<double>::min())},
                 "Put the handle that aims the ray at this t", [this](const Args& args) {
                     if (!state_.held) fail("there is no ray yet");
                     state_.held->reach = args.number(0);
                 });
    commands.add("ray-click", {Param::choice({"casts", "chooses"})},
                 "Make a click cast a new ray, or choose a triangle to explain",
                 [this](const Args& args) { state_.aiming = args.choice(0) == 0 || !state_.held; });
    commands.add("ray-triangle",
                 {Param::integer("id").optional(), Param::integer("instance").optional()},
                 "Explain this triangle, or else whichever the ray hits or comes closest to",
                 [this](const Args& args) {
                     if (!args.has(0)) return choose({});
                     choose(TriangleId{static_cast<uint32_t>(args.has(1) ? args.integer(1) : 0),
                                       static_cast<uint32_t>(args.integer(0))});
                 });
    commands.add("ray-look", {Param::choice({"side", "along", "triangle", "box"})},
                 "Look at the ray from the side or along it, at the triangle, or at the step's box",
                 [this](const Args& args) { look(args.text(0)); });
}

void RaysMode::add_view_commands(Commands& commands) {
    commands.add("ray-view", {Param::choice_of(rays_view_names)}, "Choose what the viewport shows",
                 [this](const Args& args) {
                     state_.view = args.choice<RaysView>(0);
                     if (state_.view != RaysView::triangle || &viewer_.mode() != this) return;
                     refresh();
                     if (const auto shown = test()) bring_near(*shown);
                 });
    commands.add("ray-scope", {Param::choice({"all", "reached"})},
                 "Colour all triangles, or only those that the BVH reached",
                 [this](const Args& args) { state_.reached_only = args.choice(0) == 1; });
    add_filter_commands(commands, state_.faded_out);
    commands.add_toggle("ray-legend", state_.legend,
                        "Draw the legend in the viewport too, for pictures");
    commands.add("ray-step", {Param::integer("n", 1, 9).optional()},
                 "Show a step of the test, or else the one that decides", [this](const Args& args) {
                     if (!args.has(0)) return state_.step.reset();
                     show_step(args.integer(0) - 1);
                 });
    commands.add("ray-traversal", {Param::integer("n", 1).optional()},
                 "Show a step of the traversal, or else its end", [this](const Args& args) {
                     state_.traversal_step =
                         args.has(0) ? std::optional<size_t>(args.integer(0) - 1) : std::nullopt;
                     state_.view = RaysView::traversal;
                 });
    commands.add("ray-depth", {Param::integer("depth", 0, 200)},
                 "Show the BVH's boxes at this depth; the root is at 0", [this](const Args& args) {
                     state_.depth = args.integer(0);
                     state_.view = RaysView::tree;
                 });
    commands.add("ray-next", {}, "Go to the next step, or depth",
                 [this](const Args&) { advance(1); });
    commands.add("ray-previous", {}, "Go to the step, or depth, before",
                 [this](const Args&) { advance(-1); });
}

void RaysMode::add_kernel_commands(Commands& commands) {
    commands.add("ray-kernel", {Param::choice_of(kernel_names)},
                 "Colour and explain with this kernel", [this](const Args& args) {
                     state_.kernel_kind = args.choice<KernelKind>(0);
                     leak_job_ = {};
                     leak_result_.clear();
                 });
    commands.add("ray-epsilon", {Param::choice({"float", "double"}), Param::number("epsilon", 0)},
                 "Make a textbook kernel reject |det| below this", [this](const Args& args) {
                     state_.epsilons[static_cast<size_t>(kernel_named(args.text(0)))] =
                         args.number(1);
                 });
    commands.add("ray-leak", {},
                 "Search edges and vertices for a ray that the chosen kernel, or else the float "
                 "one, loses and the exact one does not",
                 [this](const Args&) { seek_leak(); });
    commands.add("ray-copy", {Param::choice({"command", "json", "cpp", "text"})},
                 "Copy this ray, triangle and kernel, exact to the last bit",
                 [this](const Args& args) {
                     const TriangleReport& report = current_report();
                     const TestCase& test = report.derivation.test;
                     const std::string& form = args.text(0);
                     if (form == "command") viewer_.copy(case_command(test), "the command");
                     if (form == "json") viewer_.copy(report_json(report), "the case as JSON");
                     if (form == "cpp") viewer_.copy(case_cpp_test(test), "the case as a C++ test");
                     if (form == "text") viewer_.copy(report_text(report), "the derivation");
                 });
}

void RaysMode::add_commands(Commands& commands) {
    add_ray_commands(commands);
    add_view_commands(commands);
    add_kernel_commands(commands);
    commands.add("ray-from-pick", {},
                 "Freeze the last click's ray, and explain the selected triangle",
                 [this](const Args&) {
                     const std::optional<PickResult>& pick = viewer_.model().pick;
                     if (!pick) fail("nothing has been picked: click in the viewport first");
                     hold(pick->ray);
                     state_.view = RaysView::mesh;
                     viewer_.set_mode(name());
                     selection_changed();
                 });
    commands.bind("N", "ray-click casts", "Cast a new ray with the next click");
    commands.bind("V", "ray-look side", "Look at the ray from the side");
    commands.bind("F", "ray-look triangle", "Fly to the triangle being explained");
    commands.bind("Right", "ray-next");
    commands.bind("Left", "ray-previous");
    commands.bind("L", "ray-leak", "Find a leak");
    commands.bind("Ctrl+V", "ray-paste", "Paste a ray");
    commands.bind("Ctrl+C", "ray-copy command", "Copy the case as a command");
}

void RaysMode::save(Json& json) const {
    if (state_.held) {
        json["ray"] = ray_arguments(state_.held->ray);
        json["handle"] = state_.held->reach;
    }
    if (state_.chosen) json["triangle"] = {state_.chosen->triangle, state_.chosen->instance};
    if (state_.step) json["step"] = *state_.step + 1;
    if (state_.traversal_step) json["traversal"] = *state_.traversal_step + 1;
    json["depth"] = state_.depth;
    json["view"] = rays_view_names[static_cast<size_t>(state_.view)];
    json["click"] = state_.aiming ? "casts" : "chooses";
    json["scope"] = state_.reached_only ? "reached" : "all";
    json["legend"] = argument(state_.legend);
    json["kernel"] = triscope::name(state_.kernel_kind);
    json["epsilons"] = {{"float", state_.epsilons[1]}, {"double", state_.epsilons[2]}};
    json["faded"] = Json::array();
    for (size_t i = 0; i < outcome_count; ++i)
        if (state_.faded_out[i]) json["faded"].push_back(triscope::name(static_cast<Outcome>(i)));
}

/// Each value goes through the command of its name, which checks it.
void RaysMode::restore(const Json& json) {
    const auto word = [](const Json& value) {
        return value.is_string() ? argument(value.get<std::string>())
                                 : argument(value.get<double>());
    };
    state_ = {};
    if (json.contains("ray")) viewer_.run("ray " + word(json["ray"]));
    for (const char* key :
         {"handle", "traversal", "depth", "view", "click", "scope", "legend", "kernel"})
        if (json.contains(key)) viewer_.run(fmt::format("ray-{} {}", key, word(json[key])));
    const Json epsilons = json.value("epsilons", Json::object());
    for (const auto& item : epsilons.items())
        viewer_.run(command("ray-epsilon", item.key(), item.value().get<double>()));
    for (const Json& outcome : json.value("faded", Json::array()))
        viewer_.run(fmt::format("ray-show {} off", word(outcome)));
    if (json.contains("step"))
        state_.step =
            viewer_.commands().parse("ray-step " + word(json["step"])).second.integer(0) - 1;
    if (!json.contains("triangle")) return;
    const Json& id = json["triangle"];
    viewer_.run_or_report(fmt::format("ray-triangle {} {}", word(id.at(0)), word(id.at(1))));
}

}  // namespace triscope
