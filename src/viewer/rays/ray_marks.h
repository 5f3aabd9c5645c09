#pragma once

#include "viewer/overlay.h"

namespace triscope {

/// A ray with a point on it to hold it by, since a direction's own length may be far too short or
/// long to see.
struct HeldRay {
    Ray ray;
    double reach = 1;  ///< The t of that point; positive.

    dvec3 end() const { return ray.at(reach); }
    bool operator==(const HeldRay&) const = default;
};

/// The names of the two handles.
constexpr std::string_view ray_origin_handle = "ray-origin";
constexpr std::string_view ray_end_handle = "ray-end";

struct RayMarks {
    bool handles = true;
    double last_t = 0;  ///< The line runs on, dashed, at least this far.
};

/// Draws the ray solid from tmin to its held point or tmax, and dashed elsewhere.
void mark_ray(Overlay& overlay, const HeldRay& held, const RayMarks& marks = {});

/// The ray with one handle moved to `point`. The other handle stays, and so does the length of
/// the direction. Any other handle, or a move that leaves no direction, changes nothing.
HeldRay dragged_ray(const HeldRay& held, std::string_view handle, const dvec3& point);

}  // namespace triscope
