#include "base/error.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

void hide_node(Stage& stage, const Args& args) {
    const Scene& scene = *stage.scene;
    const auto root = static_cast<size_t>(args.integer(0));
    if (root >= scene.nodes.size()) fail("there is no node {}", root);
    // Nodes are stored depth first, so a node's descendants follow it.
    size_t end = root + 1;
    while (end < scene.nodes.size() && scene.nodes[end].parent != no_id &&
           scene.nodes[end].parent >= root)
        ++end;

    std::vector<bool>& hidden = stage.visibility.hidden;
    hidden.resize(scene.instances.size());
    std::optional<bool> hide;
    for (size_t i = 0; i < hidden.size(); ++i) {
        if (scene.instances[i].node < root || scene.instances[i].node >= end) continue;
        if (!hide) hide = !args.toggle(1, !hidden[i]);
        hidden[i] = *hide;
    }
    if (std::find(hidden.begin(), hidden.end(), true) == hidden.end()) hidden.clear();
}

void set_section(Stage& stage, const Args& args) {
    if (args.text(0) == "off") return stage.visibility.section.reset();
    const int axis = args.text(0).back() - 'x';
    const Box& bounds = stage.scene->bounds;
    const double middle = bounds.empty() ? 0 : bounds.center()[axis];
    dvec4 plane(0, 0, 0, -(args.has(1) ? args.number(1) : middle));
    plane[axis] = 1;
    stage.visibility.section = args.text(0).front() == '-' ? -plane : plane;
}

/// Casts the last ray again at what is shown now. A selected hit that has gone is let go.
void recast_pick(Viewer& viewer) {
    Stage& stage = viewer.stage();
    if (!stage.pick || !stage.picker) return;
    const bool was_selected = selected_hit(stage).has_value();
    stage.pick->hits = stage.picker->pick_all(stage.pick->ray, stage.visibility).hits;
    if (was_selected && !selected_hit(stage)) viewer.select({});
}

}  // namespace

void add_display_commands(Commands& commands, Viewer& viewer) {
    commands.begin_group("Display");
    Display& display = viewer.display;
    commands.add("shading", {Param::choice(shading_choices())}, "How surfaces are coloured",
                 [&](const Args& args) { display.shading = args.choice<Shading>(0); });
    commands.add_toggle("edges", display.edges, "Draw the edges of faces");
    commands.add_toggle("grid", display.grid, "Draw the grid and the axes");
    commands.add_toggle("textures", display.textures, "Draw textures");
    commands.add_toggle("tint-back", display.tint_back_faces, "Tint faces seen from behind");
    commands.add_toggle("cull", display.cull_back, "Neither draw nor pick faces seen from behind");
    commands.add("section",
                 {Param::choice({"off", "x", "y", "z", "-x", "-y", "-z"}),
                  Param::number("position").optional()},
                 "Cut away what lies beyond a position along an axis", [&](const Args& args) {
                     set_section(viewer.stage(), args);
                     recast_pick(viewer);
                 });
    commands.add("show", {Param::integer("node"), Param::toggle()},
                 "Show or hide a node and all below it; nodes count from 0, depth first",
                 [&](const Args& args) {
                     hide_node(viewer.stage(), args);
                     recast_pick(viewer);
                 });
    commands.add("show-all", {}, "Show everything that is hidden, cut away or isolated",
                 [&](const Args&) {
                     viewer.stage().visibility = {};
                     recast_pick(viewer);
                 });

    commands.bind("E", "edges");
    commands.bind("G", "grid");
}

}  // namespace triscope
