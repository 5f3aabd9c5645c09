#include "viewer/learn/learn_mode.h"

#include "viewer/learn/figure_drag.h"
#include "viewer/rays/step_marks.h"
#include "viewer/rays/traversal_marks.h"
#include "viewer/rays/verdict_colors.h"

namespace triscope::learn {
namespace {

/// The wash is stretched over the viewport, so it need not have all its pixels.
Camera wash_camera(Camera camera) {
    const double pixels = 1.0 * camera.size.x * camera.size.y;
    camera.size =
        glm::max(glm::round(dvec2(camera.size) * std::min(1.0, std::sqrt(6e5 / pixels))), 1.0);
    return camera;
}

/// The wash is about the camera's rays, so it does not change with the figure's.
TestCase wash_test(const Figure& figure) {
    return {.triangle = figure.triangle(), .mirrored = figure.mirrored};
}

/// Paler than in Rays mode, since here the marks on top of it are what is read.
std::shared_ptr<const Image> pale_wash(const Camera& camera, const TestCase& test,
                                       const Palette& palette,
                                       Progress& progress = Progress::unwatched()) {
    Image image = *verdict_wash(camera, test, palette, progress);
    for (Rgba& pixel : image.pixels) pixel.a /= 2;
    return std::make_shared<Image>(std::move(image));
}

std::shared_ptr<const Scene> shown_scene(const Figure& figure, const Views& views,
                                         const Palette& palette) {
    if (figure.is_sample()) return {figure.picker, &figure.scene()};
    Scene scene =
        figure_scene(figure, {.colors = views[View::color], .normals = views[View::normal]});
    if (!views[View::color]) {
        // Close to the panels' colour, on which every mark is legible.
        const glm::vec4 color = glm::mix(glm::vec4(palette.panel), glm::vec4(palette.muted),
                                         views[View::normal] ? 0.7F : 0.2F);
        scene.materials.push_back({.base_color = color / 255.0F});
        scene.meshes[0].materials.emplace_back();
    }
    return std::make_shared<Scene>(std::move(scene));
}

bool in_picture(const Camera& camera, const dvec3& point) {
    const auto pixel = camera_fault(camera) ? std::nullopt : project(camera, point);
    return pixel &&
           *pixel == glm::clamp(*pixel, 0.02 * dvec2(camera.size), 0.98 * dvec2(camera.size));
}

/// Whether a camera shows all the points, and at a size that can be read.
bool shows(const Camera& camera, const std::vector<dvec3>& points) {
    Box box;
    for (const dvec3& point : points) box.extend(point);
    const double span = camera.pixel_length(camera.target) * std::min(camera.size.x, camera.size.y);
    return std::ranges::all_of(points, [&](const dvec3& p) { return in_picture(camera, p); }) &&
           max_norm(box.size()) > span / 4;
}

}  // namespace

std::pair<Derivation, size_t> LearnMode::working() const {
    const Figure& figure = course_.figure();
    const LessonStep* step = course_.step();
    const bool cut = step && !step->working.empty();
    Derivation derivation =
        derive(figure.test(course_.views()[View::kernels] && !cut ? figure.kernel : Kernel{}));
    size_t current = derivation.deciding_step();
    if (cut) {
        current = std::ranges::find(working_names, step->working) - working_names.begin();
        derivation.steps.resize(current + 1);
    }
    current = std::min(working_step_.value_or(current), derivation.steps.size() - 1);
    return {std::move(derivation), current};
}

size_t LearnMode::box_step() const {
    const size_t last = std::max<size_t>(findings_.traversal.steps.size(), 1) - 1;
    return std::min(box_step_.value_or(last), last);
}

const LessonEntry* LearnMode::next_lesson() const {
    const auto& entries = built_in_lessons();
    for (size_t i = 1; course_.lesson() && i < entries.size(); ++i)
        if (entries[i - 1].name == course_.lesson()->name) return &entries[i];
    return nullptr;
}

void LearnMode::refresh() {
    const Figure& figure = course_.figure();
    const Views& views = course_.views();
    const Palette& palette = viewer_.palette();
    const Findings& old = findings_;
    if (old.palette == &palette && old.figure == figure && old.views == views) return;

    Findings fresh{figure, views, &palette, old.scene};
    // A new scene is a new upload to the graphics card, so the last is kept while it will do.
    if (old.figure.picker != figure.picker || old.figure.values != figure.values ||
        old.figure.studied != figure.studied || old.views != views || old.palette != &palette)
        fresh.scene = shown_scene(figure, views, palette);
    if (views[View::paint]) {
        Census census = take_census(
            figure.scene(), figure.ray,
            {.kernel = views[View::kernels] ? figure.kernel : Kernel{}, .keep_outcomes = true});
        fresh.counts = census.counts;
        fresh.paint = verdict_paint(std::move(census.outcomes), palette);
    }
    if (views[View::boxes]) fresh.traversal = record_traversal(*figure.picker, figure.ray);
    findings_ = std::move(fresh);
    stage_.scene = findings_.scene;
}

void LearnMode::add_commands(Commands& commands) {
    add_lesson_commands(commands);
    add_playground_commands(commands);
    add_export_commands(commands);
}

void LearnMode::entered() {
    refresh();
    if (!fitted_) present();
}

void LearnMode::present() {
    const Camera before = fitted_.value_or(Camera{.eye = dvec3(0)});
    fitted_ = before;
    viewer_.set_mode(name());
    refresh();
    sheet_ = sheet_of(course_.figure(), course_.views());
    const Camera camera = figure_camera(stage_.camera, course_.figure(), course_.views());
    // A flight to another scale would show nothing on its way.
    if (magnitude(camera.eye - before.eye) < 2 * std::min(camera.distance(), before.distance()))
        viewer_.fly_to(camera);
    else
        viewer_.set_camera(camera);
    fitted_ = viewer_.camera_goal();
}

void LearnMode::keep_in_sight() {
    const Figure& figure = course_.figure();
    viewer_.set_mode(name());
    refresh();
    sheet_ = sheet_of(figure, course_.views());
    if (!shows(viewer_.camera_goal(), figure_extent(figure, course_.views()))) present();
}

void LearnMode::edit(const std::function<void(Figure&)>& change) {
    Playground& playground = course_.playground();
    Figure figure = playground.figure();
    change(figure);
    playground.change(std::move(figure));
    keep_in_sight();
}

void LearnMode::update() {
    refresh();
    const Camera& goal = viewer_.camera_goal();
    if (fitted_ && fitted_->size != stage_.camera.size && fitted_->eye == goal.eye &&
        fitted_->target == goal.target) {
        viewer_.set_camera(figure_camera(stage_.camera, course_.figure(), course_.views()));
        fitted_ = stage_.camera;
    }
    if (!course_.views()[View::wash]) return;
    const auto paint = [](const WashKey& key, Progress& progress) {
        return pale_wash(std::get<0>(key), std::get<1>(key), *std::get<2>(key), progress);
    };
    wash_.want(viewer_,
               {wash_camera(stage_.camera), wash_test(course_.figure()), &viewer_.palette()}, paint,
               0.2);
}

void LearnMode::decorate(Frame& frame) const {
    const Views& views = course_.views();
    const bool sample = course_.figure().is_sample();
    frame.display.shading = views[View::normal] || sample ? Shading::smooth : Shading::flat;
    frame.display.edges = sample;
    frame.display.cull_back = false;
    frame.paint = findings_.paint;
    if (!views[View::wash]) return;
    // An export has a size of its own, and can wait.
    if (frame.camera.size != stage_.camera.size)
        frame.wash = pale_wash(frame.camera, wash_test(course_.figure()), viewer_.palette());
    else if (wash_.value())
        frame.wash = *wash_.value();
}

Box LearnMode::extent() const {
    Box box;
    for (const dvec3& point : figure_extent(course_.figure(), course_.views())) box.extend(point);
    return box;
}

void LearnMode::draw(Overlay& overlay) const {
    Look shown = look();
    const Figure& figure = shown.figure;
    const bool flat = !figure.is_sample();
    // The working has its own vectors along the edges.
    if (shown.views[View::working]) {
        shown.views.set(View::edges, false);
        shown.views.set(View::arrows, false);
    }
    if (flat) mark_plane(overlay, shown);
    if (shown.views[View::boxes]) {
        auto& labels = overlay.drawing().labels;
        const size_t before = labels.size();
        mark_traversal(overlay, *figure.picker, findings_.traversal, box_step());
        // Until a step is chosen, the picture is of the whole search and not of its last step.
        if (!box_step_) labels.resize(before);
    }
    if (shown.views[View::working]) {
        const auto [derivation, current] = working();
        mark_step(overlay, derivation.test, derivation.steps[current].quantity);
    }
    mark_space(overlay, shown);
    if (flat) mark_points(overlay, shown);
}

std::optional<dvec3> LearnMode::on_plane(const Ray& ray) const {
    const double closing = glm::dot(unit(ray.direction), sheet_.axes.back);
    const double distance = glm::dot(sheet_.center - ray.origin, sheet_.axes.back) / closing;
    if (std::abs(closing) < 0.08 || distance < 0) return std::nullopt;
    return ray.origin + distance * unit(ray.direction);
}

void LearnMode::move_handle(std::string_view handle, const dvec3& to, bool first) {
    Playground& playground = course_.playground();
    playground.change(dragged_figure(playground.figure(), handle, to), !first);
    refresh();
}

bool LearnMode::clicked(const dvec2& pixel) {
    if (course_.locked()) return true;
    const Figure& figure = course_.figure();
    const Ray ray = viewer_.ray_at(pixel);
    const auto hit = figure.picker->nearest(ray);
    if (hit && figure.is_sample())
        edit([&](Figure& f) { f.studied = hit->triangle, move_point(f, hit->weights()); });
    else if (hit && hit->triangle != figure.studied)
        edit([&](Figure& f) { f.studied = hit->triangle; });
    else if (hit && course_.views()[View::point])
        move_handle("point", ray.at(hit->t), true);
    return true;
}

void LearnMode::dragged(const Drag& drag) {
    const bool in_plane = drag.handle != "origin" && drag.handle != "tip";
    if (const auto to = in_plane ? on_plane(drag.ray) : drag.point)
        move_handle(drag.handle, *to, drag.first);
}

std::string LearnMode::hint() const {
    if (course_.locked() || course_.desk().playground.can_undo()) return {};
    return "Drag the ringed dots";
}

}  // namespace triscope::learn
