#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/material.h"
#include "scene/mesh.h"

namespace triscope {

enum class UpAxis : uint8_t { y, z };

/// A node of the file's hierarchy. Nodes are stored depth first.
struct Node {
    std::string name;
    uint32_t parent = no_id;
};

/// A mesh placed in the world. Instances are stored depth first.
struct Instance {
    uint32_t mesh = 0;
    uint32_t node = 0;
    dmat4 to_world{1};  ///< Affine and finite.
};

/// Where a line of a text starts.
struct LineMark {
    uint32_t line = 1;
    size_t offset = 0;
};

/// All that was read from one model file.
struct Scene {
    std::filesystem::path path;  ///< Empty for a scene made in memory.
    std::string format;          ///< In lower case: "obj", "ply", "gltf", "fbx", ...
    bool file_ids = true;        ///< False if an importer renumbered vertices and faces.
    bool uv_origin_top = false;  ///< Whether V runs down the image, as in glTF.
    bool linear_colors = false;  ///< Whether meshes' colours are linear, as in glTF, not sRGB.
    UpAxis up = UpAxis::y;       ///< What the file or its format suggests to the camera.

    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<Image> images;
    std::vector<std::string> warnings;
    /// Every file that was read: the model, then its buffers, material libraries and images.
    std::vector<std::filesystem::path> files;
    Buffer<char> source;                 ///< The text of a text format, if it was asked for.
    std::vector<LineMark> source_marks;  ///< Some lines of it in order, to speed `source_line`.

    // Made by `finish_scene`.
    Box bounds;  ///< Of every instance's finite vertices, in the world.
    /// How many triangles come before each instance, then the total.
    std::vector<uint64_t> triangles_before{0};

    uint64_t triangle_count() const { return triangles_before.back(); }
    const Mesh& mesh_of(uint32_t instance) const { return meshes[instances[instance].mesh]; }

    /// The triangle the picker tests, unless it has a bad index or a non-finite corner.
    std::optional<Triangle> world_triangle(uint32_t instance, uint32_t triangle) const {
        const auto corners = mesh_of(instance).triangles().valid(triangle);
        if (!corners) return std::nullopt;
        const Triangle placed = transformed(instances[instance].to_world, *corners);
        return is_finite(placed) ? std::optional(placed) : std::nullopt;
    }

    /// The material of a face, or null.
    const Material* material_of(const Mesh& mesh, uint32_t face) const {
        const uint32_t* id = value_at(mesh.materials, face);
        return id && *id != no_id ? &materials[*id] : nullptr;
    }
};

/// Triangulates the meshes and fills in what is derived. Every scene passes through here once.
void finish_scene(Scene& scene);

/// A finished scene of one mesh, placed as it is.
Scene scene_of(Mesh mesh);

/// A line of `scene.source` as written, counting from 1; empty if there is no such line.
std::string_view source_line(const Scene& scene, uint32_t line);

}  // namespace triscope
