#pragma once

#include "ui/panels.h"

namespace triscope {

class RaysMode;

/// The ray, its hits and the choice of view.
void ray_panel(Ui& ui, const RaysMode& mode);
/// The test on one triangle, step by step. It scrolls to the step that was asked for when that is
/// not `scrolled_to`.
void test_panel(Ui& ui, const RaysMode& mode, std::optional<size_t>& scrolled_to);
/// Every kernel's answer, their epsilons, and the search for a leak.
void kernels_panel(Ui& ui, const RaysMode& mode);
/// The traversal's steps. It scrolls to the current one when that is not `scrolled_to`.
void traversal_panel(Ui& ui, const RaysMode& mode, size_t& scrolled_to);
/// The tree's statistics, and the depth or the costs on show.
void tree_panel(Ui& ui, const RaysMode& mode);

class RaysPanels : public Panels {
public:
    Layout layout(const Ui& ui) const override;
    void left(Ui& ui) override;
    void right(Ui& ui) override;
    void bottom(Ui& ui) override;

private:
    std::optional<size_t> test_step_;
    size_t traversal_step_ = SIZE_MAX;
};

}  // namespace triscope
