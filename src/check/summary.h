#pragma once

#include "base/progress.h"
#include "check/report.h"
#include "scene/scene.h"

namespace triscope {

/// What one mesh adds to the summary, in its own coordinates.
struct MeshFigures {
    uint64_t components = 0;
    double area = 0;
    std::optional<double> volume;
    int64_t euler = 0;  ///< Vertices − edges + faces.
    bool orientable = true;
    std::optional<double> closing_weld;
    std::array<uint64_t, defect_kinds> counts{};
    Buffer<uint32_t> face_components;  ///< Only with the marks.

    uint64_t count(Defect kind) const { return counts[static_cast<size_t>(kind)]; }
};

/// `figures` has an entry for each mesh.
Summary summarize(const Scene& scene, std::span<const MeshFigures> figures,
                  const Progress& progress);

}  // namespace triscope
