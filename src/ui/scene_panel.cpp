#include <fmt/format.h>

#include <algorithm>

#include "ui/compat.h"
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

struct TreeRow {
    uint32_t node = 0;
    int depth = 0;
    bool has_children = false, open = false;
};

ImGuiID fold_id(uint32_t node) { return node + 1; }

std::vector<TreeRow> unfolded_rows(const Scene& scene, const ImGuiStorage& folds) {
    std::vector<TreeRow> rows;
    std::vector<int> child_depth(scene.nodes.size(), -1);  // −1 where children are not listed.
    for (uint32_t i = 0; i < scene.nodes.size(); ++i) {
        const uint32_t parent = scene.nodes[i].parent;
        const int depth = parent < i ? child_depth[parent] : 0;
        if (depth < 0) continue;
        const bool has_children = i + 1 < scene.nodes.size() && scene.nodes[i + 1].parent == i;
        const bool open = has_children && folds.GetBool(fold_id(i), depth < 3);
        if (open) child_depth[i] = depth + 1;
        rows.push_back({i, depth, has_children, open});
    }
    return rows;
}

/// For each node: bit 0 if an instance at or below it is shown, bit 1 if one is hidden.
std::vector<uint8_t> node_states(const Scene& scene, const std::vector<bool>& hidden) {
    std::vector<uint8_t> states(scene.nodes.size());
    for (size_t i = 0; i < hidden.size(); ++i) states[scene.instances[i].node] |= hidden[i] ? 2 : 1;
    for (size_t i = hidden.empty() ? 0 : states.size(); i-- > 0;)
        if (scene.nodes[i].parent < i) states[scene.nodes[i].parent] |= states[i];
    return states;
}

void tree_row(Ui& ui, const Stage& stage, const TreeRow& entry, bool shown) {
    const Scene& scene = *stage.scene;
    const ImVec2 size(ui.px(14), ImGui::GetFontSize());
    ImGui::PushID(static_cast<int>(entry.node));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui.px(10 * std::min(entry.depth, 8)));
    if (ImGui::InvisibleButton("fold", size) && entry.has_children)
        ImGui::GetStateStorage()->SetBool(fold_id(entry.node), !entry.open);
    if (entry.has_children) {
        chevron(ui, im_vec(from_im(ImGui::GetItemRectMin()) + dvec2(ui.px(5), size.y / 2)),
                entry.open, ui.palette.muted);
        tooltip(ui, "Show or hide the nodes below");
    }
    ImGui::SameLine(0, 0);
    const std::string& name = scene.nodes[entry.node].name;
    const bool selected =
        stage.selection && scene.instances[stage.selection->instance].node == entry.node;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          im_color(selected ? ui.palette.selection : ui.palette.text));
    checkbox(ui, name.empty() ? fmt::format("node {}", entry.node) : name, shown,
             command("show", entry.node),
             fmt::format("Draw and pick node {}: {}", entry.node, name));
    ImGui::PopStyleColor();
    ImGui::PopID();
}

void node_tree(Ui& ui, const Stage& stage) {
    const Scene& scene = *stage.scene;
    if (scene.instances.size() < 2 || !section(ui, "Nodes", "The file's hierarchy")) return;
    const float line = ImGui::GetTextLineHeightWithSpacing();
    if (begin_child("nodes", {0, line * std::min<float>(scene.nodes.size(), 9.5F)})) {
        const std::vector<TreeRow> rows = unfolded_rows(scene, *ImGui::GetStateStorage());
        const std::vector<uint8_t> states = node_states(scene, stage.visibility.hidden);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows.size()), line);
        while (clipper.Step())
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
                tree_row(ui, stage, rows[i], states[rows[i].node] != 2);
    }
    end_child();
}

}  // namespace

std::string model_name(const Scene& scene) {
    if (!scene.path.empty()) return scene.path.filename();
    return scene.instances.empty() ? "No model" : "Built-in sample";
}

void scene_panel(Ui& ui) {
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
    node_tree(ui, stage);
}

}  // namespace triscope
