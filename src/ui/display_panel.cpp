#include "ui/panels.h"
#include "ui/widgets.h"

namespace triscope {
namespace {

void labelled_segments(Ui& ui, std::string_view label, const std::vector<Choice>& choices,
                       size_t chosen, std::string_view command) {
    field_label(ui, label);
    segmented(ui, choices, chosen, command);
}

void section_controls(Ui& ui, const Stage& stage) {
    const dvec4 plane = stage.visibility.section.value_or(dvec4(0));
    const int axis = plane.x != 0 ? 0 : plane.y != 0 ? 1 : 2;
    labelled_segments(ui, "Section",
                      {{"Off", "off", "Cut nothing away"},
                       {"X", "x", "Cut across X"},
                       {"Y", "y", "Cut across Y"},
                       {"Z", "z", "Cut across Z"}},
                      stage.visibility.section ? axis + 1 : 0, "section");
    const Box& bounds = stage.scene->bounds;
    if (plane[axis] == 0 || bounds.empty()) return;
    const std::string name(1, "xyz"[axis]);
    const double position = -plane.w / plane[axis];
    slider(ui, "Position", position, {bounds.min[axis], bounds.max[axis]},
           command("section", plane[axis] > 0 ? name : "-" + name), "Where the plane cuts");
    row_label(ui, "");
    button(ui, "Flip", command("section", plane[axis] > 0 ? "-" + name : name, position),
           {.tip = "Cut away the other side", .width = -1});
}

}  // namespace

void display_panel(Ui& ui) {
    const Display& display = ui.viewer.display;
    const Stage& stage = ui.viewer.stage();
    if (section(ui, "Display", "How the model is drawn")) {
        gap(ui, 2);
        const std::vector<Choice> shadings = {
            {"Smooth", "smooth", "Lit with interpolated normals"},
            {"Flat", "flat", "Lit with each triangle's own normal"},
            {"Normals", "normals", "The interpolated normal as a colour"},
            {"UV checker", "uv-checker", "A checkerboard laid out by the texture coordinates"},
            {"Barycentric", "barycentric", "Each corner's colour, blended by its weight"}};
        dropdown(ui, "Shading", shadings, static_cast<size_t>(display.shading), "shading");
        gap(ui, 2);
        checkbox(ui, "Edges", display.edges, "edges");
        checkbox(ui, "Grid and axes", display.grid, "grid");
        if (!stage.scene->images.empty()) checkbox(ui, "Textures", display.textures, "textures");
        checkbox(ui, "Tint back faces", display.tint_back_faces, "tint-back");
        checkbox(ui, "Cull back faces", display.cull_back, "cull");
        gap(ui, 2);
        section_controls(ui, stage);
        if (!stage.visibility.hidden.empty() || stage.visibility.isolated)
            button(ui, "Show everything", "show-all", {.width = -1});
    }
    if (section(ui, "Camera", "Where the model is seen from")) {
        gap(ui, 2);
        const std::vector<Choice> projections = {
            {"Perspective", "off", "Far things look smaller  (5)"},
            {"Orthographic", "on", "Parallel rays: size does not depend on distance  (5)"}};
        segmented(ui, projections, stage.camera.ortho_height ? 1 : 0, "ortho");
        const std::vector<Choice> sides = {{"Front", "front", "Look from the front"},
                                           {"Right", "right", "Look from the right"},
                                           {"Top", "top", "Look from the top"},
                                           {"Reset", "home", "The view the model opened with"}};
        segmented(ui, sides, sides.size(), "view");
        labelled_segments(ui, "Up axis", {{"Y", "y", "Y points up"}, {"Z", "z", "Z points up"}},
                          static_cast<size_t>(display.up), "up");
    }
}

}  // namespace triscope
