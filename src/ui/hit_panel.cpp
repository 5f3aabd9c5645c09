#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ui/hit_details.h"
#include "ui/panels.h"
#include "ui/widgets.h"
#include "viewer/number_text.h"
#include "viewer/triangle_diagram.h"

namespace triscope {
namespace {

void title_with_aside(Ui& ui, const std::string& title, const std::string& aside) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float right = start.x + ImGui::GetContentRegionAvail().x;
    text(ui, title, {Font::title});
    const float left = right - ImGui::CalcTextSize(aside.c_str()).x;
    if (left > ImGui::GetItemRectMax().x + ui.px(8))
        ImGui::GetWindowDrawList()->AddText({left, start.y + std::round(ui.px(5))},
                                            im_color(ui.palette.muted), aside.c_str());
}

std::string line_aside(const Buffer<uint32_t>& lines, uint32_t id) {
    return id < lines.size() && lines[id] > 0 ? fmt::format("line {}", lines[id]) : "";
}

/// The line of the file, as written.
void source_card(Ui& ui, const Scene& scene, const Buffer<uint32_t>& lines, uint32_t id) {
    if (id >= lines.size()) return;
    std::string line(source_line(scene, lines[id]).substr(0, 400));
    if (line.empty()) return;
    std::replace(line.begin(), line.end(), '\t', ' ');
    {
        const WithFont font(ui, Font::mono);
        callout(ui, line.size() > 300 ? line.substr(0, 300) + "…" : line, ui.palette.muted);
    }
    tooltip(ui, "The line as the file has it");
    if (scene.format == "obj") note(ui, "OBJ counts from 1; ids here count from 0.");
}

void placement_note(Ui& ui, const Scene& scene, const Selection& selection, std::string first) {
    const Instance& instance = scene.instances[selection.instance];
    first += fmt::format("{}mesh {} · instance {}", first.empty() ? "" : " · ", instance.mesh,
                         selection.instance);
    if (instance.node < scene.nodes.size() && !scene.nodes[instance.node].name.empty())
        first += " · " + scene.nodes[instance.node].name;
    else if (const std::string& name = scene.meshes[instance.mesh].name; !name.empty())
        first += " · " + name;
    if (!scene.file_ids) first += " · the importer's ids";
    text(ui, first, {Font::small, ui.palette.muted});
}

void show_diagram(Ui& ui, const Triangle& triangle, TriangleDiagram diagram) {
    Drawing drawing{.size = {width_left(ui), ImGui::GetWindowHeight() < ui.px(700) ? 140 : 168}};
    diagram.corners = fit_triangle(triangle, drawing.size, 0.12);
    draw_triangle(drawing, diagram, ui.palette);
    canvas(ui, "diagram", drawing);
    tooltip(ui,
            "The triangle from its front, stretched if it is very thin. Each part's share of the "
            "area is the weight of the corner opposite.");
}

/// Three cards, each with a bar as long as its weight.
void weight_cards(Ui& ui, const dvec3& weights) {
    const double spacing = ui.px(6);
    const dvec2 size(
        std::max(std::floor((ImGui::GetContentRegionAvail().x - 2 * spacing) / 3), 1.0),
        std::round(ui.px(30)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int k = 0; k < 3; ++k) {
        const std::string name(1, "wuv"[k]);
        const Rgba color = ui.palette.corners[k];
        if (k > 0) ImGui::SameLine(0, static_cast<float>(spacing));
        if (ImGui::InvisibleButton(name.c_str(), im_vec(size)))
            ui.emit(command("copy", weights[k]));
        tooltip(ui, fmt::format("The barycentric weight of V{}: {}\nClick to copy", k, weights[k]));

        const dvec2 min = from_im(ImGui::GetItemRectMin());
        const dvec2 inset(std::round(ui.px(8)), std::round(ui.px(6)));
        list.AddRectFilled(im_vec(min), im_vec(min + size), im_color(faded(color, 0.14)), ui.px(4));
        list.AddRectFilled(im_vec(min + dvec2(0, size.y - ui.px(2.5))),
                           im_vec(min + size * dvec2(weights[k], 1)), im_color(color), ui.px(1));
        const WithFont bold(ui, Font::bold);
        list.AddText(im_vec(min + inset), im_color(color), name.c_str());
        const WithFont mono(ui, Font::mono);
        const int room = static_cast<int>((size.x - ui.px(22)) / ImGui::CalcTextSize("0").x);
        list.AddText(im_vec(min + inset + dvec2(std::round(ui.px(17)), 0)),
                     im_color(ui.palette.text),
                     fitted_number(weights[k], std::min(room, 9)).c_str());
    }
}

/// Buttons of one width, three to a line. Each choice's value is its command.
void button_row(Ui& ui, const std::vector<Choice>& choices) {
    const double width = std::floor((width_left(ui) - 12) / 3);
    for (const Choice& choice : choices) {
        if (&choice != choices.data()) ImGui::SameLine();
        button(ui, choice.label, choice.value, {.tip = choice.tip, .width = std::max(width, 1.0)});
    }
}

void pick_buttons(Ui& ui, bool hit) {
    button_row(ui,
               {{"Copy", "copy-pick text", "Copy every field at full precision"},
                {"JSON", "copy-pick json", "Copy the pick as one line of JSON"},
                {"Command", "copy-pick command", "Copy the command line that repeats this pick"}});
    if (hit)
        button_row(ui, {{"Pin", "pin"}, {"Explain", "ray-from-pick"}, {"Learn", "learn-send"}});
    else
        button(ui, "Explain in Rays mode", "ray-from-pick", {.width = -1});
}

void hit_list(Ui& ui, const Stage& stage) {
    const std::vector<HitRecord>& hits = stage.pick->hits;
    if (!section(ui, "Hits along the ray", "Every triangle the ray meets, nearest first")) return;
    const auto selected = selected_hit(stage);
    const WithFont font(ui, Font::mono);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(hits.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const HitRecord& hit = hits[i];
            list_item(ui,
                      fmt::format("{:<2} face {:<8} t {:<9}{}", i + 1, hit.face,
                                  short_number(hit.t), hit.front_face ? "front" : "back"),
                      selected == static_cast<size_t>(i), command("select-hit", i + 1),
                      fmt::format("Select triangle {} of instance {}; B steps through the hits",
                                  hit.triangle, hit.instance));
        }
    }
}

void ray_section(Ui& ui, const PickResult& pick) {
    if (!section(ui, "Ray", "The points O + t·D")) return;
    number_row(ui, "Origin", pick.ray.origin);
    number_row(ui, "Direction", pick.ray.direction);
    if (pick.pixel) number_row(ui, "Pixel", *pick.pixel, {}, "From the viewport's top left");
}

void face_view(Ui& ui, const Stage& stage, const Selection& selection) {
    const Scene& scene = *stage.scene;
    const Mesh& mesh = scene.mesh_of(selection.instance);
    const size_t corner_count = mesh.face_vertices(selection.face).size();
    const bool one_triangle = selection.kind == Selection::Kind::triangle || corner_count == 3;
    title_with_aside(ui, fmt::format("Face {}", selection.face),
                     line_aside(mesh.face_lines, selection.face));
    placement_note(ui, scene, selection,
                   one_triangle ? fmt::format("triangle {}", selection.triangle)
                                : counted(corner_count, "corner"));
    source_card(ui, scene, mesh.face_lines, selection.face);

    const auto corners =
        one_triangle ? scene.world_triangle(selection.instance, selection.triangle) : std::nullopt;
    if (corners) {
        TriangleDiagram diagram;
        for (int k = 0; k < 3; ++k)
            diagram.names[k] += fmt::format(
                " · {}", mesh.triangles().vertex_ids[3 * size_t{selection.triangle} + k]);
        if (selection.hit) diagram.weights = selection.hit->weights();
        show_diagram(ui, *corners, diagram);
    } else if (one_triangle) {
        callout(
            ui,
            "It has a bad index or a corner that is not finite, so it is neither drawn nor picked.",
            ui.palette.error);
    }
    if (selection.hit) {
        weight_cards(ui, selection.hit->weights());
        gap(ui, 2);
        hit_summary(ui, *selection.hit);
        if (const auto place = selected_hit(stage); place && stage.pick->hits.size() > 1)
            row(ui, "Hit",
                fmt::format("{} of {}; B for the next", *place + 1, stage.pick->hits.size()),
                "Along the ray, nearest first. They are listed at the foot of this panel.");
        gap(ui, 2);
        if (stage.pick) pick_buttons(ui, true);
        interpolation_sections(ui, *selection.hit);
    }
    if (!selection.hit || corner_count != 3) corner_section(ui, mesh, selection.face);
    if (corners) shape_section(ui, *corners);
    face_attributes(ui, scene, selection);
}

void vertex_view(Ui& ui, const Scene& scene, const Selection& selection) {
    const Mesh& mesh = scene.mesh_of(selection.instance);
    const auto [first, second] = selection.vertices;
    if (selection.kind == Selection::Kind::edge)
        title_with_aside(ui, fmt::format("Edge {} – {}", first, second), "");
    else
        title_with_aside(ui, fmt::format("Vertex {}", first), line_aside(mesh.vertex_lines, first));
    placement_note(ui, scene, selection, "");
    if (selection.kind == Selection::Kind::vertex) {
        source_card(ui, scene, mesh.vertex_lines, first);
        return vertex_attributes(ui, scene, selection.instance, first);
    }
    if (const auto ends = selection_points(scene, selection); ends.size() == 2)
        number_row(ui, "Length", std::array{magnitude(ends[1] - ends[0])}, {}, "In the world");
    for (const uint32_t vertex : selection.vertices) {
        heading(ui, fmt::format("Vertex {}", vertex));
        vertex_attributes(ui, scene, selection.instance, vertex);
    }
}

void nothing_selected(Ui& ui, const Stage& stage) {
    const Scene& scene = *stage.scene;
    if (stage.pick) {
        text(ui, stage.pick->hits.empty() ? "A miss" : "Nothing selected", {Font::title});
        if (stage.pick->hits.empty()) note(ui, "The ray meets no triangle that is shown.");
        return pick_buttons(ui, false);
    }
    if (scene.triangle_count() == 0 && !scene.bounds.empty()) {
        text(ui, "Nothing to pick", {Font::title});
        return note(ui,
                    "This file has only points or lines. They are drawn and counted, but a ray "
                    "can hit only triangles. To read a vertex, go to it by its id (Ctrl+G).");
    }
    text(ui, "Nothing picked yet", {Font::title});
    note(ui, "Click the mesh to read the triangle under the cursor.");
    show_diagram(ui, {dvec3(0), dvec3(1, 0, 0), dvec3(0.38, 0.55, 0)},
                 {.weights = dvec3(0.3, 0.36, 0.34)});
    note(ui,
         "A point of a triangle is w·V0 + u·V1 + v·V2. The same three weights blend the corners' "
         "normals, colours and texture coordinates.");
}

}  // namespace

void hit_panel(Ui& ui) {
    const Stage& stage = ui.viewer.stage();
    if (!stage.selection)
        nothing_selected(ui, stage);
    else if (stage.selection->face == no_id)
        vertex_view(ui, *stage.scene, *stage.selection);
    else
        face_view(ui, stage, *stage.selection);
    if (!stage.pick || (stage.selection && !stage.selection->hit)) return;
    if (!stage.pick->hits.empty()) hit_list(ui, stage);
    ray_section(ui, *stage.pick);
}

}  // namespace triscope
