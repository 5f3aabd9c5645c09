#include "viewer/marks.h"

#include <fmt/format.h>

#include <algorithm>

namespace triscope {
namespace {

/// A face with more corners than this is not outlined.
constexpr size_t most_outlined_corners = 4096;

void outline_face(Overlay& overlay, const Scene& scene, uint32_t instance, uint32_t face,
                  const Stroke& stroke) {
    if (scene.mesh_of(instance).face_vertices(face).size() > most_outlined_corners) return;
    overlay.outline(selection_points(scene, face_selection(scene, instance, face)), stroke);
}

void fill_face(Overlay& overlay, const Scene& scene, const Selection& selection) {
    const Mesh& mesh = scene.mesh_of(selection.instance);
    if (mesh.face_vertices(selection.face).size() > most_outlined_corners) return;
    for (uint32_t t = selection.triangle;
         t < mesh.triangle_count() && mesh.face_of(t) == selection.face; ++t)
        if (const auto corners = scene.world_triangle(selection.instance, t))
            overlay.polygon(*corners, faded(overlay.palette().selection, 0.3));
}

void mark_normals(Overlay& overlay, const HitRecord& hit) {
    const Palette& palette = overlay.palette();
    const auto mark = [&](const dvec3& normal, double points, const char* name, Rgba color) {
        const dvec3 tip = hit.point + normal * overlay.world_length(hit.point, points);
        overlay.arrow(hit.point, tip, {.color = color, .width = 2, .halo = true});
        overlay.label(tip, name, color, hit.point);
    };
    mark(hit.normal.value, 130, "N", palette.normal);
    mark(hit.geometric_normal, 85, "Ng", palette.geometric_normal);
}

void mark_triangle(Overlay& overlay, const Selection& selection, const Triangle& corners,
                   std::span<const uint32_t> vertices) {
    const Palette& palette = overlay.palette();
    const dvec3 centroid = interpolate(corners, dvec3(1.0 / 3));
    for (int k = 0; k < 3; ++k)
        overlay.label(corners[k], fmt::format("V{} · {}", k, vertices[k]), palette.corners[k],
                      centroid);
    if (selection.hit) {
        for (int k = 0; k < 3; ++k)
            overlay.polygon(
                Triangle{selection.hit->point, corners[(k + 1) % 3], corners[(k + 2) % 3]},
                faded(palette.corners[k], 0.62));
    } else {
        overlay.polygon(corners, faded(palette.selection, 0.3));
    }
    overlay.outline(corners, {.color = palette.selection, .width = 1.75, .halo = true});

    // The dots shrink with the triangle, so that they do not bury it.
    const double across = magnitude(bounds(corners).size()) / overlay.world_length(centroid, 1);
    const double radius = across > 16 ? std::min(across / 10, 4.5) : 1.6;
    for (int k = 0; k < 3; ++k) overlay.point(corners[k], palette.corners[k], radius);
    if (!selection.hit) return;
    mark_normals(overlay, *selection.hit);
    overlay.point(selection.hit->point, palette.hit, std::max(0.75 * radius, 2.0));
}

}  // namespace

void mark_hover(Overlay& overlay, const Stage& stage) {
    if (!stage.hover) return;
    const Scene& scene = *stage.scene;
    const Hit& hit = *stage.hover;
    const Rgba color = overlay.palette().hover;
    if (const auto corners = scene.world_triangle(hit.instance, hit.triangle))
        overlay.polygon(*corners, faded(color, 0.25));
    outline_face(overlay, scene, hit.instance, scene.mesh_of(hit.instance).face_of(hit.triangle),
                 {faded(color, 0.9), 1.25});
}

void mark_selection(Overlay& overlay, const Stage& stage) {
    if (!stage.selection) return;
    const Scene& scene = *stage.scene;
    const Selection& selection = *stage.selection;
    const Stroke stroke{.color = overlay.palette().selection, .width = 1.75, .halo = true};

    if (selection.face == no_id) {
        const std::vector<dvec3> ends = selection_points(scene, selection);
        if (ends.size() == 2) overlay.line(ends[0], ends[1], {stroke.color, 3, false, false, true});
        for (const uint32_t vertex : selection.vertices) {
            if (vertex == no_id) continue;
            const Selection end = vertex_selection(scene, selection.instance, vertex);
            for (const dvec3& point : selection_points(scene, end)) {
                overlay.point(point, stroke.color, 5);
                overlay.label(point, fmt::format("vertex {}", vertex), stroke.color);
            }
        }
        return;
    }

    const Mesh& mesh = scene.mesh_of(selection.instance);
    const bool polygon = mesh.face_vertices(selection.face).size() != 3;
    const bool whole = polygon && selection.kind == Selection::Kind::face;
    const auto corners =
        whole ? std::nullopt : scene.world_triangle(selection.instance, selection.triangle);
    if (whole) fill_face(overlay, scene, selection);
    if (polygon || !corners)
        outline_face(overlay, scene, selection.instance, selection.face,
                     corners
                         ? Stroke{.color = stroke.color, .width = 1, .dashed = true, .halo = true}
                         : stroke);
    if (corners)
        mark_triangle(overlay, selection, *corners,
                      mesh.triangles().vertex_ids.subspan(3 * size_t{selection.triangle}, 3));
}

void mark_pins(Overlay& overlay, const Stage& stage) {
    for (size_t i = 0; i < stage.pins.size(); ++i) {
        overlay.point(stage.pins[i].point, overlay.palette().pin, 4);
        overlay.label(stage.pins[i].point, fmt::format("pin {}", i + 1), overlay.palette().pin);
    }
}

void mark_axes(Overlay& overlay) {
    Drawing& drawing = overlay.drawing();
    const CameraAxes axes = overlay.camera().axes();
    const dvec2 center(50, drawing.size.y - 50);
    std::vector<dvec2> disc;
    for (int degrees = 0; degrees < 360; degrees += 8)
        disc.push_back(center + 40.0 * dvec2(std::cos(glm::radians(1.0 * degrees)),
                                             std::sin(glm::radians(1.0 * degrees))));
    drawing.polygon(std::move(disc), faded(overlay.palette().panel, 0.7));
    std::array order = {0, 1, 2};
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return axes.back[a] < axes.back[b]; });
    for (const int k : order) {
        const dvec2 along(axes.right[k], -axes.up[k]);
        const Rgba color = overlay.palette().axes[k];
        drawing.line(center, center + 22.0 * along, {color, 2});
        // An axis that points at the eye, or lies behind another, has no room for its name.
        const auto hides = [&](int other) {
            const dvec2 nearer(axes.right[other], -axes.up[other]);
            return axes.back[other] > axes.back[k] && glm::distance(nearer, along) < 0.5;
        };
        if (glm::length(along) > 0.2 && std::none_of(order.begin(), order.end(), hides))
            drawing.label(center + 22.0 * along + 9.0 * glm::normalize(along), {"XYZ"[k]}, color,
                          dvec2(0), false);
    }
}

}  // namespace triscope
