#include "viewer/check/elements.h"

#include <fmt/core.h>

#include "check/explore/neighbours.h"
#include "check/tally.h"
#include "viewer/check/finding_marks.h"

namespace triscope {

std::string selection_name(const Selection& selection) {
    if (selection.face != no_id) return fmt::format("face {}", selection.face);
    const auto [first, second] = selection.vertices;
    return second == no_id ? fmt::format("vertex {}", first)
                           : fmt::format("edge {}–{}", first, second);
}

const Tree& tree_of(const Stage& stage, uint32_t instance) {
    return stage.picker->world().trees[stage.scene->instances[instance].mesh];
}

void fly_to_element(Viewer& viewer) {
    const Stage& stage = viewer.stage();
    if (!stage.selection || stage.selection->face != no_id || !stage.picker)
        return viewer.fly_to_selection();
    // A vertex or an edge has no size or side of its own, so it takes those of the faces around it.
    const Selection& selection = *stage.selection;
    const Scene& scene = *stage.scene;
    const Mesh& mesh = scene.mesh_of(selection.instance);
    Finding around{
        .faces = faces_around(mesh, tree_of(stage, selection.instance), selection.vertices),
        .point = middle_of(mesh, selection.vertices)};
    if (selection.kind == Selection::Kind::edge) around.edges = {selection.vertices};
    const Vantage vantage =
        finding_vantage(scene, selection.instance, Defect::unused_vertex, around);
    viewer.fly_to(vantage.box, vantage.facing);
}

}  // namespace triscope
