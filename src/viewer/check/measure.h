#pragma once

#include "viewer/viewer.h"

// Distances and angles along the chain of pins.

namespace triscope {

/// What a pin makes with those before it. Angles are in degrees.
struct PinMeasure {
    std::optional<dvec3> step;           ///< From the pin before.
    std::optional<double> angle;         ///< At this pin, between the one before and the next.
    std::optional<double> normal_angle;  ///< Between its face and that of the pin before.
};

std::vector<PinMeasure> measure_pins(std::span<const HitRecord> pins);

/// A row for each pin, at full precision.
std::string pins_csv(std::span<const HitRecord> pins);

/// The lines between the pins, with their lengths and angles.
void mark_measures(Overlay& overlay, std::span<const HitRecord> pins);

}  // namespace triscope
