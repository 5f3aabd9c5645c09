#include "viewer/check/finding_marks.h"

#include <fmt/core.h>

#include <numbers>

#include "check/face_shape.h"
#include "explain/scene_triangles.h"

namespace triscope {
namespace {

/// How many faces, and how many edges, of one finding the overlay draws.
constexpr size_t most_marked = 2000;

/// A mesh's elements in the world. What has no finite place is left out.
struct PlacedMesh {
    const Scene& scene;
    uint32_t instance;

    const Mesh& mesh() const { return scene.mesh_of(instance); }

    std::optional<dvec3> vertex(uint32_t id) const {
        if (id >= mesh().positions.size()) return std::nullopt;
        const dvec3 point = place(mesh().positions[id]);
        return is_finite(point) ? std::optional(point) : std::nullopt;
    }
    dvec3 place(const dvec3& point) const {
        return transform_point(scene.instances[instance].to_world, point);
    }

    std::vector<dvec3> corners(uint32_t face) const {
        return selection_points(scene, face_selection(scene, instance, face));
    }

    template <class Visit>
    void for_each_triangle(uint32_t face, const Visit& visit) const {
        for (auto [i, end] = triangles_of(mesh(), face); i < end; ++i)
            if (const auto triangle = scene.world_triangle(instance, i)) visit(*triangle);
    }

    Box box_of(uint32_t face) const {
        Box box;
        for (const dvec3& corner : corners(face)) box.extend(corner);
        return box;
    }
};

void add_face_mark(Layer& layer, const PlacedMesh& placed, uint32_t face, bool outlined,
                   bool dotted) {
    placed.for_each_triangle(face, [&](const Triangle& t) {
        layer.triangles.insert(layer.triangles.end(), t.begin(), t.end());
    });
    if (!outlined) return;
    const std::vector<dvec3> corners = placed.corners(face);
    for (size_t k = 0; k < corners.size(); ++k)
        layer.lines.insert(layer.lines.end(), {corners[k], corners[(k + 1) % corners.size()]});
    if (dotted && !corners.empty()) layer.points.push_back(placed.box_of(face).center());
}

/// Around the isolated triangles; nothing if all are shown.
std::optional<Box> isolated_box(const Scene& scene, const Visibility& visibility) {
    if (!visibility.isolated) return std::nullopt;
    Box box;
    for (const uint64_t number : *visibility.isolated) {
        if (number >= scene.triangle_count()) continue;
        const TriangleId id = numbered_triangle(scene, number);
        if (const auto t = scene.world_triangle(id.instance, id.triangle)) box.extend(bounds(*t));
    }
    return box;
}

}  // namespace

Layer kind_layer(const Scene& scene, Defect kind, std::span<const DefectMark> marks,
                 const Visibility& visibility, size_t& room, const Progress& progress) {
    const ElementType type = info_of(kind).marks;
    // A face with no area needs a dot to be seen; many faces side by side read better without
    // lines.
    const bool dotted = kind == Defect::degenerate_face || kind == Defect::bad_index;
    const bool outlined =
        dotted || kind == Defect::sliver || (kind != Defect::inside_out && marks.size() < 5000);
    const std::optional<Box> isolated = isolated_box(scene, visibility);
    const auto in_view = [&](const std::optional<dvec3>& p) {
        return p && (!isolated || isolated->overlaps({*p, *p}));
    };

    Layer layer{.width = type == ElementType::face && !dotted ? 1.25F : 2.25F,
                .hidden_opacity = kind == Defect::inside_out ? 0 : 0.25F};
    for (uint32_t instance = 0; instance < scene.instances.size(); ++instance) {
        if (instance < visibility.hidden.size() && visibility.hidden[instance]) continue;
        const PlacedMesh placed{scene, instance};
        const uint32_t mesh = scene.instances[instance].mesh;
        for (auto at = std::ranges::lower_bound(marks, mesh, {}, &DefectMark::mesh);
             at != marks.end() && at->mesh == mesh; ++at) {
            const DefectMark& mark = *at;
            progress.throw_if_cancelled();
            if (type == ElementType::face) {
                if (isolated && !std::ranges::all_of(placed.corners(mark.id), in_view)) continue;
                add_face_mark(layer, placed, mark.id, outlined, dotted);
            } else {
                const auto from = placed.vertex(mark.id),
                           to = type == ElementType::edge ? placed.vertex(mark.other) : from;
                if (!from || !to || !in_view(from) || !in_view(to)) continue;
                if (type == ElementType::edge)
                    layer.lines.insert(layer.lines.end(), {*from, *to});
                else
                    layer.points.push_back(*from);
            }
            if (--room == 0) return layer;
        }
    }
    return layer;
}

void mark_finding(Overlay& overlay, const Scene& scene, uint32_t instance, Defect kind,
                  const Finding& finding, Rgba color) {
    const PlacedMesh placed{scene, instance};
    const Palette& palette = overlay.palette();
    const bool of_faces = info_of(kind).marks == ElementType::face;
    const auto point = finding.point ? std::optional(placed.place(*finding.point)) : std::nullopt;
    if (const auto pixel = point ? overlay.project(*point) : std::nullopt) {
        constexpr double radius = 15;
        std::vector<dvec2> ring;
        ring.reserve(32);
        for (int i = 0; i < 32; ++i) {
            const double angle = i * std::numbers::pi / 16;
            ring.push_back(*pixel + radius * dvec2(std::cos(angle), std::sin(angle)));
        }
        overlay.drawing().outline(ring, {.color = palette.selection, .width = 2, .halo = true});
        overlay.drawing().label(*pixel + 0.7 * dvec2(radius, -radius), info_of(kind).title, color);
    }

    const size_t face_count =
        kind == Defect::hole
            ? 0
            : std::min(finding.faces.size(), kind == Defect::inside_out ? 1 : most_marked);
    for (size_t i = 0; i < face_count; ++i) {
        const std::vector<dvec3> corners = placed.corners(finding.faces[i]);
        if (corners.size() > most_marked) continue;
        const Rgba own = of_faces && i == 0 ? color : palette.selection;
        placed.for_each_triangle(finding.faces[i], [&](const Triangle& t) {
            overlay.polygon(t, faded(own, of_faces ? 0.3 : 0.1));
        });
        overlay.outline(corners, {.color = faded(own, of_faces ? 1 : 0.7),
                                  .width = of_faces ? 2.0 : 1.0,
                                  .halo = of_faces});
        if (face_count > 6 || corners.empty()) continue;
        dvec3 middle(0);
        for (const dvec3& corner : corners) middle += corner / static_cast<double>(corners.size());
        overlay.label(middle, fmt::format("face {}", finding.faces[i]), own, point);
    }
    for (size_t i = 0; i < std::min(finding.edges.size(), most_marked); ++i)
        if (const auto from = placed.vertex(finding.edges[i][0]),
            to = placed.vertex(finding.edges[i][1]);
            from && to)
            overlay.line(*from, *to,
                         {.color = color, .width = 3, .halo = finding.edges.size() == 1});
    for (size_t i = 0; finding.vertices.size() <= 4 && i < finding.vertices.size(); ++i) {
        const auto at = placed.vertex(finding.vertices[i]);
        const auto earlier = std::span(finding.vertices).first(i);
        if (!at || std::ranges::count(earlier, finding.vertices[i]) > 0) continue;
        overlay.point(*at, color, 3.5);
        overlay.label(*at, fmt::format("vertex {}", finding.vertices[i]), palette.text, point);
    }
}

std::optional<Selection> finding_selection(const Scene& scene, uint32_t instance, Defect kind,
                                           const Finding& finding) {
    if (!finding.edges.empty())
        return edge_selection(scene, instance, finding.edges[0][0], finding.edges[0][1]);
    if (info_of(kind).marks == ElementType::vertex)
        return vertex_selection(scene, instance, finding.vertices[0]);
    if (finding.faces.empty()) return std::nullopt;
    return face_selection(scene, instance, finding.faces[0]);
}

Vantage finding_vantage(const Scene& scene, uint32_t instance, Defect kind,
                        const Finding& finding) {
    if (!finding.point) return {};
    const PlacedMesh placed{scene, instance};
    const dvec3 point = placed.place(*finding.point);
    Vantage vantage;
    Box all, smallest;
    const size_t stride = 1 + finding.faces.size() / most_marked;
    for (size_t i = 0; i < finding.faces.size(); i += stride) {
        const Box box = placed.box_of(finding.faces[i]);
        all.extend(box);
        if (smallest.empty() || magnitude(box.size()) < magnitude(smallest.size())) smallest = box;
        // Faces that cross may face any way, so there the first decides.
        const auto shape = measure_face(placed.mesh(), finding.faces[i]);
        if (shape && (i == 0 || kind != Defect::self_intersection)) vantage.facing += shape->normal;
    }
    vantage.facing = normal_matrix(scene.instances[instance].to_world) * vantage.facing;
    // These face the wrong way, and are best seen from the side that their neighbours face.
    if (kind == Defect::flipped_face) vantage.facing = -vantage.facing;
    if (kind == Defect::inside_out) return {all};

    Box subject = kind == Defect::self_intersection || info_of(kind).marks == ElementType::vertex
                      ? smallest
                      : all;
    if (!finding.edges.empty()) subject = {};
    for (const auto& edge : finding.edges)
        for (const uint32_t end : edge) subject.extend(placed.vertex(end).value_or(point));
    // Leave room for the neighbours, but no more than the whole scene needs.
    const double size = subject.empty() ? 0 : max_norm(subject.size());
    const double room = finding.edges.size() > 4 ? 0.55 : 0.9;
    const double reach =
        std::min(room * size, std::max(0.5 * size, 0.35 * max_norm(scene.bounds.size())));
    vantage.box = {point - reach, point + reach};
    return vantage;
}

}  // namespace triscope
