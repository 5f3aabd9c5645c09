#include "fuzz/any_input.h"

#include "base/error.h"
#include "explain/ray_text.h"
#include "fuzz/viewer_input.h"
#include "io/load.h"
#include "learn/lesson.h"
#include "pick/ray_file.h"

namespace triscope {
namespace {

/// Whether every id that the rest of the program follows without checking leads somewhere.
bool is_sound(const Scene& scene) {
    bool sound = true;
    for (const Mesh& mesh : scene.meshes) {
        size_t triangles = 0;
        for (uint32_t face = 0; face < mesh.face_count(); ++face)
            triangles += std::max<size_t>(mesh.face_vertices(face).size(), 2) - 2;
        sound &= triangles == mesh.triangle_count();
        sound &= mesh.first_corner(mesh.face_count()) == mesh.corner_vertices.size();
        for (uint32_t i = 0; i < 3 * mesh.triangle_count(); ++i) {
            const uint32_t corner = mesh.corner_of(i / 3, i % 3);
            const uint32_t face = mesh.face_of(i / 3);
            sound &= corner >= mesh.first_corner(face) && corner < mesh.first_corner(face + 1);
        }
        sound &= mesh.face_lines.empty() || mesh.face_lines.size() == mesh.face_count();
        sound &= mesh.vertex_lines.empty() || mesh.vertex_lines.size() == mesh.positions.size();
        for (const uint32_t id : mesh.points) sound &= id < mesh.positions.size();
        for (const uint32_t id : mesh.segments) sound &= id < mesh.positions.size();
        for (const Property& property : mesh.properties)
            sound &= property.values.size() ==
                     (property.domain == Domain::face ? mesh.face_count() : mesh.positions.size());
        for (const auto& run : mesh.materials)
            sound &= run.value == no_id || run.value < scene.materials.size();
    }
    for (const Instance& instance : scene.instances)
        sound &= instance.mesh < scene.meshes.size() && instance.node < scene.nodes.size();
    for (const Material& material : scene.materials)
        sound &= material.image == no_id || material.image < scene.images.size();
    return sound;
}

}  // namespace

bool gives_answer_or_message(const ScratchFolder& folder, const std::string& parser,
                             std::string_view bytes) {
    try {
        if (parser == "ray") return !ray_fault(parse_ray(bytes));
        if (parser == "lesson") return !learn::parse_lesson(bytes, "input").steps.empty();
        if (parser == "script") return script_is_sound(folder, bytes);
        if (parser == "json") return stored_file_is_sound(folder, bytes);

        std::filesystem::path file = folder.write("input." + parser, bytes);
        if (parser == "csv" || parser == "npy")
            return std::ranges::none_of(open_rays(file).read_all(),
                                        [](auto& row) { return ray_fault(ray_of(row)); });
        if (parser == "mtl")
            file = folder.write(
                "user.obj", "mtllib input.mtl\nv 0 0 0\nusemtl a\nf 1 1 1\nusemtl b\nf 1 1 1\n");
        return is_sound(load_scene(file, {.keep_source = true}));
    } catch (const Error&) {
        return true;
    }
}

}  // namespace triscope
