#pragma once

#include <array>
#include <glm/glm.hpp>

#include "geometry/verdict.h"

namespace triscope {

/// sRGB and straight alpha.
using Rgba = glm::u8vec4;

constexpr Rgba rgb(uint32_t hex) { return {hex >> 16 & 255, hex >> 8 & 255, hex & 255, 255}; }

/// `color` with its alpha multiplied by `opacity`.
inline Rgba faded(Rgba color, double opacity) {
    return {color.r, color.g, color.b, static_cast<uint8_t>(color.a * opacity)};
}

/// Every colour that means something. Hues come from Okabe and Ito's colour-blind-safe set, made
/// lighter or darker so that each is legible as text on `panel`.
struct Palette {
    Rgba panel, field, border;  ///< Backgrounds of panels and of controls, and lines between them.
    Rgba plate;                 ///< Behind labels, and around marks to part them from the mesh.
    Rgba text, muted, accent;
    Rgba good, warning, error;

    std::array<Rgba, 3> corners;  ///< V0 and w, V1 and u, V2 and v.
    Rgba selection, hover, hit, ray, pin;
    Rgba geometric_normal, normal;
    std::array<Rgba, 3> axes;

    std::array<Rgba, 5> verdicts;
    std::array<Rgba, 11> reasons;  ///< Shades of their verdicts.
    Rgba skipped;                  ///< Not reached by the BVH.
    Rgba farther_hit;              ///< A valid hit that lost to a nearer one.
    std::array<Rgba, 8> series;    ///< For anything else that needs telling apart.

    Rgba of(Verdict verdict) const { return verdicts[static_cast<size_t>(verdict)]; }
    Rgba of(Reason reason) const { return reasons[static_cast<size_t>(reason)]; }
};

const Palette& palette_for(bool dark);

/// A sequential ramp from 0 to 1 that brightens evenly, for heat maps and scalars.
Rgba ramp(double value);

}  // namespace triscope
