#pragma once

#include "learn/figure.h"

// What a point's weights say, and what they blend.

namespace triscope::learn {

/// The signs of w, u and v: "+ − +".
std::string sign_text(const dvec3& weights);

/// Which of the seven regions, or which edge or corner, in words: "beyond the edge V2V0".
std::string region_text(const dvec3& weights);

/// A pinhole camera at the ray's origin that looks at the middle of the studied triangle.
struct Perspective {
    dvec3 depths{0};                 ///< Of the corners.
    std::array<dvec2, 3> picture{};  ///< Where they appear; y runs up.

    /// The weights, measured in the picture, of the point with `weights` in space. Blending with
    /// these is affine mapping.
    dvec3 screen_weights(const dvec3& weights) const;
};

/// Nothing unless the whole triangle is in front of that camera.
std::optional<Perspective> perspective_of(const Figure& figure);

}  // namespace triscope::learn
