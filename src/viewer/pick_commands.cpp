#include "base/error.h"
#include "pick/pick_text.h"
#include "viewer/loader.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

Param pixel_param() { return Param::numbers("x,y", 2); }

/// The last pick, with only the selected hit if one of its hits is selected.
PickResult selected_pick(const Stage& stage) {
    if (!stage.pick) fail("nothing has been picked: click the mesh first");
    PickResult result{stage.pick->ray, {}, stage.pick->pixel};
    if (stage.selection && stage.selection->hit)
        result.hits = {*stage.selection->hit};
    else if (!stage.pick->hits.empty())
        result.hits = {stage.pick->hits.front()};
    return result;
}

std::string repeating_command(const Viewer& viewer, const PickResult& result) {
    const Stage& stage = viewer.stage();
    const std::string ray = ray_arguments(result.ray);
    if (stage.scene->path.empty()) {
        if (result.hits.empty()) fail("this model has no file for a command to name");
        const Triangle& t = result.hits[0].world_positions;
        return fmt::format("triscope explain --corners={},{},{} {}", argument(t[0]), argument(t[1]),
                           argument(t[2]), ray);
    }
    std::string line =
        fmt::format("triscope pick {} {}", shell_word(stage.scene->path.string()), ray);
    // The command line hides nothing, so there the selected hit may not be the nearest.
    const auto nearest = stage.picker->nearest(result.ray);
    if (nearest && !result.hits.empty() &&
        (nearest->instance != result.hits[0].instance ||
         nearest->triangle != result.hits[0].triangle))
        line += " --all";
    const LoadOptions& options = viewer.loader().options();
    if (options.force_assimp) line += " --importer assimp";
    for (const auto& folder : options.search_paths)
        line += " --search-path " + shell_word(std::filesystem::absolute(folder).string());
    return line;
}

void copy_pick(Viewer& viewer, const Args& args) {
    const PickResult result = selected_pick(viewer.stage());
    const std::string form = args.has(0) ? args.text(0) : "text";
    if (form == "text") viewer.copy(pick_text(result), "the pick at full precision");
    if (form == "json") viewer.copy(pick_json(result), "the pick as JSON");
    if (form == "command") viewer.copy(repeating_command(viewer, result), "the command");
}

uint32_t instance_argument(const Stage& stage, const Args& args, size_t i) {
    if (args.has(i)) return args.integer(i);
    return stage.selection ? stage.selection->instance : 0;
}

void add_drag_commands(Commands& commands, Viewer& viewer) {
    /// The handle being dragged, and how far from the eye it started.
    struct Grip {
        std::string handle;
        double depth = 0;
    };
    const auto grip = std::make_shared<Grip>();
    commands.add("drag", {Param::text("handle"), pixel_param()}, "Drag a handle to a pixel",
                 [&viewer, grip](const Args& args) {
                     const Overlay overlay = viewer.overlay();
                     const Camera& camera = viewer.stage().camera;
                     const auto& handles = overlay.handles();
                     const auto found =
                         std::find_if(handles.begin(), handles.end(),
                                      [&](const auto& h) { return h.name == args.text(0); });
                     if (found == handles.end()) fail("there is no handle \"{}\"", args.text(0));
                     const bool first = grip->handle != found->name;
                     if (first) *grip = {found->name, camera.depth_of(found->at)};
                     const Drag drag{found->name, viewer.ray_at(args.pair(1)),
                                     unproject(camera, args.pair(1), grip->depth), first};
                     if (!is_finite(drag.point) || ray_fault(drag.ray)) fail("that is too far");
                     viewer.mode().dragged(drag);
                 });
    commands.add("drop", {}, "Let go of the handle", [grip](const Args&) { *grip = {}; });
}

void add_selection_commands(Commands& commands, Viewer& viewer) {
    const Param instance = Param::integer("instance").optional();
    commands.add("select",
                 {Param::choice({"face", "triangle", "vertex"}), Param::integer("id"), instance},
                 "Select by id, leaving the camera where it is", [&](const Args& args) {
                     const std::array make = {face_selection, triangle_selection, vertex_selection};
                     const Stage& stage = viewer.stage();
                     viewer.select(make[args.choice(0)](
                         *stage.scene, instance_argument(stage, args, 2), args.integer(1)));
                 });
    commands.add("select-edge", {Param::integer("vertex"), Param::integer("vertex"), instance},
                 "Select the edge between two vertices", [&](const Args& args) {
                     const Stage& stage = viewer.stage();
                     viewer.select(edge_selection(*stage.scene, instance_argument(stage, args, 2),
                                                  args.integer(0), args.integer(1)));
                 });
    commands.add(
        "select-hit", {Param::integer("n", 1).optional()},
        "Select the Nth hit along the last ray, or else the next one", [&](const Args& args) {
            const Stage& stage = viewer.stage();
            if (!stage.pick || stage.pick->hits.empty()) fail("no ray has hit anything");
            const auto& hits = stage.pick->hits;
            const size_t i = args.has(0) ? args.integer(0) - 1
                                         : (selected_hit(stage).value_or(-1) + 1) % hits.size();
            if (i >= hits.size()) fail("the ray has only {}", counted(hits.size(), "hit"));
            viewer.select(hit_selection(hits[i]));
        });
    commands.add("deselect", {}, "Select nothing", [&](const Args&) {
        viewer.stage().pick.reset();
        viewer.select({});
    });
}

void add_pin_commands(Commands& commands, Viewer& viewer) {
    commands.add("pin", {}, "Keep the picked point marked", [&](const Args&) {
        Stage& stage = viewer.stage();
        if (!stage.selection || !stage.selection->hit) fail("click the mesh first, then pin");
        const HitRecord& hit = *stage.selection->hit;
        if (stage.pins.empty() || stage.pins.back().point != hit.point) stage.pins.push_back(hit);
    });
    commands.add("unpin", {Param::integer("n", 1)}, "Remove a pin", [&](const Args& args) {
        auto& pins = viewer.stage().pins;
        if (args.integer(0) > std::ssize(pins)) fail("there is no pin {}", args.integer(0));
        pins.erase(pins.begin() + args.integer(0) - 1);
    });
    commands.add("clear-pins", {}, "Remove every pin",
                 [&](const Args&) { viewer.stage().pins.clear(); });
}

}  // namespace

void add_pick_commands(Commands& commands, Viewer& viewer) {
    commands.begin_group("Picking");
    commands.add("click", {pixel_param().optional()},
                 "Click a pixel of the viewport, or else its centre", [&](const Args& args) {
                     const dvec2 pixel = args.has(0) ? args.pair(0) : dvec2(viewer.viewport) / 2.0;
                     if (!viewer.mode().clicked(pixel)) viewer.pick(viewer.ray_at(pixel), pixel);
                 });
    commands.add("click-at", {Param::vector("x,y,z")}, "Click where a point of the world shows",
                 [&](const Args& args) {
                     const auto pixel = project(viewer.stage().camera, args.vector(0));
                     if (!pixel) fail("that point is behind the camera");
                     viewer.run(command("click", *pixel));
                 });
    commands.add("hover", {pixel_param().optional()},
                 "Put the cursor on a pixel of the viewport, or else take it away",
                 [&](const Args& args) {
                     viewer.cursor = args.has(0) ? std::optional(args.pair(0)) : std::nullopt;
                 });
    add_drag_commands(commands, viewer);
    add_selection_commands(commands, viewer);
    add_pin_commands(commands, viewer);
    commands.add("copy-pick", {Param::choice({"text", "json", "command"}).optional()},
                 "Copy the pick at full precision",
                 [&](const Args& args) { copy_pick(viewer, args); });
    commands.add("copy", {Param::text("text")}, "Put text on the clipboard", [&](const Args& args) {
        viewer.copy(args.text(0), args.text(0).size() <= 80 ? args.text(0) : "the text");
    });

    commands.bind("B", "select-hit", "Select the hit behind this one");
    commands.bind("P", "pin");
    commands.bind("Ctrl+C", "copy-pick text");
}

}  // namespace triscope
