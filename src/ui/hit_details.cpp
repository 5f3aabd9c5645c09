#include "ui/hit_details.h"

#include <fmt/format.h>

#include "ui/widgets.h"

namespace triscope {
namespace {

/// A position; on a line for each axis if a third of a line would hide what sets it apart.
void position_rows(Ui& ui, std::string_view name, const dvec3& point, bool far_away,
                   const std::optional<Rgba>& color = {}) {
    if (!far_away) return number_row(ui, name, point, color);
    for (int k = 0; k < 3; ++k) number_row(ui, k == 0 ? name : "", std::array{point[k]}, color);
}

bool is_far_away(const dvec3& point) { return max_norm(point) >= 1e4; }

std::string term_label(const dvec3& weights, int k, std::string_view symbol) {
    return fmt::format("{:.3f} × {}{}", weights[k], symbol, k);
}

/// The line under a column of terms.
void sum_rule(Ui& ui) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float y = at.y - std::round(ui.px(2));
    ImGui::GetWindowDrawList()->AddLine({at.x, y}, {at.x + ImGui::GetContentRegionAvail().x, y},
                                        im_color(faded(ui.palette.muted, 0.45)));
    gap(ui, 2);
}

template <class Value>
void weighted_terms(Ui& ui, const std::array<Value, 3>& corners, const dvec3& weights,
                    std::string_view symbol) {
    for (int k = 0; k < 3; ++k)
        number_row(ui, term_label(weights, k, symbol), corners[k], ui.palette.corners[k],
                   fmt::format("{}{}, weighted by {} = {}", symbol, k, "wuv"[k], weights[k]));
    sum_rule(ui);
}

void normal_section(Ui& ui, const HitRecord& hit) {
    if (!section(ui, "Normal", "N = w·N0 + u·N1 + v·N2, made unit, in the world")) return;
    weighted_terms(ui, hit.normal.corners, hit.weights(), "N");
    const dvec3 sum = interpolate(hit.normal.corners, hit.weights());
    number_row(ui, "Sum", sum, {}, fmt::format("Its length is {}", magnitude(sum)));
    number_row(ui, "N, unit", hit.normal.value, ui.palette.normal, "The interpolated normal");
    number_row(ui, "Ng", hit.geometric_normal, ui.palette.geometric_normal,
               "The geometric normal: square to the triangle, towards its front");
    note(ui, fmt::format("N is {:.1f}° from the geometric normal Ng. {}",
                         glm::degrees(angle_between(hit.normal.value, hit.geometric_normal)),
                         hit.normal_from_file ? "The corners' normals are the file's."
                                              : "The corners' normals are computed."));
}

void position_section(Ui& ui, const HitRecord& hit) {
    if (!section(ui, "Position", "P = w·V0 + u·V1 + v·V2, in the world")) return;
    const bool far_away = is_far_away(hit.point);
    for (int k = 0; k < 3; ++k)
        position_rows(ui, term_label(hit.weights(), k, "V"), hit.world_positions[k], far_away,
                      ui.palette.corners[k]);
    sum_rule(ui);
    position_rows(ui, "Point", hit.point, far_away, ui.palette.text);
    if (hit.positions == hit.world_positions) return;
    note(ui, "As stored, before the mesh was placed:");
    for (int k = 0; k < 3; ++k)
        position_rows(ui, fmt::format("V{}", k), hit.positions[k], is_far_away(hit.positions[0]),
                      ui.palette.corners[k]);
}

template <int N>
void vertex_attribute_row(Ui& ui, std::string_view name, const Attribute<N>& attribute,
                          uint32_t vertex) {
    if (attribute.domain != Domain::vertex || attribute.index_of(vertex) == no_id) return;
    number_row(ui, name, attribute.values[attribute.index_of(vertex)]);
}

void property_rows(Ui& ui, const Mesh& mesh, Domain domain, uint32_t id) {
    for (const Property& property : mesh.properties)
        if (property.domain == domain && id < property.values.size())
            number_row(ui, property.name, std::array{property.values[id]});
}

}  // namespace

void hit_summary(Ui& ui, const HitRecord& hit) {
    number_row(ui, "t", std::array{hit.t}, {}, "How far along the ray");
    position_rows(ui, "Point", hit.point, is_far_away(hit.point));
    row(ui, "On", fmt::format("{}, {} face", hit.on(), hit.front_face ? "front" : "back"),
        "Interior, edge or vertex, decided exactly");
    if (hit.ties.empty()) return;
    std::string ties;
    for (size_t i = 0; i < std::min<size_t>(hit.ties.size(), 12); ++i)
        ties += fmt::format("{}{}", i > 0 ? ", " : "", hit.ties[i].triangle);
    row(ui, "Ties", ties + (hit.ties.size() > 12 ? ", …" : ""),
        "Other triangles met at the same point");
}

void interpolation_sections(Ui& ui, const HitRecord& hit) {
    normal_section(ui, hit);
    position_section(ui, hit);
    if (hit.uv && section(ui, "Texture coordinates",
                          "As the file has them. They are not the barycentric u and v.")) {
        weighted_terms(ui, hit.uv->corners, hit.weights(), "UV");
        number_row(ui, "Texture UV", hit.uv->value, ui.palette.text);
    }
    if (hit.color && section(ui, "Colour", "Red, green, blue and alpha, as the file has them")) {
        weighted_terms(ui, hit.color->corners, hit.weights(), "C");
        number_row(ui, "RGBA", hit.color->value, ui.palette.text);
    }
}

void corner_section(Ui& ui, const Mesh& mesh, uint32_t face) {
    if (!section(ui, "Corners of the face", "Its vertex ids and their coordinates as stored"))
        return;
    const auto vertices = mesh.face_vertices(face);
    const size_t listed = std::min<size_t>(vertices.size(), 100);
    for (const uint32_t vertex : vertices.first(listed)) {
        const std::string name = vertex == no_id ? "none" : std::to_string(vertex);
        if (vertex < mesh.positions.size())
            position_rows(ui, name, mesh.positions[vertex], is_far_away(mesh.positions[vertex]));
        else
            row(ui, name, "no such vertex");
    }
    if (listed < vertices.size())
        note(ui, "And " + with_commas(vertices.size() - listed) + " more.");
}

void shape_section(Ui& ui, const Triangle& triangle) {
    if (!section(ui, "Shape", "Of the triangle, in the world")) return;
    dvec3 lengths(0), angles(0);
    for (int k = 0; k < 3; ++k) {
        lengths[k] = magnitude(triangle[(k + 1) % 3] - triangle[k]);
        angles[k] = glm::degrees(corner_angle(triangle, k));
    }
    number_row(ui, "Edges", lengths, {}, "The lengths of V0–V1, V1–V2 and V2–V0");
    number_row(ui, "Angles, °", angles, {}, "At V0, V1 and V2, in degrees");
    number_row(ui, "Area", std::array{area(triangle)});
}

void face_attributes(Ui& ui, const Scene& scene, const Selection& selection) {
    const Mesh& mesh = scene.mesh_of(selection.instance);
    const std::string* group = value_at(mesh.groups, selection.face);
    const Material* material = scene.material_of(mesh, selection.face);
    const bool has_group = group && !group->empty();
    const bool has_material = material && !material->name.empty();
    const bool has_properties = std::any_of(mesh.properties.begin(), mesh.properties.end(),
                                            [](const auto& p) { return p.domain == Domain::face; });
    if (!has_group && !has_material && !has_properties) return;
    if (!section(ui, "Face", "What else the file says of this face")) return;
    if (has_group) row(ui, "Group", *group);
    if (has_material) row(ui, "Material", material->name);
    property_rows(ui, mesh, Domain::face, selection.face);
}

void vertex_attributes(Ui& ui, const Scene& scene, uint32_t instance, uint32_t vertex) {
    const Mesh& mesh = scene.mesh_of(instance);
    const dvec3 stored = mesh.positions[vertex];
    const dvec3 placed = transform_point(scene.instances[instance].to_world, stored);
    position_rows(ui, "Position", stored, is_far_away(stored));
    if (placed != stored && is_finite(stored))
        position_rows(ui, "In the world", placed, is_far_away(placed));
    vertex_attribute_row(ui, "Normal", mesh.normals, vertex);
    vertex_attribute_row(ui, "Texture UV", mesh.uvs, vertex);
    vertex_attribute_row(ui, "RGBA", mesh.colors, vertex);
    property_rows(ui, mesh, Domain::vertex, vertex);
}

}  // namespace triscope
