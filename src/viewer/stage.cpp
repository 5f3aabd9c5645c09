#include "viewer/stage.h"

#include "base/error.h"
#include "base/text.h"

namespace triscope {
namespace {

void require_id(uint32_t id, size_t count, std::string_view noun) {
    if (count == 0) fail("there is no {} {}: there are none", noun, id);
    if (id >= count) fail("there is no {} {}: they run from 0 to {}", noun, id, count - 1);
}

const Mesh& required_mesh(const Scene& scene, uint32_t instance) {
    require_id(instance, scene.instances.size(), "instance");
    return scene.mesh_of(instance);
}

}  // namespace

Selection face_selection(const Scene& scene, uint32_t instance, uint32_t face) {
    const Mesh& mesh = required_mesh(scene, instance);
    require_id(face, mesh.face_count(), "face");
    const uint32_t first = mesh.first_triangle(face);
    const bool has_triangle = first < mesh.triangle_count() && mesh.face_of(first) == face;
    return {Selection::Kind::face, instance, face, has_triangle ? first : no_id};
}

Selection triangle_selection(const Scene& scene, uint32_t instance, uint32_t triangle) {
    const Mesh& mesh = required_mesh(scene, instance);
    require_id(triangle, mesh.triangle_count(), "triangle");
    return {Selection::Kind::triangle, instance, mesh.face_of(triangle), triangle};
}

Selection vertex_selection(const Scene& scene, uint32_t instance, uint32_t vertex) {
    require_id(vertex, required_mesh(scene, instance).positions.size(), "vertex");
    return {.kind = Selection::Kind::vertex, .instance = instance, .vertices = {vertex, no_id}};
}

Selection edge_selection(const Scene& scene, uint32_t instance, uint32_t from, uint32_t to) {
    for (const uint32_t vertex : {from, to})
        require_id(vertex, required_mesh(scene, instance).positions.size(), "vertex");
    return {.kind = Selection::Kind::edge, .instance = instance, .vertices = {from, to}};
}

Selection hit_selection(const HitRecord& hit) {
    return {.instance = hit.instance, .face = hit.face, .triangle = hit.triangle, .hit = hit};
}

Selection same_selection(const Scene& scene, const Selection& old) {
    switch (old.kind) {
        case Selection::Kind::face: return face_selection(scene, old.instance, old.face);
        case Selection::Kind::vertex: return vertex_selection(scene, old.instance, old.vertices[0]);
        case Selection::Kind::edge:
            return edge_selection(scene, old.instance, old.vertices[0], old.vertices[1]);
        default: return triangle_selection(scene, old.instance, old.triangle);
    }
}

std::vector<dvec3> selection_points(const Scene& scene, const Selection& selection) {
    const Mesh& mesh = scene.mesh_of(selection.instance);
    std::span<const uint32_t> vertices = selection.vertices;
    if (selection.kind == Selection::Kind::face) vertices = mesh.face_vertices(selection.face);
    if (selection.kind == Selection::Kind::triangle)
        vertices = mesh.triangles().vertex_ids.subspan(3 * size_t{selection.triangle}, 3);

    std::vector<dvec3> points;
    for (const uint32_t vertex : vertices) {
        if (vertex >= mesh.positions.size()) continue;
        const dvec3 point =
            transform_point(scene.instances[selection.instance].to_world, mesh.positions[vertex]);
        if (is_finite(point)) points.push_back(point);
    }
    return points;
}

std::optional<size_t> selected_hit(const Stage& stage) {
    if (!stage.pick || !stage.selection || !stage.selection->hit) return std::nullopt;
    const std::vector<HitRecord>& hits = stage.pick->hits;
    for (size_t i = 0; i < hits.size(); ++i)
        if (hits[i].instance == stage.selection->instance &&
            hits[i].triangle == stage.selection->triangle)
            return i;
    return std::nullopt;
}

void restore_choices(Stage& stage, const std::optional<Ray>& ray,
                     const std::optional<Selection>& selection, const std::vector<Hit>& pins) {
    const Scene& scene = *stage.scene;
    stage.pick.reset();
    if (ray) stage.pick = stage.picker->pick_all(*ray, stage.visibility);

    stage.pins.clear();
    for (const Hit& pin : pins)
        if (pin.instance < scene.instances.size() &&
            pin.triangle < scene.mesh_of(pin.instance).triangle_count() &&
            scene.world_triangle(pin.instance, pin.triangle))
            stage.pins.push_back(stage.picker->describe(pin));

    stage.selection.reset();
    if (!selection) return;
    try {
        stage.selection = same_selection(scene, *selection);
    } catch (const Error&) {
        return;  // The file no longer has it.
    }
    if (!stage.pick || selection->kind != Selection::Kind::triangle) return;
    for (const HitRecord& hit : stage.pick->hits)
        if (hit.instance == selection->instance && hit.triangle == selection->triangle)
            stage.selection = hit_selection(hit);
}

}  // namespace triscope
