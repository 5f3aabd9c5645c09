#include "viewer/check/isolation.h"

#include "base/error.h"
#include "check/explore/neighbours.h"
#include "check/face_shape.h"
#include "viewer/check/elements.h"

namespace triscope {

void Isolation::add_commands(Commands& commands) {
    commands.add("isolate", {Param::toggle()}, "Show only the selection and the faces around it",
                 [this](const Args& args) {
                     if (args.toggle(0, active()))
                         isolate();
                     else
                         viewer_.stage().visibility.isolated.reset();
                 });
    commands.add("isolate-rings", {Param::integer("rings", 1, 20)},
                 "How many rings of faces to keep around what is isolated",
                 [this](const Args& args) {
                     rings_ = static_cast<int>(args.integer(0));
                     stale_ = true;
                 });
    commands.bind("I", "isolate");
}

void Isolation::update() {
    const Stage& stage = viewer_.stage();
    if (!stage.picker) return;
    // A bookmark's finding is known only once the check is done.
    if (active() && stage.selection && (stale_ || (findings_.marked() && !of_finding_))) isolate();
    stale_ = false;
}

void Isolation::isolate() {
    const Finding* finding = findings_.marked();
    Stage& stage = viewer_.stage();
    if (!stage.selection || !stage.picker) fail("select something first, then isolate it");
    const Selection& selection = *stage.selection;
    const Mesh& mesh = stage.scene->mesh_of(selection.instance);
    std::vector<uint32_t> faces, vertices(selection.vertices.begin(), selection.vertices.end());
    if (selection.face != no_id) faces = {selection.face};
    // A finding of a great many faces is a whole part, which has no neighbours to look for.
    const bool whole_part = finding && finding->vertices.empty() && finding->faces.size() > 2;
    if (finding && &stage == &viewer_.model()) {
        vertices.insert(vertices.end(), finding->vertices.begin(), finding->vertices.end());
        faces = finding->faces;
        std::ranges::sort(faces);
    }
    for (size_t i = 0; !whole_part && i < faces.size(); ++i)
        vertices.insert(vertices.end(), mesh.face_vertices(faces[i]).begin(),
                        mesh.face_vertices(faces[i]).end());
    const auto around = rings_around(mesh, tree_of(stage, selection.instance), vertices, rings_);
    std::vector<uint32_t> all;
    std::ranges::set_union(faces, around, std::back_inserter(all));

    auto triangles = std::make_shared<std::vector<uint64_t>>();
    for (const uint32_t face : all)
        for (auto [i, end] = triangles_of(mesh, face); i < end; ++i)
            triangles->push_back(stage.scene->triangles_before[selection.instance] + i);
    stage.visibility.isolated = isolated_ = std::move(triangles);
    stale_ = false;
    of_finding_ = finding != nullptr;
}

}  // namespace triscope
