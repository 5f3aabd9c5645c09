#pragma once

#include "pick/camera.h"
#include "scene/scene.h"

// Each function returns a moved copy of a valid camera. A move that doubles cannot express, such as
// a zoom past the last digit of the target, returns the camera as it was.

namespace triscope {

dvec3 up_vector(UpAxis up);

/// Where the camera stands. `home` is above, to the right and in front.
enum class Side : uint8_t { home, front, back, right, left, top, bottom };

/// Looks at the same target, from the same distance, from `side`.
Camera viewed_from(const Camera& camera, Side side, UpAxis up);

/// Looks the same way, with `box` filling most of the picture. A point is only centred, and an
/// empty box changes nothing.
Camera framing(const Camera& camera, const Box& box);

/// The view of all of `bounds` that a file opens with, in the size and projection of `camera`.
Camera home_view(const Camera& camera, const Box& bounds, UpAxis up);

/// Turntable: the model follows a drag of `radians` right and down, stopping at the poles.
Camera orbited(const Camera& camera, const dvec2& radians, UpAxis up);

/// What is at the target's depth follows a drag of `pixels`.
Camera panned(const Camera& camera, const dvec2& pixels);

/// Magnifies by `factor` while `anchor` keeps its pixel. The target moves to the anchor's depth, so
/// zooming nears a surface for ever and never passes through it.
Camera zoomed(const Camera& camera, double factor, const dvec3& anchor);

/// Slides sideways until `point` is the target.
Camera with_pivot(const Camera& camera, const dvec3& point);

/// Switches projection; what is at the target's depth keeps its size.
Camera with_orthographic(const Camera& camera, bool orthographic);

/// An orthographic camera sees nothing behind its eye. This backs the eye away until all of
/// `bounds` is in front, which changes nothing else in the picture. Apply it after each move.
Camera clear_of(const Camera& camera, const Box& bounds);

/// The camera `fraction` of the way through a flight, with the size and projection of `to`.
Camera between(const Camera& from, const Camera& to, double fraction);

}  // namespace triscope
