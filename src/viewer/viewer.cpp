#include "viewer/viewer.h"

#include "base/error.h"
#include "pick/camera_motion.h"
#include "viewer/loader.h"
#include "viewer/marks.h"
#include "viewer/shared_commands.h"

namespace triscope {
namespace {

constexpr double presentation_growth = 1.3;

/// How many times `points` fits into `pixels`, in whole eighths so that resizing a window seldom
/// loads the fonts again.
double times_fitting(const dvec2& points, const dvec2& pixels) {
    const dvec2 times = glm::floor(8.0 * pixels / points) / 8.0;
    return std::min(times.x, times.y);
}

}  // namespace

Viewer::Viewer(Host host, LoadOptions options)
    : host_(std::move(host)),
      jobs_(host_.wake),
      loader_(std::make_unique<Loader>(*this, std::move(options))),
      modes_(make_modes(*this)) {
    add_file_commands(commands_, *this);
    add_pick_commands(commands_, *this);
    add_camera_commands(commands_, *this);
    add_display_commands(commands_, *this);
    add_window_commands(commands_, *this);
    for (const auto& mode : modes_) {
        commands_.begin_group(mode->name());
        mode->add_commands(commands_);
    }
    fit_cameras_to_viewport();
}

Viewer::~Viewer() = default;

void Viewer::run(std::string_view line) {
    const auto [command, args] = commands_.parse(line);
    if (command->needs_file(args)) {
        file_command = line;
        dialog = Dialog::file;
        return;
    }
    fit_cameras_to_viewport();
    command->run(args);
}

void Viewer::run_or_report(std::string_view line) {
    try {
        run(line);
    } catch (const std::exception& error) {
        notify(failure_text(error), Message::Level::error);
    }
}

const Binding* Viewer::binding_of(const std::function<bool(const Binding&)>& wanted) const {
    const Binding* found = nullptr;
    for (const Binding& binding : commands_.bindings()) {
        if (!wanted(binding)) continue;
        if (binding.group == mode().name()) return &binding;
        const auto owns = [&](const auto& mode) { return mode->name() == binding.group; };
        if (!found && std::none_of(modes_.begin(), modes_.end(), owns)) found = &binding;
    }
    return found;
}

const Binding* Viewer::binding_of_key(std::string_view key) const {
    return binding_of([&](const Binding& b) { return lowercase(b.key) == lowercase(key); });
}

void Viewer::press(std::string_view key) {
    if (const Binding* binding = binding_of_key(key)) run(binding->command);
}

void Viewer::update() {
    fit_cameras_to_viewport();
    for (std::string& failure : jobs_.deliver()) notify(std::move(failure), Message::Level::error);
    loader_->update();
    advance_flight();
    try {
        mode().update();
        update_hover();
    } catch (const std::exception& error) {
        notify(failure_text(error), Message::Level::error);
    }
}

void Viewer::settle() {
    const size_t errors_before = errors;
    if (flight_) flight_->start = -infinity;
    for (update(); jobs_.busy(); update()) jobs_.wait_for_one();
    if (errors > errors_before) fail("{}", last_error);
}

void Viewer::open(const std::filesystem::path& path, std::function<void()> then) {
    loader_->open(path, std::move(then));
}

void Viewer::show(std::shared_ptr<const Scene> scene) { loader_->show(std::move(scene)); }

Stage& Viewer::stage() {
    Stage* own = mode().own_stage();
    return own ? *own : model_;
}

const Stage& Viewer::stage() const { return const_cast<Viewer*>(this)->stage(); }

void Viewer::return_to_model() {
    if (!shows_model()) set_mode(modes_.front()->name());
}

void Viewer::set_mode(std::string_view name) {
    const auto found = std::find_if(modes_.begin(), modes_.end(),
                                    [&](const auto& mode) { return mode->name() == name; });
    if (found == modes_.end()) fail("there is no mode \"{}\"", name);
    if (found->get() == &mode()) return;
    if (flight_) set_camera(Camera(flight_->to));
    stage().hover.reset();
    mode_ = found - modes_.begin();
    fit_cameras_to_viewport();
    mode().entered();
}

Ray Viewer::ray_at(const dvec2& pixel) const {
    Ray ray = pixel_ray(stage().camera, pixel, stage().scene->bounds);
    ray.cull_back = display.cull_back;
    return ray;
}

void Viewer::pick(const Ray& ray, const std::optional<dvec2>& pixel) {
    if (const char* fault = ray_fault(ray)) fail("{}", fault);
    Stage& shown = stage();
    if (!shown.picker) {
        if (!shows_model()) return;
        return loader_->when_picker_ready([this, ray, pixel] {
            if (shows_model()) pick(ray, pixel);
        });
    }
    shown.pick = shown.picker->pick_all(ray, shown.visibility);
    shown.pick->pixel = pixel;
    const std::vector<HitRecord>& hits = shown.pick->hits;
    if (host_.picked) {
        // As `triscope pick` gives it, which lists ties only among all the hits.
        PickResult nearest{ray, {}, pixel};
        if (!hits.empty()) nearest.hits.emplace_back(hits.front()).ties.clear();
        host_.picked(nearest);
    }
    select(hits.empty() ? std::nullopt : std::optional(hit_selection(hits.front())));
    for (const auto& mode : modes_) mode->picked();
}

void Viewer::select(std::optional<Selection> selection) {
    stage().selection = std::move(selection);
    for (const auto& mode : modes_) mode->selection_changed();
}

void Viewer::update_hover() {
    Stage& shown = stage();
    shown.hover.reset();
    if (!cursor || !shown.picker) return;
    const Ray ray = ray_at(*cursor);
    if (ray_fault(ray)) return;
    const double start = now();
    shown.hover = shown.picker->nearest(ray, shown.visibility);
    pick_seconds = now() - start;
}

Frame Viewer::frame(const Camera& camera, double scale) const {
    const Stage& shown = stage();
    Frame frame{.scene = shown.scene->instances.empty() ? nullptr : shown.scene,
                .camera = camera,
                .display = display,
                .visibility = shown.visibility};
    frame.display.up = up();
    frame.display.line_scale = static_cast<float>(scale);
    mode().decorate(frame);
    return frame;
}

Overlay Viewer::overlay(const Camera& camera, double scale) const {
    Overlay overlay(camera, palette(), scale);
    // Enlarged, the axes would crowd a lesson's figure.
    if (display.grid && (shows_model() || !presenting)) mark_axes(overlay);
    mark_hover(overlay, stage());
    if (mode().marks_selection()) mark_selection(overlay, stage());
    mark_pins(overlay, stage());
    mode().draw(overlay);
    return overlay;
}

double Viewer::interface_scale() const {
    if (presenting)
        return presentation_growth * std::max(times_fitting({1280, 720}, window_size), 0.875);
    return std::min(settings.scale > 0 ? settings.scale : monitor_scale,
                    std::max(times_fitting({1024, 640}, window_size), 1.0));
}

double Viewer::mark_scale() const {
    return interface_scale() * (presenting ? presentation_growth : 1);
}

std::string Viewer::panel_key(std::string_view side) const {
    return fmt::format("{}.{}{}", mode().name(), side, presenting ? ".presenting" : "");
}

void Viewer::notify(std::string text, Message::Level level) {
    if (level == Message::Level::error) {
        ++errors;
        last_error = text;
    }
    std::erase_if(messages_, [&](const Message& old) {
        return old.text == text || old.level == Message::Level::note;
    });
    messages_.push_back({level, std::move(text), now()});
    if (messages_.size() > 3) messages_.pop_front();
}

void Viewer::copy(const std::string& text, std::string_view what) {
    if (host_.copy) host_.copy(text);
    notify(fmt::format("Copied {}", what));
}

double Viewer::now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

}  // namespace triscope
