// Wavefront OBJ. One pass counts what each chunk of the text holds, so that a second can parse all
// chunks at once, straight into place.

#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/obj/chunk.h"
#include "io/obj/mtl.h"
#include "io/text_file.h"

namespace triscope {
namespace {

Mesh sized_obj_mesh(const ObjCounts& total) {
    check_limit(total.corners, max_elements, "face corners");
    Mesh mesh;
    mesh.positions.doubles.resize(total.vertices);
    mesh.vertex_lines.resize(total.vertices);
    mesh.corner_vertices.resize(total.corners);
    mesh.face_lines.resize(total.faces);
    if (total.polygons) {
        mesh.face_starts.resize(total.faces + 1);
        mesh.face_starts.back() = total.corners;
    }
    mesh.uvs.domain = mesh.normals.domain = Domain::corner;
    mesh.uvs.values.doubles.resize(total.uvs);
    mesh.normals.values.doubles.resize(total.normals);
    if (total.uvs > 0) mesh.uvs.indices.resize(total.corners);
    if (total.normals > 0) mesh.normals.indices.resize(total.corners);
    return mesh;
}

/// Faces go by their `g` name, or by their `o` name where they have none.
void name_groups(const std::vector<ObjExtras>& chunks, Mesh& mesh) {
    std::vector<FaceRun<std::string_view>> names;
    for (const ObjExtras& chunk : chunks) {
        names.insert(names.end(), chunk.objects.begin(), chunk.objects.end());
        names.insert(names.end(), chunk.groups.begin(), chunk.groups.end());
    }
    std::stable_sort(names.begin(), names.end(),
                     [](const auto& a, const auto& b) { return a.first_face < b.first_face; });
    for (const auto& [face, name] : names)
        if (face < mesh.face_count()) start_run(mesh.groups, face, std::string(name));
}

void assign_materials(Import& import, const std::vector<ObjExtras>& chunks, Mesh& mesh) {
    MaterialLibrary library(import);
    for (const ObjExtras& chunk : chunks)
        for (const std::string_view names : chunk.libraries) library.read(names);
    for (const ObjExtras& chunk : chunks)
        for (const auto& [face, name] : chunk.materials)
            if (face < mesh.face_count())
                start_run(mesh.materials, face, library.id_of(std::string(name)));
}

template <int N>
void settle_unused(Attribute<N>& attribute, const Mesh& mesh) {
    // A point cloud pairs its normals with its vertices by order.
    if (mesh.face_count() == 0 && attribute.values.size() == mesh.positions.size())
        attribute.domain = Domain::vertex;
    else
        attribute = {};
}

}  // namespace

void read_obj(Import& import) {
    Buffer<char> text = read_words(import.file);
    const auto chunks =
        split_text({as_text(text)}, [](std::string_view line) { return !is_continued(line); });

    std::vector<ObjCounts> before(chunks.size() + 1);
    parallel_for(chunks.size(), 1,
                 [&](size_t i, size_t) { before[i + 1] = count_statements(chunks[i]); });
    for (size_t i = 1; i < before.size(); ++i) before[i] = before[i - 1] + before[i];

    Mesh mesh = sized_obj_mesh(before.back());
    std::vector<ObjExtras> extras(chunks.size());
    const auto parse_part = [&](size_t i) {
        parse_statements(chunks[i], before[i], mesh, extras[i]);
    };
    import.for_each_part(chunks.size(), parse_part);

    const auto any = [&](auto test) { return std::any_of(extras.begin(), extras.end(), test); };
    if (!any([](const auto& e) { return e.uses_uvs; })) settle_unused(mesh.uvs, mesh);
    if (!any([](const auto& e) { return e.uses_normals; })) settle_unused(mesh.normals, mesh);
    if (any([](const auto& e) { return !e.colors.empty(); })) {
        for (size_t i = 0; i < extras.size(); ++i)
            extras[i].colors.resize(before[i + 1].vertices - before[i].vertices, dvec4(NAN));
        mesh.colors.values.doubles = joined(extras, &ObjExtras::colors);
        normalise_colors(mesh.colors.values.doubles);
    }
    mesh.segments = joined(extras, &ObjExtras::segments);
    mesh.points = joined(extras, &ObjExtras::points);
    size_t warnings = 0;
    for (const ObjExtras& chunk : extras)
        for (const std::string& warning : chunk.warnings)
            if (warnings++ < 4) import.warn(warning);
    if (mesh.positions.empty()) fail("expected OBJ vertices (lines that start with v), found none");
    name_groups(extras, mesh);
    assign_materials(import, extras, mesh);
    import.set_only_mesh(std::move(mesh), std::move(text));
}

}  // namespace triscope
