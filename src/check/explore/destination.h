#pragma once

#include "base/progress.h"
#include "scene/scene.h"

namespace triscope {

/// What the go-to box was asked for.
struct Destination {
    enum class Kind : uint8_t { face, triangle, vertex, edge, line, point };

    Kind kind = Kind::face;
    std::array<uint32_t, 2> ids{no_id, no_id};
    dvec3 point{0};  ///< In the world.
    std::optional<uint32_t> mesh, instance;
};

/// Reads "1207" or "face 1207", "triangle 5", "vertex 3", "edge 3 4", "line 7,391" or three
/// coordinates, with "mesh M" or "instance I" before or after. Words may be cut short. Throws
/// Error.
Destination parse_destination(std::string_view text);

/// The face on a line of a text file, or else the vertex. Throws an Error that names the nearest
/// line that has either.
Destination element_on_line(const Scene& scene, uint32_t line);

/// The face nearest to `point`, or the vertex if one is about as near. Its `point` is the nearest
/// on it. Throws Error if the scene has no finite vertex.
Destination element_near(const Scene& scene, const dvec3& point, const Progress& progress);

}  // namespace triscope
