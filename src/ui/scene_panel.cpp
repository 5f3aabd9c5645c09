#include <fmt/format.h>

#include <algorithm>

#include "ui/panels.h"
#include "ui/widgets.h"
#include "viewer/loader.h"
#include "viewer/number_text.h"

namespace triscope {
namespace {

void count_row(Ui& ui, std::string_view name, uint64_t count, std::string_view tip) {
    row(ui, name, with_commas(count), tip);
}

void scene_summary(Ui& ui, const Scene& scene) {
    uint64_t vertices = 0, faces = 0, points = 0, segments = 0;
    for (const Mesh& mesh : scene.meshes) {
        vertices += mesh.positions.size();
        faces += mesh.face_count();
        points += mesh.points.size();
        segments += mesh.segments.size() / 2;
    }
    count_row(ui, "Vertices", vertices, "Counting each mesh once");
    count_row(ui, "Faces", faces, "Polygons as the file has them, counting each mesh once");
    count_row(ui, "Triangles", scene.triangle_count(), "Counting each instance");
    if (points > 0) count_row(ui, "Points", points, "Drawn, but not picked");
    if (segments > 0) count_row(ui, "Lines", segments, "Segments: drawn, but not picked");
    if (scene.instances.size() > 1) {
        count_row(ui, "Meshes", scene.meshes.size(), "Each stored once");
        count_row(ui, "Instances", scene.instances.size(), "Meshes placed in the world");
    }
    if (scene.bounds.empty()) return;
    const auto [min, max] = scene.bounds;
    const dvec3 size = max - min;
    const std::string extent = fmt::format("{} × {} × {}", short_number(size.x, 5),
                                           short_number(size.y, 5), short_number(size.z, 5));
    ImGui::BeginGroup();
    row_label(ui, "Size");
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui.px(7));
    paragraph(ui, extent, {Font::small});
    ImGui::EndGroup();
    tooltip(ui, fmt::format("X from {} to {}\nY from {} to {}\nZ from {} to {}", min.x, max.x,
                            min.y, max.y, min.z, max.z));
}

void import_notes(Ui& ui, const Scene& scene) {
    if (const std::string& stale = ui.viewer.loader().stale(); !stale.empty())
        callout(ui,
                "The file has changed and cannot be read, so this is the last good mesh. " + stale,
                ui.palette.warning);
    if (!scene.file_ids)
        callout(ui, "Ids are the importer's: it may have renumbered the file's faces and vertices.",
                ui.palette.warning);
    if (scene.warnings.empty()) return;
    if (!section(ui, counted(scene.warnings.size(), "import warning"), "What was amiss in the file",
                 scene.warnings.size() <= 3))
        return;
    const WithFont font(ui, Font::small);
    const size_t shown = std::min<size_t>(scene.warnings.size(), 50);
    for (size_t i = 0; i < shown; ++i) callout(ui, scene.warnings[i], ui.palette.warning);
    if (shown < scene.warnings.size()) note(ui, "`triscope info` lists the rest.");
}

}  // namespace

std::string model_name(const Scene& scene) {
    if (!scene.path.empty()) return scene.path.filename();
    return scene.instances.empty() ? "No model" : "Built-in sample";
}

void scene_panel(Ui& ui, NodeTree& tree) {
    const Stage& stage = ui.viewer.model();
    const Scene& scene = *stage.scene;
    heading(ui, model_name(scene));
    tooltip(ui, scene.path.string());
    if (scene.path.empty())
        note(ui, "Drop a file here, or press Ctrl+O.");
    else if (scene.file_ids)
        note(ui, "Ids are the file's own.");
    if (scene.instances.empty() && scene.path.empty()) return;
    scene_summary(ui, scene);
    import_notes(ui, scene);
    tree.show(ui, stage);
}

}  // namespace triscope
