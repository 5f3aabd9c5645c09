#include "ui/node_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ui/compat.h"
#include "ui/widgets.h"

namespace triscope {
namespace {

/// For each node: bit 0 if an instance at or below it is shown, bit 1 if one is hidden.
std::vector<uint8_t> node_states(const Scene& scene, const std::vector<bool>& hidden) {
    std::vector<uint8_t> states(hidden.empty() ? 0 : scene.nodes.size());
    for (size_t i = 0; i < hidden.size(); ++i) states[scene.instances[i].node] |= hidden[i] ? 2 : 1;
    for (size_t i = states.size(); i-- > 0;)
        if (scene.nodes[i].parent < i) states[scene.nodes[i].parent] |= states[i];
    return states;
}

/// Its own name, or else that of its mesh, or else its number.
std::string node_name(const Scene& scene, uint32_t node) {
    if (!scene.nodes[node].name.empty()) return scene.nodes[node].name;
    const auto placed = std::ranges::lower_bound(scene.instances, node, {}, &Instance::node);
    if (placed != scene.instances.end() && placed->node == node &&
        !scene.meshes[placed->mesh].name.empty())
        return scene.meshes[placed->mesh].name;
    return fmt::format("node {}", node);
}

}  // namespace

void NodeTree::update(const Stage& stage) {
    const Scene& scene = *stage.scene;
    if (scene_.lock() != stage.scene) {
        scene_ = stage.scene;
        // A reload keeps the folds.
        if (flipped_.size() != scene.nodes.size()) flipped_.assign(scene.nodes.size(), false);
        rows_stale_ = true;
        hidden_.clear();
        states_.clear();
    }
    if (hidden_ != stage.visibility.hidden) {
        hidden_ = stage.visibility.hidden;
        states_ = node_states(scene, hidden_);
    }
    if (!std::exchange(rows_stale_, false)) return;

    rows_.clear();
    std::vector<int> child_depth(scene.nodes.size(), -1);  // −1 where children are not listed.
    for (uint32_t i = 0; i < scene.nodes.size(); ++i) {
        const uint32_t parent = scene.nodes[i].parent;
        const int depth = parent < i ? child_depth[parent] : 0;
        if (depth < 0) continue;
        const bool has_children = i + 1 < scene.nodes.size() && scene.nodes[i + 1].parent == i;
        const bool open = has_children && (depth < 3) != flipped_[i];
        if (open) child_depth[i] = depth + 1;
        rows_.push_back({i, depth, has_children, open});
    }
}

void NodeTree::show_row(Ui& ui, const Stage& stage, const Row& row) {
    const Scene& scene = *stage.scene;
    const ImVec2 size(ui.px(14), ImGui::GetFontSize());
    ImGui::PushID(static_cast<int>(row.node));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui.px(10 * std::min(row.depth, 8)));
    if (ImGui::InvisibleButton("fold", size) && row.has_children) {
        flipped_[row.node].flip();
        rows_stale_ = true;
    }
    if (row.has_children) {
        chevron(ui, im_vec(from_im(ImGui::GetItemRectMin()) + dvec2(ui.px(5), size.y / 2)),
                row.open, ui.palette.muted);
        tooltip(ui, "Show or hide the nodes below");
    }
    ImGui::SameLine(0, 0);
    const std::string name = node_name(scene, row.node);
    const bool selected =
        stage.selection && scene.instances[stage.selection->instance].node == row.node;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          im_color(selected ? ui.palette.selection : ui.palette.text));
    checkbox(ui, name, states_.empty() || states_[row.node] != 2, command("show", row.node),
             fmt::format("Draw and pick node {}: {}", row.node, name));
    ImGui::PopStyleColor();
    ImGui::PopID();
}

void NodeTree::show(Ui& ui, const Stage& stage) {
    const Scene& scene = *stage.scene;
    if (scene.instances.size() < 2 || !section(ui, "Nodes", "The file's hierarchy")) return;
    const float line = ImGui::GetTextLineHeightWithSpacing();
    if (begin_child("nodes", {0, line * std::min<float>(scene.nodes.size(), 9.5F)})) {
        update(stage);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows_.size()), line);
        while (clipper.Step())
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
                show_row(ui, stage, rows_[i]);
    }
    end_child();
}

}  // namespace triscope
