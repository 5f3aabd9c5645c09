#include "app/window_session.h"

#include <GLFW/glfw3.h>

#include "app/console.h"
#include "app/window_exports.h"
#include "app/window_input.h"
#include "app/window_surface.h"
#include "app/window_timings.h"
#include "base/error.h"
#include "base/os/folders.h"
#include "pick/pick_text.h"
#include "render/renderer.h"
#include "ui/compat.h"
#include "viewer/loader.h"
#include "viewer/script.h"

namespace triscope {
namespace {

std::filesystem::path settings_path() {
    return config_folder().empty() ? "" : config_folder() / "triscope" / "settings.json";
}

/// Tells frames that look alike from those that do not.
size_t draw_data_hash(const ImDrawData& data) {
    size_t hash = 0;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& vertices = data.CmdLists[i]->VtxBuffer;
        const std::string_view bytes(reinterpret_cast<const char*>(vertices.Data),
                                     vertices.size_in_bytes());
        hash = 31 * hash + std::hash<std::string_view>()(bytes);
    }
    return hash;
}

/// One run of the window: the event loop, and what the viewer asks of its host.
class WindowSession {
public:
    explicit WindowSession(const WindowOptions& options);
    ~WindowSession();
    WindowSession(const WindowSession&) = delete;
    WindowSession& operator=(const WindowSession&) = delete;

    void run();

private:
    Host make_host();
    Script start();
    void fit_viewport(glm::ivec2 size);
    std::optional<double> frame();
    bool draw(bool picture_is_final);
    void time_frame(double start, double laid_out, bool drew);
    void announce_saved(const std::filesystem::path& path);
    void save_settings();

    const WindowOptions& options_;
    SettingsFile settings_{settings_path()};
    Glfw glfw_;
    Viewer viewer_{make_host(), options_.load};
    Script script_ = start();  ///< The model loads while the window opens.
    WindowSurface surface_{settings_.settings().window};
    Interface interface_{viewer_, surface_.panel_texture()};
    WindowInput input_{surface_.handle(), interface_, viewer_};
    Renderer renderer_;
    WindowExports exports_{viewer_, surface_,
                           std::bind_front(&WindowSession::announce_saved, this)};
    std::pair<size_t, uint64_t> drawn_;  ///< The hash of the panels and the picture's version.
    size_t errors_printed_ = 0;
    WindowTimings timings_;
};

WindowSession::WindowSession(const WindowOptions& options) : options_(options) {
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) fail("Dear ImGui cannot load OpenGL");
}

WindowSession::~WindowSession() {
    glfwHideWindow(surface_.handle());
    ImGui_ImplOpenGL3_Shutdown();
}

Host WindowSession::make_host() {
    Host host{
        .wake = glfwPostEmptyEvent,
        .copy = [](const std::string& text) { glfwSetClipboardString(nullptr, text.c_str()); },
        .export_view = std::bind_front(&WindowExports::save_view, &exports_),
        .export_drawing = std::bind_front(&WindowExports::save_drawing, &exports_),
        .screenshot = std::bind_front(&WindowExports::want_screenshot, &exports_),
        .resize = [this](glm::ivec2 size) { surface_.resize(size); }};
    if (options_.print_picks)
        host.picked = [](const PickResult& pick) { print_line(pick_json(pick)); };
    return host;
}

Script WindowSession::start() {
    viewer_.settings = settings_.settings();
    viewer_.display.dark = viewer_.settings.dark;
    if (!settings_.notice().empty()) {
        print_warning(settings_.notice());
        viewer_.notify(settings_.notice(), Message::Level::warning);
    }
    viewer_.loader().put_picture_first();
    viewer_.loader().next_camera = options_.camera;
    viewer_.run(options_.file.empty() ? "sample" : command("open", options_.file));
    if (!options_.lesson.empty()) viewer_.run(command("lesson", options_.lesson));
    return options_.script.empty() ? Script() : Script(options_.script, viewer_.commands());
}

void WindowSession::fit_viewport(glm::ivec2 size) {
    // The panels give way in a small window, so it takes a few tries.
    for (int tries = 0; tries < 16; ++tries) {
        viewer_.monitor_scale = surface_.scale();
        interface_.frame(surface_.size());
        if (viewer_.viewport == size) return;
        surface_.resize(surface_.size() + size - viewer_.viewport);
    }
}

void WindowSession::run() {
    if (options_.camera.size) fit_viewport(*options_.camera.size);
    while (!(viewer_.quitting || glfwWindowShouldClose(surface_.handle())) || exports_.busy()) {
        const std::optional<double> wait = frame();
        if (wait && *wait <= 0)
            glfwPollEvents();
        else if (wait)
            glfwWaitEventsTimeout(*wait);
        else
            glfwWaitEvents();
    }
    if (options_.print_timings) print_line(timings_.text());
    if (viewer_.quitting) script_.check(viewer_);
    viewer_.settings.window = glm::round(dvec2(surface_.size()) / surface_.scale());
    save_settings();
}

/// Returns the seconds until the next frame is due, if one is.
std::optional<double> WindowSession::frame() {
    const double start = viewer_.now();
    viewer_.monitor_scale = surface_.scale();
    interface_.frame(surface_.size());
    const double laid_out = viewer_.now();
    // After a huge model's sketch, its picker comes before its finest detail.
    const std::optional<double> picture_wait =
        renderer_.update(viewer_.frame(), viewer_.loader().busy());
    const bool drew = draw(!picture_wait);
    if (renderer_.shows_scene()) viewer_.loader().picture_shown(!renderer_.shows_sketch());
    if (options_.print_timings) time_frame(start, laid_out, drew);
    input_.show_cursor();
    const Scene& scene = *viewer_.model().scene;
    surface_.set_title(scene.path.empty() ? "Triscope"
                                          : printable(model_name(scene)) + " – Triscope");
    if (!ImGui::IsAnyMouseDown()) save_settings();

    script_.check(viewer_);
    if (std::exchange(errors_printed_, viewer_.errors) != viewer_.errors)
        print_error(viewer_.last_error);
    if (!exports_.busy() && (viewer_.quitting || script_.step(viewer_))) return 0;
    if (glfwWindowShouldClose(surface_.handle()) && !exports_.busy()) return 0;
    const double wait =
        std::min(picture_wait.value_or(infinity), interface_.next_frame_in().value_or(infinity));
    return wait < infinity ? std::optional(wait) : std::nullopt;
}

void WindowSession::time_frame(double start, double laid_out, bool drew) {
    const double now = viewer_.now();
    if (timings_.first_picture == 0 && viewer_.frame().scene && renderer_.shows_scene())
        timings_.first_picture = now;
    if (timings_.first_pick == 0 && viewer_.model().picker) timings_.first_pick = laid_out;
    if (!timings_.draws.empty()) {
        timings_.longest_stall = std::max(timings_.longest_stall, now - start);
        timings_.longest_input = std::max(timings_.longest_input, laid_out - start);
    }
    if (drew) timings_.draws.push_back(now - start);
}

/// Returns false if the window already looks as it should.
bool WindowSession::draw(bool picture_is_final) {
    const bool shoot = exports_.wants_screenshot() && picture_is_final;
    const std::pair look(draw_data_hash(*ImGui::GetDrawData()), uint64_t{renderer_.version()});
    const bool new_fonts = interface_.take_new_fonts();
    const bool new_image = surface_.set_panel_image(interface_.picture());
    const bool damaged = input_.take_damage();
    if (std::exchange(drawn_, look) == look && !damaged && !shoot && !new_fonts && !new_image)
        return false;

    ImGui_ImplOpenGL3_NewFrame();
    if (new_fonts) upload_fonts(*ImGui::GetDrawData());
    surface_.draw_background(viewer_.palette().panel, renderer_.texture(),
                             interface_.viewport_origin(), viewer_.stage().camera.size);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    if (shoot) exports_.take_screenshot();
    glfwSwapBuffers(surface_.handle());
    return true;
}

void WindowSession::announce_saved(const std::filesystem::path& path) {
    // It would show in the script's next screenshot.
    if (options_.script.empty() || script_.finished()) viewer_.notify("Saved " + path.string());
}

void WindowSession::save_settings() {
    if (!options_.script.empty()) return;  // A script's theme and sizes are not the user's choice.
    viewer_.settings.dark = viewer_.display.dark;
    if (options_.camera.size) viewer_.settings.window = settings_.settings().window;
    try {
        settings_.save(viewer_.settings);
    } catch (const Error& error) {
        viewer_.notify(std::string("The settings were not saved: ") + error.what(),
                       Message::Level::warning);
    }
}

}  // namespace

void run_window(const WindowOptions& options) { WindowSession(options).run(); }

}  // namespace triscope
