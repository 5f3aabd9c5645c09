#pragma once

#include <memory>
#include <span>

#include "render/gl.h"

// Meshes are drawn in small, spatially compact pieces. A piece is quick to upload and to draw, so
// work can stop after any one; and those out of sight are skipped. Making them needs no context.

namespace triscope::render {

constexpr size_t chunk_size = 1 << 14;

/// Up to `chunk_size` triangles of one material, or lines, or points, in one buffer.
struct Chunk {
    int corners = 3;  ///< Of each primitive: 3, 2 or 1.
    uint32_t count = 0;
    uint32_t copies = 0;  ///< How many of the last triangles an opaque, earlier one covers exactly.
    Box bounds;
    const Material* material = nullptr;
    bool has_uvs = false;
    std::shared_ptr<const uint32_t[]> triangles;  ///< The mesh's number for each.

    /// Where each array starts in the buffer, in words of 16 bytes; 0 if it is absent. First come
    /// the vertices' positions and normals, a word each. shaders/mesh.vert reads all this.
    struct Layout {
        int low = 0;           ///< A word a vertex: what the position's floats left over.
        int coats = 0;         ///< A word a vertex: UV and colour.
        int vertex_ids = 0;    ///< 32 bits each.
        int triangle_ids = 0;  ///< 32 bits each: 4 times the id, plus the corner that comes first.
        int diagonals = 0;  ///< 16 bits a triangle: bit k if the side facing corner k is no edge.
        int indices = 0;    ///< 16 bits a corner.
        int end = 0;
    } layout;
    uint32_t vertices = 0;
    std::shared_ptr<const glm::uvec4[]> words;  ///< Given up to `buffer`, unless a Sieve needs it.
    GlObject buffer;

    bool opaque() const { return !material || material->alpha_mode == AlphaMode::opaque; }
    const uint16_t* indices() const {
        return reinterpret_cast<const uint16_t*>(words.get() + layout.indices);
    }
};

}  // namespace triscope::render
