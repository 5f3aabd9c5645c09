#include "viewer/check/annotations.h"

#include <fmt/core.h>

#include <set>

#include "check/face_shape.h"
#include "check/tally.h"

namespace triscope {
namespace {

using AnnotatedView = Annotations::View;

/// A scene with more triangles than this has glyphs only on a sample of those in view.
constexpr uint64_t most_glyph_triangles = 20'000;
constexpr size_t most_labels = 300;
/// A face is labelled once it is about this many points across.
constexpr double labelled_size = 60;

std::optional<Hit> hit_at(const AnnotatedView& view, const Camera& camera, const dvec2& pixel) {
    Ray ray = pixel_ray(camera, pixel, view.picker->scene().bounds);
    ray.cull_back = view.cull_back;
    return ray_fault(ray) ? std::nullopt : view.picker->nearest(ray, view.visibility);
}

/// The distinct triangles under a grid of pixels, from the middle of the picture outwards.
std::vector<Hit> sampled_triangles(const AnnotatedView& view, const Camera& camera,
                                   double spacing) {
    std::vector<dvec2> offsets;
    const glm::ivec2 reach = dvec2(camera.size) / (2 * spacing);
    for (int y = -reach.y; y <= reach.y; ++y)
        for (int x = -reach.x; x <= reach.x; ++x) offsets.emplace_back(x * spacing, y * spacing);
    std::ranges::stable_sort(offsets, {},
                             [](const dvec2& offset) { return glm::dot(offset, offset); });
    std::vector<Hit> hits;
    std::set<std::pair<uint32_t, uint32_t>> seen;
    for (const dvec2& offset : offsets)
        if (const auto hit = hit_at(view, camera, dvec2(camera.size) / 2.0 + offset);
            hit && seen.emplace(hit->instance, hit->triangle).second)
            hits.push_back(*hit);
    return hits;
}

std::vector<Hit> shown_triangles(const AnnotatedView& view) {
    const Scene& scene = view.picker->scene();
    const Visibility& visibility = view.visibility;
    std::vector<Hit> hits;
    for (uint32_t i = 0; i < scene.instances.size(); ++i) {
        if (i < visibility.hidden.size() && visibility.hidden[i]) continue;
        for (uint32_t t = 0; t < scene.mesh_of(i).triangle_count(); ++t) {
            const auto corners = scene.world_triangle(i, t);
            if (!corners ||
                (visibility.isolated &&
                 !std::ranges::binary_search(*visibility.isolated, scene.triangles_before[i] + t)))
                continue;
            if (!visibility.section ||
                glm::dot(*visibility.section, dvec4(interpolate(*corners, dvec3(1.0 / 3)), 1)) <= 0)
                hits.push_back({{.w = 1}, i, t});
        }
    }
    return hits;
}

/// Points have no triangles to sample, so some thousands of them are taken evenly.
void add_point_glyphs(Layer& layer, const AnnotatedView& view) {
    const Scene& scene = view.picker->scene();
    size_t total = 0;
    for (uint32_t i = 0; i < scene.instances.size(); ++i) total += scene.mesh_of(i).points.size();
    const double length = view.scale * magnitude(scene.bounds.size()) / 60;
    for (uint32_t i = 0; i < scene.instances.size(); ++i) {
        const Mesh& mesh = scene.mesh_of(i);
        const dmat4& to_world = scene.instances[i].to_world;
        if (mesh.normals.domain != Domain::vertex ||
            (i < view.visibility.hidden.size() && view.visibility.hidden[i]))
            continue;
        for (size_t k = 0; k < mesh.points.size(); k += 1 + total / most_glyph_triangles) {
            const uint32_t index = mesh.normals.index_of(mesh.points[k]);
            const dvec3 foot = transform_point(to_world, mesh.positions[mesh.points[k]]);
            if (index != no_id && is_finite(foot))
                layer.lines.insert(layer.lines.end(),
                                   {foot, foot + length * unit(normal_matrix(to_world) *
                                                               mesh.normals.values[index])});
        }
    }
}

Layer glyphs_of(const AnnotatedView& view, Progress& progress) {
    const std::vector<Hit> hits =
        view.camera
            ? sampled_triangles(view, *view.camera, std::max(view.camera->size.y / 40.0, 4.0))
            : shown_triangles(view);
    const Scene& scene = view.picker->scene();
    // One length for all: that of a typical edge, but long enough to see.
    std::vector<double> sizes;
    for (const Hit& hit : hits)
        if (const auto t = scene.world_triangle(hit.instance, hit.triangle))
            sizes.push_back(std::max(
                0.6 * max_norm(bounds(*t).size()),
                view.camera ? view.camera->pixel_length((*t)[0]) * view.camera->size.y / 45 : 0));
    std::ranges::sort(sizes);
    const double length =
        sizes.empty()
            ? 0
            : view.scale * std::min(sizes[sizes.size() / 2], magnitude(scene.bounds.size()) / 15);

    Layer layer{.color = view.color, .width = 1.25};
    std::set<std::array<double, 6>> seen;
    const auto add = [&](const dvec3& foot, const dvec3& normal) {
        const dvec3 tip = foot + length * unit(normal);
        if (seen.insert({foot.x, foot.y, foot.z, tip.x, tip.y, tip.z}).second)
            layer.lines.insert(layer.lines.end(), {foot, tip});
    };
    for (const Hit& hit : hits) {
        progress.throw_if_cancelled();
        const Mesh& mesh = scene.mesh_of(hit.instance);
        const dmat4& to_world = scene.instances[hit.instance].to_world;
        const uint32_t face = mesh.face_of(hit.triangle);
        if (view.glyphs == Annotations::Glyphs::vertex) {
            const HitRecord record = view.picker->describe(hit);
            const bool tiny =
                view.camera && max_norm(bounds(record.world_positions).size()) < length / 2;
            for (int k = 0; k < (tiny ? 1 : 3); ++k)
                add(record.world_positions[k], record.normal.corners[k]);
        } else if (hit.triangle == mesh.first_triangle(face) || view.camera) {
            const auto shape = measure_face(mesh, face);
            const auto middle = middle_of(mesh, mesh.face_vertices(face));
            if (shape && middle)
                add(transform_point(to_world, *middle), normal_matrix(to_world) * shape->normal);
        }
    }
    if (view.glyphs == Annotations::Glyphs::vertex) add_point_glyphs(layer, view);
    return layer;
}

std::vector<Annotations::Label> labels_of(const AnnotatedView& view, Progress& progress) {
    const Camera camera = view.camera.value_or(Camera{});
    const Scene& scene = view.picker->scene();
    std::vector<Annotations::Label> labels;
    std::set<std::array<uint32_t, 3>> seen;
    // A label is shown only if nothing hides the spot `probe`, which is on the triangle of `hit`.
    const auto add = [&](const Hit& hit, const Annotations::Label& label, const dvec3& probe) {
        const auto pixel = project(camera, probe);
        const auto front = pixel && glm::clamp(*pixel, dvec2(0), dvec2(camera.size)) == *pixel
                               ? hit_at(view, camera, *pixel)
                               : std::nullopt;
        const Mesh& mesh = scene.mesh_of(hit.instance);
        if (front && front->instance == hit.instance &&
            mesh.face_of(front->triangle) == mesh.face_of(hit.triangle) &&
            seen.insert({hit.instance, label.id, label.of_face}).second)
            labels.push_back(label);
    };
    for (const Hit& hit : sampled_triangles(view, camera, view.scale * labelled_size / 3)) {
        progress.throw_if_cancelled();
        const auto t = scene.world_triangle(hit.instance, hit.triangle);
        if (!t || labels.size() >= most_labels) break;
        const dvec3 middle = interpolate(*t, dvec3(1.0 / 3));
        const double point = view.scale * camera.pixel_length(middle);
        const double facing =
            glm::dot(glm::cross(((*t)[1] - (*t)[0]) / point, ((*t)[2] - (*t)[0]) / point),
                     camera.axes().back);
        if (!(std::abs(facing) > labelled_size * labelled_size)) continue;
        const Mesh& mesh = scene.mesh_of(hit.instance);
        if (view.labels != Annotations::Labels::vertex)
            add(hit, {middle, mesh.face_of(hit.triangle), true}, middle);
        for (int k = 0; view.labels != Annotations::Labels::face && k < 3; ++k)
            add(hit, {(*t)[k], mesh.triangles().vertex_ids[3 * size_t{hit.triangle} + k]},
                glm::mix((*t)[k], middle, 0.05));
    }
    return labels;
}

}  // namespace

const std::vector<std::string>& Annotations::choices() {
    static const std::vector<std::string> names{"none", "vertex", "face", "both"};
    return names;
}

void Annotations::add_commands(Commands& commands) {
    commands.add("normal-glyphs", {Param::choice({"none", "vertex", "face"})},
                 "Draw a line along each vertex normal or face normal",
                 [this](const Args& args) { glyphs = args.choice<Glyphs>(0); });
    commands.add("glyph-length", {Param::number("factor", 0.05, 20)},
                 "Lengthen or shorten the normal glyphs",
                 [this](const Args& args) { glyph_scale = args.number(0); });
    commands.add("id-labels", {Param::choice(choices()).optional()},
                 "Label vertices and faces with their ids when zoomed in",
                 [this](const Args& args) {
                     labels = args.has(0)              ? args.choice<Labels>(0)
                              : labels == Labels::none ? Labels::both
                                                       : Labels::none;
                 });
    commands.bind("L", "id-labels");
}

bool Annotations::samples_glyphs() const {
    return viewer_.model().scene->triangle_count() > most_glyph_triangles;
}

void Annotations::reset() {
    glyph_layer_.reset();
    label_list_.reset();
}

void Annotations::update() {
    const Stage& stage = viewer_.model();
    if (glyphs == Glyphs::none) glyph_layer_.reset();
    if (labels == Labels::none) label_list_.reset();
    if (!stage.picker) return;
    const bool cull = viewer_.display.cull_back;
    if (glyphs != Glyphs::none) {
        const Rgba color =
            glyphs == Glyphs::face ? viewer_.palette().geometric_normal : viewer_.palette().normal;
        glyph_layer_.want(viewer_,
                          {stage.picker, stage.visibility,
                           samples_glyphs() ? std::optional(stage.camera) : std::nullopt, cull,
                           glyph_scale, glyphs, Labels::none, color},
                          glyphs_of, infinity);
    }
    if (labels != Labels::none)
        label_list_.want(viewer_,
                         {stage.picker, stage.visibility, stage.camera, cull, viewer_.mark_scale(),
                          Glyphs::none, labels},
                         labels_of, infinity);
}

void Annotations::decorate(Frame& frame) const {
    // An id says little unless the face that it names can be made out.
    if (label_list_.value() && !too_far_for_labels()) frame.display.edges = true;
    if (glyph_layer_.value()) frame.layers.push_back(glyph_layer_.value());
}

void Annotations::draw(Overlay& overlay) const {
    if (!label_list_.value()) return;
    const Palette& palette = overlay.palette();
    for (const Label& label : *label_list_.value()) {
        const auto pixel = overlay.project(label.at);
        if (!pixel) continue;
        if (!label.of_face) overlay.drawing().dot(*pixel, palette.accent, 2.5);
        overlay.drawing().label(*pixel, fmt::format("{}{}", label.of_face ? "f" : "v", label.id),
                                label.of_face ? palette.text : palette.accent,
                                label.of_face ? dvec2(0) : dvec2(1, -1));
    }
}

}  // namespace triscope
