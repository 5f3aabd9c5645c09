#pragma once

#include <vector>

#include "base/progress.h"
#include "render/corners.h"
#include "render/gl.h"

// Meshes are drawn in small, spatially compact pieces. A piece is quick to upload and to draw, so
// work can stop after any one; and those out of sight are skipped. Making them needs no context.

namespace triscope::render {

/// Up to 16,384 triangles of one material, or lines, or points, in one buffer.
struct Chunk {
    int corners = 3;  ///< Of each primitive: 3, 2 or 1.
    uint32_t count = 0;
    uint32_t copies = 0;  ///< How many of the last triangles an opaque, earlier one covers exactly.
    Box bounds;
    const Material* material = nullptr;
    bool has_uvs = false;
    std::vector<uint32_t> triangles;  ///< The mesh's number for each.

    /// Where each array starts in the buffer, in words of 16 bytes; 0 if it is absent. First come
    /// the vertices' positions and normals, a word each. shaders/mesh.vert reads all this.
    struct Layout {
        int low = 0;           ///< A word a vertex: what the position's floats left over.
        int surface = 0;       ///< A word a vertex: UV and colour.
        int vertex_ids = 0;    ///< 32 bits each.
        int triangle_ids = 0;  ///< 32 bits each: 4 times the id, plus the corner that comes first.
        int diagonals = 0;  ///< 16 bits a triangle: bit k if the side facing corner k is no edge.
        int indices = 0;    ///< 16 bits a corner.
    } layout;
    Buffer<glm::uvec4> words;  ///< Given up once it is in `buffer`.
    GlObject buffer;
};

/// Triangles to draw for a mesh: its own, or fewer that stand in for them.
struct Surface {
    TriangleList triangles;
    /// For a stand-in, the mesh's triangle that lends each one its looks.
    std::span<const uint32_t> sources;

    uint32_t source(uint32_t triangle) const {
        return sources.empty() ? triangle : sources[triangle];
    }
};

/// The valid triangles of `surface`.
std::vector<Chunk> triangle_chunks(const Scene& scene, const Mesh& mesh, const Corners& corners,
                                   const Surface& surface, Progress& progress);

/// The mesh's valid lines and points, mixed within each chunk so that its start is a fair sample.
std::vector<Chunk> loose_chunks(const Mesh& mesh, const Corners& corners);

}  // namespace triscope::render
