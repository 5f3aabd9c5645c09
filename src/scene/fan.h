#pragma once

#include <vector>

#include "scene/blades.h"

// The normal at a vertex that the file gives none: the angle-weighted mean of the fan of triangles
// around it, except across creases. The picker and the renderer both take it from here.

namespace triscope {

/// A vertex is smooth if no triangle around it leans further than 35° from their mean.
inline const double smooth_cosine = std::cos(glm::radians(35.0));

/// One triangle of the fan around a vertex. If it is invalid or has no area, both are zero.
struct Blade {
    dvec3 normal;
    double angle;
};

/// The blade at each of these places in the triangles' `vertex_ids`.
std::vector<Blade> blades_at(const TriangleList& triangles, std::span<const uint32_t> places);

/// The one normal of a smooth vertex; nothing if it lies on a crease.
std::optional<dvec3> shared_normal(std::span<const Blade> fan);

/// The normal at a creased vertex, for the triangle that faces along `own`.
dvec3 creased_normal(std::span<const Blade> fan, const dvec3& own);

}  // namespace triscope
