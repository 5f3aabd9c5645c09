#pragma once

#include <mutex>

#include "app/window_surface.h"
#include "viewer/viewer.h"

namespace triscope {

/// Saves the window's pictures as PNG files, in the background.
class WindowExports {
public:
    /// `saved` is told of each file, on the UI thread.
    WindowExports(Viewer& viewer, WindowSurface& surface,
                  std::function<void(const std::filesystem::path&)> saved)
        : viewer_(viewer), surface_(surface), saved_(std::move(saved)) {}

    /// These two are as `Host` describes them.
    void save_view(const std::filesystem::path& path, glm::ivec2 size);
    void save_drawing(const std::filesystem::path& path, const Drawing& drawing, glm::ivec2 size);

    /// A screenshot waits until `take_screenshot` is called, between drawing and swapping.
    void want_screenshot(const std::filesystem::path& path) { screenshot_ = path; }
    bool wants_screenshot() const { return !screenshot_.empty(); }
    void take_screenshot();

    bool busy();

private:
    /// `make` runs in the background.
    void save(const std::filesystem::path& path, std::function<Image()> make);

    Viewer& viewer_;
    WindowSurface& surface_;
    std::function<void(const std::filesystem::path&)> saved_;
    std::shared_ptr<std::mutex> spare_context_ = std::make_shared<std::mutex>();
    std::vector<Job> jobs_;
    std::filesystem::path screenshot_;
};

}  // namespace triscope
