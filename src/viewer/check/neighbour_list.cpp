#include "viewer/check/neighbour_list.h"

#include "base/error.h"
#include "base/text.h"
#include "check/explore/neighbours.h"
#include "viewer/check/elements.h"

namespace triscope {
namespace {

/// A face with more corners than this lists the neighbours across only its first sides.
constexpr size_t most_sides = 64;

/// Moves the camera only if the selection would otherwise be out of sight.
void keep_in_view(Viewer& viewer, const Selection& selection) {
    Camera camera = viewer.camera_goal();
    Box box;
    for (const dvec3& point : selection_points(*viewer.stage().scene, selection)) box.extend(point);
    if (box.empty()) return;
    const dvec2 place = project(camera, box.center()).value_or(dvec2(-1)) / dvec2(camera.size);
    if (glm::clamp(place, 0.15, 0.85) == place) return;
    camera.eye += box.center() - camera.target;
    camera.target = box.center();
    if (!camera_fault(camera)) viewer.fly_to(camera);
}

}  // namespace

void NeighbourList::add_commands(Commands& commands) {
    commands.add("neighbour", {Param::integer("n", 1)},
                 "Step to the Nth neighbour of the selection", [this](const Args& args) {
                     find();
                     if (args.integer(0) > std::ssize(neighbours_))
                         fail("the selection has {}", counted(neighbours_.size(), "neighbour"));
                     const Selection next = neighbours_[args.integer(0) - 1].selection;
                     viewer_.select(next);
                     keep_in_view(viewer_, next);
                 });
}

void NeighbourList::find() {
    const Stage& stage = viewer_.stage();
    neighbours_.clear();
    if (!stage.selection || !stage.picker) return;
    stale_ = false;
    const Scene& scene = *stage.scene;
    const Selection& from = *stage.selection;
    const uint32_t instance = from.instance;
    const Mesh& mesh = scene.mesh_of(instance);
    const Tree& tree = tree_of(stage, instance);
    const auto add_faces = [&](const std::vector<uint32_t>& faces, const std::string& how) {
        for (const uint32_t face : faces)
            if (face != from.face)
                neighbours_.push_back({face_selection(scene, instance, face), how});
    };
    const auto add_vertices = [&](std::span<const uint32_t> vertices, const std::string& how) {
        for (const uint32_t vertex : vertices)
            if (vertex < mesh.positions.size())
                neighbours_.push_back({vertex_selection(scene, instance, vertex), how});
    };
    if (from.face != no_id) {
        const auto ids = mesh.face_vertices(from.face);
        const size_t sides = std::min(ids.size(), most_sides);
        for (size_t k = 0; k < sides; ++k)
            add_faces(faces_along(mesh, tree, ids[k], ids[(k + 1) % ids.size()]),
                      fmt::format("across {}–{}", ids[k], ids[(k + 1) % ids.size()]));
        add_vertices(ids.first(sides), "a corner");
    } else if (from.kind == Selection::Kind::edge) {
        add_faces(faces_along(mesh, tree, from.vertices[0], from.vertices[1]), "along it");
        add_vertices(from.vertices, "an end");
    } else {
        add_vertices(vertices_next_to(mesh, tree, from.vertices[0]), "an edge away");
        add_faces(faces_around(mesh, tree, from.vertices), "around it");
    }
}

}  // namespace triscope
