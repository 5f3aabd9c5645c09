#include "base/error.h"
#include "explain/leak.h"
#include "geometry/predicates.h"
#include "learn/edits.h"
#include "learn/words.h"
#include "viewer/learn/learn_mode.h"
#include "viewer/rays/rays_mode.h"

namespace triscope::learn {
namespace {

/// A triangle of the user's model with what its corners carry, and a ray at its centroid.
Figure figure_of(const Picker& picker, TriangleId id) {
    const TestCase test = test_of(picker.scene(), id, {});
    Figure figure = preset_figure("centre");
    figure.mirrored = test.mirrored;
    set_triangles(figure, {test.triangle});
    const dvec3 normal = is_degenerate(test.triangle) ? dvec3(0, 0, 1) : front_normal(figure);
    const dvec3 direction = -0.35 * figure_size(figure) * normal;
    set_ray(figure, {interpolate(test.triangle, dvec3(1.0 / 3)) - 2.0 * direction, direction});

    const HitRecord record = picker.describe({{.w = 1}, id.instance, id.triangle});
    if (std::ranges::count(record.normal.corners, dvec3(0)) == 0)
        figure.values.normals = record.normal.corners;
    for (int k = 0; k < 3; ++k) {
        if (auto& normals = figure.values.normals) (*normals)[k] = unit((*normals)[k]);
        if (record.uv && is_finite(dvec3(record.uv->corners[k], 0)))
            figure.values.uvs[k] = record.uv->corners[k];
        if (record.color && is_finite(record.color->corners[k]))
            figure.values.colors[k] = glm::clamp(dvec3(record.color->corners[k]), 0.0, 1.0);
    }
    return figure;
}

}  // namespace

void LearnMode::send_selection() {
    const Stage& model = viewer_.model();
    const RaysMode& rays = viewer_.mode<RaysMode>();
    std::optional<TriangleId> id;
    std::optional<Ray> ray;
    if (const RayFindings* held = rays.findings();
        held && held->subject && (&viewer_.mode() == &rays || !model.selection)) {
        id = held->subject;
        ray = held->question.ray;
    } else if (model.selection && model.selection->triangle != no_id) {
        id = {model.selection->instance, model.selection->triangle};
        if (model.pick && model.selection->hit) ray = model.pick->ray;
    }
    if (!id || !model.picker) fail("click a triangle of your model first, in another mode");

    Figure figure = figure_of(*model.picker, *id);
    if (ray) set_ray(figure, *ray);
    viewer_.run("playground");
    course_.playground().restart(figure);
    preset_.clear();
    present();
}

void LearnMode::seek_leak() {
    edit([&](Figure& figure) {
        const LeakSearch search =
            find_leak(*figure.picker, figure.kernel, {.seed = leak_seed_++, .most_rays = 20'000});
        viewer_.notify(leak_sentence(figure.scene(), figure.kernel, search));
        if (!search.leak) return;
        set_ray(figure, search.leak->ray);
        figure.studied = search.leak->hit.triangle;
    });
}

void LearnMode::add_playground_commands(Commands& commands) {
    std::vector<std::string> preset_names;
    for (const Preset& preset : presets()) preset_names.emplace_back(preset.name);
    commands.add("learn-preset", {Param::choice(preset_names)},
                 "Set the playground up for one case", [this](const Args& args) {
                     viewer_.run("playground");
                     course_.playground().restart(preset_figure(args.text(0)));
                     preset_ = args.text(0);
                     Views views = course_.views();
                     views.set(View::kernels,
                               views[View::kernels] || !course_.figure().kernel.is_exact());
                     course_.set_views(views);
                     present();
                 });
    commands.add("learn-set", {Param::text("key"), Param::text("value")},
                 "Change the figure as a line of a lesson file does, such as `origin 0,1,3`",
                 [this](const Args& args) {
                     edit([&](Figure& f) { apply_edit(f, args.text(0), args.text(1)); });
                 });
    commands.add("learn-move",
                 {Param::text("handle"), Param::vector("x,y,z"),
                  Param::choice({"start", "more"}).optional()},
                 "Drag v0, v1, v2, point, origin or tip to a place", [this](const Args& args) {
                     viewer_.set_mode(name());
                     move_handle(args.text(0), args.vector(1),
                                 !args.has(2) || args.text(2) == "start");
                 });
    commands.add("learn-show", {Param::choice_of(names_of(view_list)), Param::toggle()},
                 "Show or hide something about the figure", [this](const Args& args) {
                     Views views = course_.views();
                     const auto view = args.choice<View>(0);
                     views.set(view, args.toggle(1, views[view]));
                     course_.set_views(views);
                     keep_in_sight();
                 });
    const auto add_history = [&](const char* key, const char* help, void (Playground::*action)()) {
        commands.add(key, {}, help, [this, action](const Args&) {
            (course_.playground().*action)();
            keep_in_sight();
        });
    };
    add_history("learn-undo", "Undo the last change to the figure", &Playground::undo);
    add_history("learn-redo", "Redo what was undone", &Playground::redo);
    add_history("learn-reset", "Put the figure back as it was set up", &Playground::reset);
    commands.add("learn-frame", {}, "Fit both views to the figure",
                 [this](const Args&) { present(); });
    commands.add("learn-working", {Param::integer("step", 1, 9)}, "Draw one step of the test",
                 [this](const Args& args) { working_step_ = args.integer(0) - 1; });
    commands.add("learn-box", {Param::integer("step", 1)},
                 "Draw the BVH's search as far as one step",
                 [this](const Args& args) { box_step_ = args.integer(0) - 1; });
    commands.add("learn-leak", {}, "Find a ray that the chosen kernel loses between triangles",
                 [this](const Args&) { seek_leak(); });
    commands.add("learn-send", {}, "Take the picked triangle and its ray to the playground",
                 [this](const Args&) { send_selection(); });

    commands.bind("Ctrl+Z", "learn-undo");
    for (const char* key : {"Ctrl+Shift+Z", "Ctrl+Y"}) commands.bind(key, "learn-redo");
    for (const char* key : {"Home", "F"}) commands.bind(key, "learn-frame");
}

}  // namespace triscope::learn
