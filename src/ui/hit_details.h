#pragma once

#include "ui/ui.h"

// The parts of the hit panel that list numbers.

namespace triscope {

/// t, the point, and where on the triangle it lies.
void hit_summary(Ui& ui, const HitRecord& hit);
/// Weights × corner values = result, for the normal, the position and each attribute.
void interpolation_sections(Ui& ui, const HitRecord& hit);
/// A face's vertex ids and their coordinates as stored.
void corner_section(Ui& ui, const Mesh& mesh, uint32_t face);
/// Edge lengths, angles and area.
void shape_section(Ui& ui, const Triangle& triangle);
/// A face's group, material and custom properties.
void face_attributes(Ui& ui, const Scene& scene, const Selection& selection);
void vertex_attributes(Ui& ui, const Scene& scene, uint32_t instance, uint32_t vertex);

}  // namespace triscope
