// What the window's thread spends in the renderer: from a loaded scene to its first picture, on
// each frame of an orbit, and until the real mesh is back. Needs no display.

#include <fmt/core.h>

#include <thread>

#include "base/text.h"
#include "bench/timing.h"
#include "io/load.h"
#include "pick/camera_motion.h"
#include "render/context.h"
#include "render/renderer.h"

namespace triscope {
namespace {

/// Calls the renderer as an event loop would, and remembers its longest call.
struct EventLoop {
    Renderer renderer;
    Frame frame;
    double longest = 0;
    std::optional<double> wait;

    double update() {
        const double seconds = seconds_of([&] { wait = renderer.update(frame); });
        longest = std::max(longest, seconds);
        return seconds;
    }

    double run_until(bool final) {
        return seconds_of([&] {
            for (update(); wait && (final || !renderer.shows_scene()); update()) {
                std::this_thread::sleep_for(std::chrono::duration<double>(*wait));
            }
        });
    }

    void orbit(const char* view) {
        std::vector<double> times;
        for (int i = 0; i < 60; ++i) {
            frame.camera = orbited(frame.camera, {0.02, 0}, frame.display.up);
            times.push_back(update());
        }
        fmt::print(
            "  {:<8} a frame of orbit {:5.1f} ms (worst {:5.1f}), real mesh back in {:.2f} s\n",
            view, 1e3 * median(times), 1e3 * std::ranges::max(times), run_until(true));
    }
};

void measure(const char* path) {
    EventLoop loop;
    Frame& frame = loop.frame;
    frame.scene = std::make_shared<const Scene>(load_scene(path));
    frame.display.up = frame.scene->up;
    frame.camera = home_view({.size = {1000, 750}}, frame.scene->bounds, frame.display.up);
    fmt::print("{}: {} in {}, 1000x750\n", path, counted(frame.scene->triangle_count(), "triangle"),
               counted(frame.scene->instances.size(), "instance"));
    fmt::print("  first picture in {:.2f} s\n", loop.run_until(false));
    loop.orbit("whole");
    frame.camera = zoomed(frame.camera, 3, frame.camera.target);
    loop.orbit("close");
    fmt::print("  longest call {:.0f} ms\n", 1e3 * loop.longest);
    std::fflush(stdout);
}

}  // namespace
}  // namespace triscope

int main(int argc, char** argv) try {
    if (argc < 2) fmt::print("usage: bench_orbit MODEL...\n");
    const triscope::HeadlessContext context;
    for (int i = 1; i < argc; ++i) triscope::measure(argv[i]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
