#include "io/load.h"

#include "io/faults.h"
#include "io/images.h"
#include "io/limits.h"
#include "io/mesh_parts.h"

namespace triscope {
namespace {

std::string extension_of(const std::filesystem::path& path) {
    const std::string extension = lowercase(path.extension().string());
    return extension.empty() ? extension : extension.substr(1);
}

void read_any_format(Import& import) {
    if (import.file.size() == 0) fail("the file is empty");
    check_limit(import.file.size(), max_file_bytes, "bytes");
    import.scene.format = extension_of(import.scene.path);
    if (import.scene.format != "obj") fail("this format cannot be read");
    read_obj(import);
}

}  // namespace

Scene load_scene(const std::filesystem::path& path, const LoadOptions& options,
                 Progress& progress) {
    progress.report("Reading", 0);
    Import import(path, options, progress);
    try {
        read_any_format(import);
        decode_images(import);
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
    // Vertices that nothing joins are a point cloud.
    for (Mesh& mesh : import.scene.meshes)
        if (mesh.face_count() == 0 && mesh.segments.empty() && mesh.points.empty())
            mesh.points = ids_up_to(mesh.positions.size());
    progress.report("Triangulating", 0);
    finish_scene(import.scene);
    report_faults(import);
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
