#pragma once

#include "base/progress.h"
#include "check/explore/columns.h"

namespace triscope {

/// One column of every mesh, brought down to a byte an element so that it can be painted.
struct ColorField {
    static constexpr int level_count = 255;
    static constexpr uint8_t no_level = 255;  ///< For what has no value.
    static constexpr int category_levels = 8;

    std::string name;
    Domain domain = Domain::face;
    bool categories = false;  ///< If set, levels only tell values apart, and repeat.
    bool logarithmic = false;
    double low = 0, high = 0;        ///< The values of the first and last level.
    double least = 0, greatest = 0;  ///< Of the finite values.
    uint64_t missing = 0;

    /// Of each vertex or each triangle, mesh after mesh.
    Buffer<uint8_t> levels;
    std::array<uint64_t, level_count> counts{};  ///< Of vertices or faces.
    /// For categories: the names of the values that have each level; a few at most.
    std::array<std::vector<std::string>, category_levels> names;

    /// The value that lies `fraction` of the way from `low` to `high`.
    double value_at(double fraction) const;
};

/// Without a `range`, the levels span the finite values. Meshes that lack the column get
/// `no_level`.
ColorField make_field(const std::shared_ptr<const Scene>& scene,
                      const std::shared_ptr<const Report>& report, Domain domain,
                      const std::string& name, const std::optional<dvec2>& range,
                      Progress& progress);

}  // namespace triscope
