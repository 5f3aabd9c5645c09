#include "io/load.h"

#include "base/failure.h"
#include "io/faults.h"
#include "io/images.h"
#include "io/limits.h"
#include "io/mesh_parts.h"

namespace triscope {
namespace {

/// What the file's first bytes say it is, or else its extension.
std::string format_of(const Import& import) {
    const std::string head = import.head(32);
    if (head.starts_with("glTF") && head.find("JSON") == 16) return "glb";
    if (head.starts_with("ply\nformat ") || head.starts_with("ply\r\nformat ")) return "ply";
    const std::string extension = lowercase(import.scene.path.extension().string());
    return extension.empty() ? extension : extension.substr(1);
}

void read_any_format(Import& import) {
    if (import.file.size() == 0) fail("the file is empty");
    check_limit(import.file.size(), max_file_bytes, "bytes");
    const std::string& format = import.scene.format = format_of(import);
    if (import.options.force_assimp) return read_with_assimp(import);
    if (format == "obj") return read_obj(import);
    if (format == "ply") return read_ply(import);
    if (format == "stl") return read_stl(import);
    if (format == "off") return read_off(import);
    if ((format == "gltf" || format == "glb" || format == "vrm") && read_gltf(import)) return;
    read_with_assimp(import);
}

void finish_import(Import& import) {
    // Vertices that nothing joins are a point cloud.
    for (Mesh& mesh : import.scene.meshes)
        if (mesh.face_count() == 0 && mesh.segments.empty() && mesh.points.empty())
            mesh.points = ids_up_to(mesh.positions.size());
    import.progress.report("Triangulating", 0);
    finish_scene(import.scene);
    report_faults(import);
}

}  // namespace

Scene load_scene(const std::filesystem::path& path, const LoadOptions& options,
                 Progress& progress) {
    progress.report("Reading", 0);
    Import import(path, options, progress);
    try {
        read_any_format(import);
        decode_images(import);
        finish_import(import);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    } catch (const std::bad_alloc& error) {
        fail("{}: {}", path.string(), failure_text(error));
    }
    return std::move(import.scene);
}

std::vector<std::string> supported_extensions() {
    // Ours, then Assimp's. A test compares the list with the library's own.
    return {"obj",   "ply", "stl",     "off",       "gltf",    "glb",     "vrm", "3d",     "3ds",
            "3mf",   "ac",  "ac3d",    "acc",       "amf",     "ase",     "ask", "assbin", "b3d",
            "blend", "bsp", "bvh",     "cob",       "csm",     "dae",     "dxf", "enff",   "fbx",
            "hmp",   "ifc", "ifczip",  "iqm",       "irr",     "irrmesh", "lwo", "lws",    "lxo",
            "md2",   "md3", "md5anim", "md5camera", "md5mesh", "mdc",     "mdl", "mesh",   "mot",
            "ms3d",  "ndo", "nff",     "ogex",      "pk3",     "pmx",     "prj", "q3o",    "q3s",
            "raw",   "scn", "sib",     "smd",       "step",    "stp",     "ter", "uc",     "vta",
            "x",     "x3d", "x3db",    "xgl",       "xml",     "zae",     "zgl"};
}

}  // namespace triscope
