#pragma once

#include "explain/tree_shape.h"
#include "viewer/latest.h"
#include "viewer/rays/findings.h"

namespace triscope {

/// The parts of Rays mode that visit every triangle, node or pixel, and so run in the background.
class RaySurveys {
public:
    struct Coloring {
        OutcomeCounts counts;
        std::shared_ptr<const Paint> paint;
        /// Past `paint_limit` there is no paint, and these show the triangles the BVH reached.
        std::vector<std::shared_ptr<const Layer>> layers;
    };
    struct Level {
        std::shared_ptr<const Layer> layer;
        size_t boxes = 0;
        bool complete = true;
    };

    /// Starts what the state calls for. The model must have its picker.
    void update(Viewer& viewer, const RaysState& state, const RayFindings* findings);
    void decorate(Frame& frame, const RaysState& state) const;

    // Each is null until it has been worked out, and may lag a frame or two behind the state.
    const Coloring* coloring() const { return coloring_.value().get(); }
    const TreeStatistics* statistics() const { return statistics_.value().get(); }
    const Level* level() const { return level_.value().get(); }
    const CostWash* wash() const;
    /// How many triangles the epsilon of a textbook kernel makes unpickable.
    const uint64_t* unpickable(KernelKind kind) const {
        return unpickable_[static_cast<size_t>(kind)].value().get();
    }

private:
    struct ColoringKey {
        std::shared_ptr<const Picker> picker;
        Visibility visibility;
        Ray ray;
        Kernel kernel;
        bool reached_only = false;
        OutcomeSet faded_out;
        const Palette* palette = nullptr;
        bool operator==(const ColoringKey&) const = default;
    };
    struct WashKey {
        std::shared_ptr<const Picker> picker;
        Visibility visibility;
        Camera camera;
        std::optional<TestCase> test;  ///< If not set, the wash is of costs.
        const Palette* palette = nullptr;
        bool operator==(const WashKey&) const = default;
    };
    struct LevelKey {
        std::shared_ptr<const Picker> picker;
        int depth = 0;
        dvec3 focus{0};
        Rgba color{0};
        bool operator==(const LevelKey&) const = default;
    };
    using EpsilonKey = std::tuple<std::shared_ptr<const Scene>, double, double>;

    static Coloring color(const ColoringKey& key, Progress& progress);
    static CostWash paint_wash(const WashKey& key, double pixels, Progress& progress);
    void update_wash(Viewer& viewer, const RaysState& state, const RayFindings* findings);
    void update_tree(Viewer& viewer, const RaysState& state);

    Latest<ColoringKey, Coloring> coloring_;
    std::optional<WashKey> wanted_wash_;
    Latest<WashKey, CostWash> rough_wash_, fine_wash_;
    Latest<std::shared_ptr<const Picker>, TreeStatistics> statistics_;
    Latest<LevelKey, Level> level_;
    std::array<Latest<EpsilonKey, uint64_t>, kernel_names.size()> unpickable_;
};

}  // namespace triscope
