#pragma once

#include "render/mesh_normals.h"
#include "render/packed_normal.h"
#include "scene/scene.h"

namespace triscope::render {

/// A corner's UV and colour as the shaders take them.
struct Coat {
    glm::vec2 uv;
    uint32_t color;  ///< sRGB and alpha, a byte each from the lowest.
};

/// Gives each corner of a mesh the attributes that the picker interpolates. Normals are packed.
class Corners {
public:
    /// Unless `smooth`, a triangle that the file gives no normals gets its own, which is quicker.
    Corners(const Scene& scene, const Mesh& mesh, bool smooth, Progress& progress);

    /// These two are for a valid triangle.
    std::array<uint32_t, 3> normals(uint32_t triangle) const {
        std::array<uint32_t, 3> found{};
        if (!file_normals_.empty() && take_file_normals(triangle, found)) return found;
        if (!computed_) return flat_normals(triangle);
        const uint32_t first = 3 * triangle;
        return {computed_->at(first, vertex_ids_[first]),
                computed_->at(first + 1, vertex_ids_[first + 1]),
                computed_->at(first + 2, vertex_ids_[first + 2])};
    }
    std::array<Coat, 3> coats(uint32_t triangle) const;

    /// For a point or the end of a line, whose normal is zero unless the file gives one.
    uint32_t vertex_normal(uint32_t vertex) const;
    Coat vertex_coat(uint32_t vertex) const;

    bool has_uvs(uint32_t triangle) const;

private:
    /// Whether the picker uses the file's normals for this triangle. If so, they are filled in.
    bool take_file_normals(uint32_t triangle, std::array<uint32_t, 3>& normals) const;
    std::array<uint32_t, 3> flat_normals(uint32_t triangle) const;
    uint32_t color_at(uint32_t index) const { return index == no_id ? ~0u : colors_[index]; }

    const Mesh& mesh_;
    std::span<const uint32_t> vertex_ids_;
    Buffer<uint32_t> file_normals_, colors_;
    std::optional<MeshNormals> computed_;
};

}  // namespace triscope::render
