#pragma once

#include <array>
#include <optional>

#include "geometry/box.h"
#include "geometry/ray.h"

// The one mapping between pixels and the world, shared by the picker and the renderer. Pixels run
// from the top left, and the first pixel's centre is (0.5, 0.5).

namespace triscope {

/// Unit and at right angles. The camera looks along -back.
struct CameraAxes {
    dvec3 right, up, back;
};

struct Camera {
    dvec3 eye{0, 0, 5};
    dvec3 target{0};    ///< In the middle of the picture, and what orbits turn around.
    dvec3 up{0, 1, 0};  ///< Any vector that points up the picture.
    double fov = 35;    ///< Vertical, in degrees. Kept, but unused, while orthographic.
    std::optional<double> ortho_height;  ///< If set, the view is orthographic and this tall.
    glm::ivec2 size{1280, 800};

    CameraAxes axes() const;
    double distance() const { return magnitude(eye - target); }

    /// How far `point` lies in front of the eye.
    double depth_of(const dvec3& point) const { return glm::dot(eye - point, axes().back); }

    /// The height of the world that the picture spans at `depth`.
    double height_at(double depth) const;

    /// The length in the world that covers one pixel at `point`.
    double pixel_length(const dvec3& point) const { return height_at(depth_of(point)) / size.y; }

    bool operator==(const Camera&) const = default;
};

/// Why the camera cannot be used, or null if it can. All else here takes only valid cameras.
const char* camera_fault(const Camera& camera);

/// The depth before which nothing is drawn or picked: 0 if orthographic, else a small fraction of
/// the distance to the target or to the far side of the scene, whichever is less.
double near_depth(const Camera& camera, const Box& scene_bounds = {});

/// The least and greatest depth in a box that is not empty.
dvec2 depth_range(const Camera& camera, const Box& box);

/// The ray through `pixel`: from the eye, or from the eye's plane if orthographic, with a unit
/// direction and tmin at the near plane.
Ray pixel_ray(const Camera& camera, const dvec2& pixel, const Box& scene_bounds = {});

/// The point at `depth` that shows at `pixel`.
dvec3 unproject(const Camera& camera, const dvec2& pixel, double depth);

/// The pixel where `point` shows, perhaps outside the picture; nothing if it is behind the camera.
std::optional<dvec2> project(const Camera& camera, const dvec3& point);

/// The part of a segment that is in front of the camera and in or close to the picture.
std::optional<std::array<dvec2, 2>> project_segment(const Camera& camera, const dvec3& from,
                                                    const dvec3& to);

/// The steps of `project`, set up once for many points. A view point is (right, up, depth) from
/// the eye.
class Projector {
public:
    explicit Projector(const Camera& camera);

    dvec3 in_view(const dvec3& point) const { return to_view_ * (point - eye_); }
    double pixel_length(double depth) const { return pixel_at_eye_ + pixel_per_depth_ * depth; }
    dvec2 pixel_of(const dvec3& view) const {
        return middle_ + dvec2(view.x, -view.y) / pixel_length(view.z);
    }
    bool in_front(const dvec3& view) const { return pixel_length(view.z) > 0 && is_finite(view); }

    /// The view points that `project_segment` keeps.
    std::optional<std::array<dvec3, 2>> clipped(const dvec3& from, const dvec3& to) const;

private:
    dvec3 eye_;
    dmat3 to_view_;
    dvec2 middle_;
    double pixel_at_eye_, pixel_per_depth_, nearest_;
};

}  // namespace triscope
