#include "app/window_exports.h"

#include <GLFW/glfw3.h>

#include "render/gl.h"
#include "render/png.h"
#include "render/renderer.h"
#include "ui/painter.h"

namespace triscope {

void WindowExports::save_view(const std::filesystem::path& path, glm::ivec2 size) {
    Camera camera = viewer_.camera_goal();
    const double scale = viewer_.mark_scale() * size.y / camera.size.y;
    camera.size = size;
    viewer_.stage().hover.reset();
    save(path,
         [mutex = spare_context_, context = surface_.spare_context(),
          frame = viewer_.frame(camera, scale), marks = viewer_.overlay(camera, scale).drawing()] {
             const std::lock_guard lock(*mutex);
             glfwMakeContextCurrent(context);
             const std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> current(
                 context, [](GLFWwindow*) { glfwMakeContextCurrent(nullptr); });
             Image image = Renderer().picture(frame);
             paint_on_image(image, marks, palette_for(frame.display.dark));
             return image;
         });
}

void WindowExports::save_drawing(const std::filesystem::path& path, const Drawing& drawing,
                                 glm::ivec2 size) {
    save(path, [drawing, size, palette = viewer_.palette()] {
        Image image{.width = size.x, .height = size.y};
        image.pixels.assign(static_cast<size_t>(size.x) * size.y, palette.panel);
        paint_on_image(image, drawing, palette);
        return image;
    });
}

void WindowExports::take_screenshot() {
    save(std::exchange(screenshot_, {}),
         [image = render::read_pixels(0, surface_.size())] { return image; });
}

bool WindowExports::busy() {
    std::erase_if(jobs_, [](const Job& job) { return !job.running(); });
    return !jobs_.empty() || wants_screenshot();
}

void WindowExports::save(const std::filesystem::path& path, std::function<Image()> make) {
    auto work = [this, path, make = std::move(make)](Progress& progress) {
        progress.report("Drawing", 0.1F);
        const Image image = make();
        progress.report("Writing", 0.7F);
        write_png(path, image);
        return Jobs::Delivery([this, path] { saved_(path); });
    };
    jobs_.push_back(viewer_.jobs().start("Saving " + path.filename().string(), std::move(work)));
}

}  // namespace triscope
