#pragma once

#include "viewer/check/annotations.h"
#include "viewer/check/coloring.h"
#include "viewer/check/findings.h"
#include "viewer/check/isolation.h"
#include "viewer/check/navigator.h"
#include "viewer/check/neighbour_list.h"
#include "viewer/check/part_picker.h"
#include "viewer/check/tables.h"
#include "viewer/check/uv_view.h"

namespace triscope {

/// Finds the model's defects, and has the tools for looking closely at a mesh.
class CheckMode : public Mode {
public:
    /// What the bottom panel lists, and what the right one holds.
    enum class List : uint8_t { findings, faces, vertices };
    enum class Tool : uint8_t { selection, color, uv, pins };

    explicit CheckMode(Viewer& viewer);

    std::string name() const override { return "check"; }
    std::string help() const override { return "Find, count and walk to every defect"; }
    void add_commands(Commands& commands) override;

    void scene_changed(bool reloaded) override;
    void picker_ready() override { findings.start(); }
    void picked() override;
    void selection_changed() override;

    void update() override;
    void decorate(Frame& frame) const override;
    void draw(Overlay& overlay) const override;
    bool marks_selection() const override { return findings.marked() == nullptr; }
    std::string hint() const override;

    void save(nlohmann::ordered_json& json) const override;
    void restore(const nlohmann::ordered_json& json) override;

    /// The table that is listed; that of faces while findings are.
    const TableView& table() const { return list == List::vertices ? vertex_table_ : face_table_; }

    Findings findings;
    Navigator navigator;
    PartPicker part_picker;
    NeighbourList neighbours;
    Isolation isolation;
    Coloring coloring;
    Annotations annotations;
    UvView uv;
    List list = List::findings;
    Tool tool = Tool::selection;

private:
    /// `table`, attached to the mesh that it should show.
    TableView& open_table();
    void add_table_commands(Commands& commands);
    void add_export_commands(Commands& commands);

    Viewer& viewer_;
    TableView face_table_, vertex_table_;
    uint32_t instance_ = 0;  ///< Whose mesh the tables are of: the last that had the selection.
};

}  // namespace triscope
