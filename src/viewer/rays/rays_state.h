#pragma once

#include "explain/comparison.h"
#include "viewer/rays/ray_marks.h"
#include "viewer/rays/verdict_colors.h"

namespace triscope {

enum class RaysView : uint8_t { mesh, triangle, traversal, tree, cost };

constexpr std::array<std::string_view, 5> rays_view_names = {"mesh", "triangle", "traversal",
                                                             "tree", "cost"};

/// All that the user chooses in Rays mode. The rest follows from this and the model.
struct RaysState {
    std::optional<HeldRay> held;
    std::optional<TriangleId> chosen;  ///< If not set, the `telling_triangle` is explained.
    bool aiming = true;                ///< Whether a click casts the ray or chooses a triangle.

    RaysView view = RaysView::mesh;
    bool reached_only = false;
    OutcomeSet faded_out;
    bool legend = false;  ///< Whether the viewport has its own, for pictures.

    KernelKind kernel_kind = KernelKind::exact;
    Epsilons epsilons{};

    std::optional<size_t> step;            ///< If not set, the one that decides.
    std::optional<size_t> traversal_step;  ///< If not set, the last.
    int depth = 2;

    Kernel kernel() const { return {kernel_kind, epsilons[static_cast<size_t>(kernel_kind)]}; }
};

}  // namespace triscope
