#pragma once

#include <optional>
#include <span>

#include "pick/camera.h"
#include "viewer/drawing.h"

namespace triscope {

/// World-space marks painted over the finished picture, so changing them never redraws the mesh.
/// Nothing hides them. For more than a few thousand, or for depth, use a Frame's layers. Marks that
/// are not finite or lie behind the eye are clipped or left out.
class Overlay {
public:
    /// `scale` is the number of the camera's pixels to a point.
    Overlay(const Camera& camera, const Palette& palette, double scale = 1);

    const Camera& camera() const { return camera_; }
    const Palette& palette() const { return *palette_; }

    void point(const dvec3& at, Rgba color, double radius = 4);
    void line(const dvec3& from, const dvec3& to, Stroke stroke);
    void arrow(const dvec3& from, const dvec3& to, Stroke stroke);
    void outline(std::span<const dvec3> corners, Stroke stroke);
    void polygon(std::span<const dvec3> corners, Rgba fill);  ///< Convex.
    void box(const Box& box, Stroke stroke, const dmat4& to_world = dmat4(1));

    /// Earlier labels get the better places. It prefers the side that is away from `away_from`.
    void label(const dvec3& at, std::string text, Rgba color,
               const std::optional<dvec3>& away_from = {});

    /// A dot that can be dragged; see `Mode::dragged`. `name` is one word.
    void handle(std::string name, const dvec3& at, Rgba color, std::string tooltip);

    /// The world length that looks `points` long at `at`, for marks of a fixed size on screen.
    double world_length(const dvec3& at, double points) const;

    /// Where a world point lands in the drawing, unless it is behind the eye.
    std::optional<dvec2> project(const dvec3& at) const;

    /// The marks so far. Legends and other flat marks can be added to it directly.
    Drawing& drawing() { return drawing_; }
    const Drawing& drawing() const { return drawing_; }

    struct Handle {
        std::string name, tooltip;
        dvec3 at{0};
        dvec2 pixel{0};
    };
    const std::vector<Handle>& handles() const { return handles_; }
    /// The handle within reach of a pixel, or null.
    const Handle* handle_at(const dvec2& pixel) const;

private:
    Camera camera_;
    const Palette* palette_;
    double scale_;
    Drawing drawing_;
    std::vector<Handle> handles_;
};

}  // namespace triscope
