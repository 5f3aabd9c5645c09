#include "viewer/loader.h"

#include <algorithm>

#include "base/error.h"
#include "pick/camera_motion.h"

namespace triscope {
namespace {

void remember_file(std::vector<std::string>& recent, const std::string& path) {
    std::erase(recent, path);
    recent.insert(recent.begin(), path);
    recent.resize(std::min<size_t>(recent.size(), 10));
}

}  // namespace

Loader::Loader(Viewer& viewer, LoadOptions options)
    : viewer_(viewer), options_(std::move(options)) {
    options_.keep_source = true;
}

void Loader::open(const std::filesystem::path& path, std::function<void()> then) {
    auto work = [this, path, options = options_, then = std::move(then)](Progress& progress) {
        auto scene = std::make_shared<Scene>(load_scene(path, options, progress));
        scene->path = std::filesystem::absolute(path);
        return Jobs::Delivery([this, scene, then] {
            show(scene, then);
            remember_file(viewer_.settings.recent_files, scene->path);
        });
    };
    reading_ = viewer_.jobs().start("Opening " + path.filename().string(), std::move(work));
}

void Loader::show(std::shared_ptr<const Scene> scene, std::function<void()> then) {
    CameraRequest request = std::exchange(next_camera, {});
    request.size = viewer_.viewport;
    Stage stage;
    stage.scene = std::move(scene);
    stage.camera = requested_camera(request, stage.scene->bounds, stage.scene->up);
    viewer_.display.up = stage.scene->up;
    reading_.cancel();
    if (std::ranges::count(viewer_.messages(), Message::Level::error, &Message::level) > 0)
        viewer_.dismiss_messages();
    watch(*stage.scene);
    replace_model(std::move(stage), false);
    awaiting_picture_ = awaiting_full_picture_ = picture_first_ && !then;
    if (!awaiting_picture_) when_picker_ready(std::move(then));
}

void Loader::picture_shown(bool in_full) {
    if (std::exchange(awaiting_picture_, false)) when_picker_ready({});
    if (in_full && std::exchange(awaiting_full_picture_, false)) announce_picker();
}

void Loader::announce_picker() {
    if (awaiting_full_picture_ || !viewer_.model().picker) return;
    for (const auto& mode : viewer_.modes()) mode->picker_ready();
}

void Loader::replace_model(Stage stage, bool reloaded) {
    Stage& model = viewer_.model();
    building_.cancel();
    waiting_.clear();
    stale_.clear();
    viewer_.jobs().discard(model.picker);
    viewer_.jobs().discard(model.scene);
    model = std::move(stage);
    if (!reloaded && &viewer_.stage() == &model) viewer_.set_camera(model.camera);
    for (const auto& mode : viewer_.modes()) mode->scene_changed(reloaded);
}

void Loader::when_picker_ready(std::function<void()> action) {
    if (viewer_.model().picker) return action ? action() : void();
    if (action) waiting_.push_back(std::move(action));
    if (building_.running()) return;
    auto work = [this, scene = viewer_.model().scene](Progress& progress) {
        return Jobs::Delivery([this, picker = std::make_shared<const Picker>(scene, progress)] {
            viewer_.model().picker = picker;
            announce_picker();
            for (const auto& waiting : std::exchange(waiting_, {})) waiting();
        });
    };
    building_ = viewer_.jobs().start("Preparing to pick", std::move(work));
}

void Loader::reload() {
    const std::filesystem::path path = viewer_.model().scene->path;
    if (path.empty()) fail("this model has no file to reload");
    // The old model stays in use until the new one can be picked.
    auto work = [this, path, options = options_](Progress& progress) -> Jobs::Delivery {
        try {
            auto scene = std::make_shared<Scene>(load_scene(path, options, progress));
            scene->path = path;
            if (scene->bounds.empty()) fail("{} has no vertices", path.filename().string());
            auto picker = std::make_shared<const Picker>(scene, progress);
            return [this, scene, picker] { finish_reload(scene, picker); };
        } catch (const Error& error) {
            return [this, cause = std::string(error.what())] { stale_ = cause; };
        }
    };
    reading_ = viewer_.jobs().start("Reloading " + path.filename().string(), std::move(work));
}

void Loader::finish_reload(std::shared_ptr<const Scene> scene,
                           std::shared_ptr<const Picker> picker) {
    // Half of a text file can parse. The writer's end will bring another reload.
    if (watcher_ && watcher_->being_written()) {
        viewer_.jobs().discard(picker);
        return;
    }
    const Stage& old = viewer_.model();
    Stage stage;
    stage.scene = std::move(scene);
    stage.picker = std::move(picker);
    stage.camera = clear_of(old.camera, stage.scene->bounds);
    stage.visibility.section = old.visibility.section;
    if (stage.scene->instances.size() == old.scene->instances.size())
        stage.visibility.hidden = old.visibility.hidden;
    if (stage.scene->triangles_before == old.scene->triangles_before)
        stage.visibility.isolated = old.visibility.isolated;
    restore_choices(stage, old.pick ? std::optional(old.pick->ray) : std::nullopt, old.selection,
                    {old.pins.begin(), old.pins.end()});

    if (stage.scene->files != old.scene->files) watch(*stage.scene);
    const std::string name = stage.scene->path.filename();
    replace_model(std::move(stage), true);
    awaiting_full_picture_ = picture_first_;
    announce_picker();
    viewer_.notify("Reloaded " + name);
}

void Loader::watch(const Scene& scene) {
    // Closing a watch takes the kernel some milliseconds.
    viewer_.jobs().discard(std::move(watcher_));
    if (scene.files.empty() || !viewer_.host().wake) return;
    try {
        watcher_ = std::make_unique<FileWatcher>(scene.files, viewer_.host().wake);
    } catch (const Error& error) {
        viewer_.notify(error.what(), Message::Level::warning);
    }
}

void Loader::update() {
    if (watcher_ && !reading_.running() && watcher_->take_change()) reload();
}

}  // namespace triscope
