#pragma once

#include "scene/mesh.h"

// Putting a mesh in its default pose: morph targets first, then the skin. The positions as stored
// move to `Mesh::unposed_positions`. Normals must have one value a vertex, or none.

namespace triscope {

/// Adds `weight` times a target's offsets to the positions, and to the normals if it has any.
void apply_morph(Mesh& mesh, double weight, const Numbers<3>& position_offsets,
                 const Numbers<3>& normal_offsets);

/// How strongly a joint pulls on a vertex.
struct Influence {
    uint32_t vertex = 0;
    uint32_t joint = 0;
    double weight = 0;
};

/// Moves each vertex to the weighted mean of where `joints` take it, which is in the world.
/// `fallback` places a vertex that no joint pulls on. Influences out of range are passed over.
void apply_skin(Mesh& mesh, std::span<const dmat4> joints, std::span<const Influence> influences,
                const dmat4& fallback);

}  // namespace triscope
