#pragma once

#include <chrono>
#include <deque>

#include "io/load.h"
#include "viewer/jobs.h"
#include "viewer/mode.h"
#include "viewer/settings.h"

namespace triscope {

/// What only the program around the viewer can do. Any of these may be empty.
struct Host {
    std::function<void()> wake;  ///< Called from any thread when `update` has work to do.
    std::function<void(const std::string&)> copy;
    std::function<void(const PickResult&)> picked;
    /// Saves the view with its overlay as a PNG of the given size.
    std::function<void(const std::filesystem::path&, glm::ivec2)> export_view;
    /// Saves a drawing on the panels' colour, scaled to the given height.
    std::function<void(const std::filesystem::path&, const Drawing&, glm::ivec2)> export_drawing;
    std::function<void(const std::filesystem::path&)> screenshot;
    std::function<void(glm::ivec2)> resize;
};

struct Message {
    enum class Level : uint8_t { note, warning, error };
    Level level = Level::note;
    std::string text;
    double time = 0;  ///< By `Viewer::now`.
};

/// What lies over the panels.
enum class Dialog : uint8_t { none, keys, commands, about, export_view, go_to, file };

class Loader;

/// All the application's state. Panels see it const; commands and modes change it.
class Viewer {
public:
    /// Starts on an empty scene, in the first mode.
    explicit Viewer(Host host = {}, LoadOptions options = {});
    ~Viewer();
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    /// Runs one command. Throws Error.
    void run(std::string_view line);
    /// The same, with an error becoming a message.
    void run_or_report(std::string_view line);
    /// Runs what a key is bound to in this mode, if anything. Throws Error.
    void press(std::string_view key);
    /// What a key is bound to in this mode, or null.
    const Binding* binding_of_key(std::string_view key) const;
    /// The first binding of this mode that is `wanted`, or else the first shared one, or null.
    const Binding* binding_of(const std::function<bool(const Binding&)>& wanted) const;
    const Commands& commands() const { return commands_; }

    /// Delivers finished work, moves the camera and updates the mode. Call it before each frame.
    void update();
    /// Whether background work or a camera flight is under way.
    bool busy() const { return jobs_.busy() || flight_.has_value(); }
    /// Blocks until nothing is under way, for tests and `render`. Throws Error if any of it failed.
    void settle();

    /// Loads a file in the background. `then` runs once its picker is ready.
    void open(const std::filesystem::path& path, std::function<void()> then = {});
    /// Makes a finished scene the model, frames it, and builds its picker in the background.
    void show(std::shared_ptr<const Scene> scene);
    const Loader& loader() const { return *loader_; }
    Loader& loader() { return *loader_; }

    /// The user's model.
    Stage& model() { return model_; }
    const Stage& model() const { return model_; }
    /// What the viewport shows: the mode's own stage, or else the model.
    Stage& stage();
    const Stage& stage() const;
    bool shows_model() const { return &stage() == &model_; }
    /// Goes to the first mode if this one hides the model behind a stage of its own.
    void return_to_model();

    Mode& mode() { return *modes_[mode_]; }
    const Mode& mode() const { return *modes_[mode_]; }
    const std::vector<std::unique_ptr<Mode>>& modes() const { return modes_; }
    void set_mode(std::string_view name);
    /// The mode of a given class, shown or not.
    template <class M>
    M& mode() {
        for (const auto& mode : modes_)
            if (auto* found = dynamic_cast<M*>(mode.get())) return *found;
        throw std::bad_cast();
    }
    template <class M>
    const M& mode() const {
        return const_cast<Viewer*>(this)->mode<M>();
    }

    /// Picks along a ray on the stage, as a click does.
    void pick(const Ray& ray, const std::optional<dvec2>& pixel = {});
    void select(std::optional<Selection> selection);
    /// The ray of a viewport pixel, limited to what is drawn.
    Ray ray_at(const dvec2& pixel) const;

    /// Moves the stage's camera smoothly; at once where there is no window.
    void fly_to(const Camera& camera);
    /// Flies to where `box` fills the view, looking at the side that `facing` points out of if it
    /// is given. A box of no size gets a view of its surroundings.
    void fly_to(const Box& box, const std::optional<dvec3>& facing = {});
    /// Flies to the selection, with some of the mesh around it.
    void fly_to_selection();
    /// Sets the stage's camera at once.
    void set_camera(const Camera& camera);

    /// Where the camera is, or where it is flying to.
    const Camera& camera_goal() const { return flight_ ? flight_->to : stage().camera; }
    bool flying() const { return flight_.has_value(); }
    UpAxis up() const { return shows_model() ? display.up : stage().scene->up; }

    /// What to draw, and what to paint over it.
    Frame frame() const { return frame(stage().camera, mark_scale()); }
    Frame frame(const Camera& camera, double scale) const;
    Overlay overlay() const { return overlay(stage().camera, mark_scale()); }
    Overlay overlay(const Camera& camera, double scale) const;
    const Palette& palette() const { return palette_for(display.dark); }
    /// Pixels to a point in panels: the user's scale or else the monitor's, lowered as far as 1 to
    /// leave 1024 × 640 points. A presentation's is in proportion to the window.
    double interface_scale() const;
    /// The same in the viewport, where a presentation enlarges further.
    double mark_scale() const;
    /// The name in `Settings::panels` of this mode's "left", "right" or "bottom" panel.
    std::string panel_key(std::string_view side) const;

    void notify(std::string text, Message::Level level = Message::Level::note);
    const std::deque<Message>& messages() const { return messages_; }
    void dismiss_messages() { messages_.clear(); }
    /// Puts text on the clipboard, and says that `what` was copied.
    void copy(const std::string& text, std::string_view what);

    Jobs& jobs() { return jobs_; }
    const Jobs& jobs() const { return jobs_; }
    const Host& host() const { return host_; }
    /// Seconds since the viewer was made.
    double now() const;

    Display display;
    Settings settings;
    bool presenting = false;  ///< Large type and thick lines.
    bool quitting = false;
    Dialog dialog = Dialog::none;
    std::string file_command;  ///< The command that the file dialog completes.
    double monitor_scale = 1;
    glm::ivec2 window_size{1280, 720};  ///< In pixels.
    glm::ivec2 viewport{800, 600};      ///< In pixels.
    std::optional<dvec2> cursor;        ///< In the viewport.
    double pick_seconds = 0;            ///< How long the last hover took.
    size_t errors = 0;                  ///< How many error messages there have been.
    std::string last_error;

private:
    struct Flight {
        Camera from, to;
        double start = 0;
    };
    void advance_flight();
    void fit_cameras_to_viewport();
    void update_hover();

    Host host_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Jobs jobs_;
    Commands commands_;
    Stage model_;
    std::unique_ptr<Loader> loader_;
    std::vector<std::unique_ptr<Mode>> modes_;
    size_t mode_ = 0;
    std::optional<Flight> flight_;
    std::deque<Message> messages_;
};

}  // namespace triscope
