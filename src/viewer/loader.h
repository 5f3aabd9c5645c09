#pragma once

#include "base/os/file_watcher.h"
#include "pick/camera_request.h"
#include "viewer/viewer.h"

namespace triscope {

/// Brings scenes to the viewer's model stage: reads them and builds their trees in the background,
/// and reads them again when their file changes. What fails leaves the model as it was.
class Loader {
public:
    Loader(Viewer& viewer, LoadOptions options);

    /// `then` runs once the picker is ready.
    void open(const std::filesystem::path& path, std::function<void()> then = {});
    void show(std::shared_ptr<const Scene> scene, std::function<void()> then = {});
    /// Keeps the camera, the selection and the pins.
    void reload();
    /// Starts a reload if the file has changed.
    void update();

    /// Runs `action` when the model's picker is ready, unless another model comes first.
    void when_picker_ready(std::function<void()> action);

    /// From now on the work on a new model takes turns at the processor, in the order it is needed:
    /// a first picture, the picker, the picture `in_full`, and last what the modes do when they
    /// hear that the picker is ready.
    void put_picture_first() { picture_first_ = true; }
    void picture_shown(bool in_full);
    bool awaiting_full_picture() const { return awaiting_full_picture_; }

    bool busy() const { return reading_.running() || awaiting_picture_ || building_.running(); }
    /// Why the file on disk is not what is shown; else empty.
    const std::string& stale() const { return stale_; }
    const LoadOptions& options() const { return options_; }

    CameraRequest next_camera;  ///< Used once, for the next scene.

private:
    void replace_model(Stage stage, bool reloaded);
    void finish_reload(std::shared_ptr<const Scene> scene, std::shared_ptr<const Picker> picker);
    void announce_picker();
    void watch(const Scene& scene);

    Viewer& viewer_;
    LoadOptions options_;
    Job reading_, building_;
    std::vector<std::function<void()>> waiting_;
    std::unique_ptr<FileWatcher> watcher_;
    std::string stale_;
    bool picture_first_ = false, awaiting_picture_ = false, awaiting_full_picture_ = false;
};

}  // namespace triscope
