#include "ui/rays/rays_panels.h"

#include "viewer/rays/rays_mode.h"

namespace triscope {

Panels::Layout RaysPanels::layout(const Ui& /*ui*/) const { return {264, 372, 198}; }

void RaysPanels::left(Ui& ui) { ray_panel(ui, ui.viewer.mode<RaysMode>()); }

void RaysPanels::right(Ui& ui) {
    const RaysMode& mode = ui.viewer.mode<RaysMode>();
    if (mode.state().view <= RaysView::triangle) return test_panel(ui, mode, test_step_);
    if (mode.state().view == RaysView::traversal) return traversal_panel(ui, mode, traversal_step_);
    tree_panel(ui, mode);
}

void RaysPanels::bottom(Ui& ui) { kernels_panel(ui, ui.viewer.mode<RaysMode>()); }

}  // namespace triscope
