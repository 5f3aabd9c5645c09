#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "viewer/command.h"
#include "viewer/frame.h"
#include "viewer/overlay.h"
#include "viewer/stage.h"

namespace triscope {

class Viewer;

/// One step of dragging a handle.
struct Drag {
    std::string handle;
    Ray ray;            ///< Through the cursor.
    dvec3 point{0};     ///< Under the cursor, as far from the eye as the handle was.
    bool first = true;  ///< Whether this step starts the drag: the moment to save for undo.
};

/// One tab of the window: its state, its commands and what it adds to the picture. A mode lives in
/// its own folder and is named once, in modes.cpp. Its constructor must not use the viewer yet.
class Mode {
public:
    virtual ~Mode() = default;

    /// In lower case: "rays".
    virtual std::string name() const = 0;
    /// One line for the tab's tooltip.
    virtual std::string help() const = 0;

    /// The commands may be run while another mode is shown. Keys bound here work only in this one.
    virtual void add_commands(Commands& /*commands*/) {}

    /// A stage to show in place of the user's model, or null. The camera, hover, clicks and the
    /// selection then act on it.
    virtual Stage* own_stage() { return nullptr; }

    // Every mode hears of these, shown or not.

    /// `Viewer::model()` has a new scene, with no picker yet. A reload keeps camera and selection.
    virtual void scene_changed(bool /*reloaded*/) {}
    /// `Viewer::model().picker` is ready.
    virtual void picker_ready() {}
    /// A click has set `stage().pick` and `stage().selection`.
    virtual void picked() {}
    /// `stage().selection` has changed, by a click or otherwise.
    virtual void selection_changed() {}

    // Only the shown mode is asked these.

    virtual void entered() {}
    /// Runs before each frame, after its commands: the place to bring derived state up to date. It
    /// must be quick when nothing has changed.
    virtual void update() {}
    /// Adds paint, layers or a wash. Hand over the same pointers while nothing changes.
    virtual void decorate(Frame& /*frame*/) const {}
    virtual void draw(Overlay& /*overlay*/) const {}
    /// What `frame-all` should show besides the scene.
    virtual Box extent() const { return {}; }
    /// Whether the viewer marks the selection, with its corners and normals, under `draw`'s marks.
    virtual bool marks_selection() const { return true; }
    /// Returns true to keep a click in the viewport from picking.
    virtual bool clicked(const dvec2& /*pixel*/) { return false; }
    virtual void dragged(const Drag& /*drag*/) {}
    /// A line for the foot of the viewport, such as what to do first; or nothing.
    virtual std::string hint() const { return {}; }

    /// Writes this mode's part of a bookmark into an empty object.
    virtual void save(nlohmann::ordered_json& /*json*/) const {}
    /// Reads it back, once the model and its picker are ready. The file may hold anything: throw
    /// Error, or let the JSON library throw.
    virtual void restore(const nlohmann::ordered_json& /*json*/) {}
};

/// Every mode, in the order of their tabs.
std::vector<std::unique_ptr<Mode>> make_modes(Viewer& viewer);

}  // namespace triscope
