#pragma once

#include "ui/node_tree.h"
#include "ui/ui.h"

namespace triscope {

/// The file's name, or what stands in for one.
std::string model_name(const Scene& scene);

/// The model's summary, warnings and node tree.
void scene_panel(Ui& ui, NodeTree& tree);
/// Shading, edges, grid, camera and section plane.
void display_panel(Ui& ui);
/// All about the stage's selection.
void hit_panel(Ui& ui);

/// The panels around the viewport in one mode. Each function fills a scrolling region. An object
/// keeps only what nothing else needs, such as half-typed text. It is named once, in panels.cpp.
class Panels {
public:
    virtual ~Panels() = default;

    /// Sizes in points until the user drags them; 0 leaves a panel out. It is asked every frame. In
    /// a small window the sides shrink to about 200 and 300.
    struct Layout {
        double left = 240, right = 372, bottom = 0;
        double viewport_share = 0.44;  ///< Of a small window's width, which the sides leave it.
        bool status_bar = true;
    };
    virtual Layout layout(const Ui& ui) const {
        // On a projector, the settings give their room to the picture.
        return ui.viewer.presenting ? Layout{.left = 0} : Layout{};
    }

    virtual void left(Ui& ui) {
        scene_panel(ui, node_tree_);
        display_panel(ui);
    }
    virtual void right(Ui& ui) { hit_panel(ui); }
    virtual void bottom(Ui& /*ui*/) {}

protected:
    NodeTree node_tree_;
};

/// The panels of the mode with this name.
std::unique_ptr<Panels> make_panels(std::string_view mode);

}  // namespace triscope
