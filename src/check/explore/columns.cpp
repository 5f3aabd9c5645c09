#include "check/explore/columns.h"

#include "base/error.h"
#include "base/text.h"
#include "check/face_shape.h"

namespace triscope {
namespace {

using Type = TableColumn::Type;

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

double id_value(uint32_t id) { return id == no_id ? no_value : id; }

void add_column(Table& table, TableColumn column) {
    const auto taken = [&](const TableColumn& other) { return other.name == column.name; };
    std::ranges::replace_if(
        column.name,
        [](char c) { return std::string_view(" \t<>=!,").find(c) != std::string_view::npos; }, '_');
    while (column.name.empty() || std::ranges::any_of(table.columns, taken)) column.name += '_';
    table.columns.push_back(std::move(column));
}

void add_lines(Table& table, const Buffer<uint32_t>& lines) {
    if (lines.size() != table.row_count || lines.empty()) return;
    add_column(table, {"line", "The line of the file, counted from 1", Type::id,
                       [&lines](uint32_t row) { return lines[row]; }});
}

template <int N>
void add_attribute(Table& table, const Mesh& mesh, const Attribute<N>& attribute,
                   const std::string& what, const std::array<const char*, size_t{N}>& names) {
    const bool by_corner = attribute.domain == Domain::corner && table.domain == Domain::face;
    if (attribute.empty() || (attribute.domain != table.domain && !by_corner)) return;
    const auto at = [&attribute](uint32_t element) {
        const uint32_t index = attribute.index_of(element);
        return index == no_id ? glm::vec<N, double>(no_value) : attribute.values[index];
    };
    if (!by_corner) {
        for (int k = 0; k < N; ++k)
            add_column(table, {names[k], fmt::format("Of the stored {}", what), Type::number,
                               [=](uint32_t row) { return at(row)[k]; }});
        return;
    }
    for (int k = 0; k < N; ++k) {
        const auto mean = [&mesh, at, k](uint32_t face) {
            double sum = 0;
            for (uint32_t c = mesh.first_corner(face); c < mesh.first_corner(face + 1); ++c)
                sum += at(c)[k];
            return sum / static_cast<double>(mesh.face_vertices(face).size());
        };
        add_column(table, {names[k], fmt::format("Of the mean {} of the corners", what),
                           Type::number, mean});
    }
    const auto listed = [&mesh, at](uint32_t face) {
        std::string text;
        for (uint32_t c = mesh.first_corner(face); c < mesh.first_corner(face + 1); ++c)
            text += fmt::format("{}({})", text.empty() ? "" : " ", exact_text(at(c), " "));
        return text;
    };
    const auto first = [&mesh, at](uint32_t face) { return at(mesh.first_corner(face))[0]; };
    add_column(table, {what + "s", fmt::format("The stored {} of each corner", what), Type::list,
                       first, listed});
}

void add_vertex_columns(Table& table, const Mesh& mesh) {
    add_column(table,
               {"vertex", "The id, counted from 0", Type::id, [](uint32_t row) { return row; }});
    add_lines(table, mesh.vertex_lines);
    const Numbers<3>& stored =
        mesh.unposed_positions.empty() ? mesh.positions : mesh.unposed_positions;
    for (int k = 0; k < 3; ++k)
        add_column(table, {{"xyz"[k]},
                           "The coordinate as stored",
                           Type::number,
                           [&stored, k](uint32_t row) { return stored[row][k]; }});
}

void add_shape_columns(Table& table, const Mesh& mesh) {
    add_column(table,
               {"face", "The id, counted from 0", Type::id, [](uint32_t row) { return row; }});
    add_lines(table, mesh.face_lines);
    const auto first = [&mesh](uint32_t face) {
        return mesh.face_vertices(face).empty() ? no_value : id_value(mesh.face_vertices(face)[0]);
    };
    const auto listed = [&mesh](uint32_t face) {
        std::string text;
        for (const uint32_t vertex : mesh.face_vertices(face))
            text.append(text.empty() ? "" : " ")
                .append(vertex == no_id ? "?" : std::to_string(vertex));
        return text;
    };
    add_column(table, {"vertices", "The vertex id of each corner", Type::list, first, listed});
    if (!mesh.all_triangles())
        add_column(table, {"corners", "How many corners it has", Type::category,
                           [&mesh](uint32_t face) { return mesh.face_vertices(face).size(); }});
    const auto measured = [&mesh](double FaceShape::*member) {
        return [&mesh, member](uint32_t face) {
            const auto shape = measure_face(mesh, face);
            return shape ? *shape.*member : no_value;
        };
    };
    add_column(table, {"area", "In the mesh's own units", Type::ratio, measured(&FaceShape::area)});
    add_column(table, {"aspect", "Length over width", Type::ratio, measured(&FaceShape::aspect)});
}

void add_grouping_columns(Table& table, const Mesh& mesh) {
    if (table.report && table.mesh < table.report->face_components.size()) {
        const auto& components = table.report->face_components[table.mesh];
        add_column(table, {"component", "Faces joined by edges share one", Type::category,
                           [&components](uint32_t face) { return id_value(components[face]); }});
    }
    if (!mesh.materials.empty()) {
        const Scene& scene = *table.scene;
        const auto id = [&mesh](uint32_t face) {
            const uint32_t* material = value_at(mesh.materials, face);
            return id_value(material ? *material : no_id);
        };
        const auto name = [&scene, &mesh, id](uint32_t face) {
            const Material* material = scene.material_of(mesh, face);
            return !material                ? ""
                   : material->name.empty() ? fmt::format("{}", id(face))
                                            : material->name;
        };
        add_column(table, {"material", "The name of its material", Type::category, id, name});
    }
    if (mesh.groups.empty()) return;
    // Groups are numbered in the order of their names, so that runs of one name go together.
    std::vector<std::string_view> names;
    for (const auto& run : mesh.groups) names.push_back(run.value);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    const auto rank = [&mesh, names = std::move(names)](uint32_t face) {
        const std::string* group = value_at(mesh.groups, face);
        return id_value(group ? std::lower_bound(names.begin(), names.end(), *group) - names.begin()
                              : no_id);
    };
    const auto name = [&mesh](uint32_t face) {
        const std::string* group = value_at(mesh.groups, face);
        return group ? *group : "";
    };
    add_column(table, {"group", "The name of its group", Type::category, rank, name});
}

}  // namespace

const TableColumn* Table::find(std::string_view name) const {
    auto found = std::ranges::find(columns, name, &TableColumn::name);
    if (found == columns.end())
        found = std::ranges::find(columns, lowercase(name),
                                  [](const TableColumn& c) { return lowercase(c.name); });
    return found == columns.end() ? nullptr : &*found;
}

const TableColumn& Table::at(std::string_view name) const {
    if (const TableColumn* column = find(name)) return *column;
    std::string names;
    for (const TableColumn& column : columns)
        names.append(names.empty() ? "" : ", ").append(column.name);
    fail("there is no column \"{}\"; there are {}", name, names.empty() ? "none" : names);
}

Table make_table(std::shared_ptr<const Scene> scene, std::shared_ptr<const Report> report,
                 uint32_t mesh_id, Domain domain) {
    Table table{std::move(scene), std::move(report), mesh_id, domain};
    if (mesh_id >= table.scene->meshes.size()) return table;
    const Mesh& mesh = table.scene->meshes[mesh_id];
    table.row_count = domain == Domain::face ? mesh.face_count() : mesh.positions.size();
    if (domain == Domain::face) {
        add_shape_columns(table, mesh);
        add_grouping_columns(table, mesh);
    } else {
        add_vertex_columns(table, mesh);
    }
    add_attribute(table, mesh, mesh.normals, "normal", {"nx", "ny", "nz"});
    add_attribute(table, mesh, mesh.uvs, "uv", {"tex_u", "tex_v"});
    add_attribute(table, mesh, mesh.colors, "color", {"red", "green", "blue", "alpha"});
    for (const Property& property : mesh.properties) {
        if (property.domain != domain) continue;
        const auto& values = property.values;
        add_column(table, {property.name, "A property from the file", Type::number,
                           [&values](uint32_t row) {
                               return row < values.size() ? values[row] : no_value;
                           }});
    }
    return table;
}

}  // namespace triscope
