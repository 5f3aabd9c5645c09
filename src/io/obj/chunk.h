#pragma once

#include "io/tokenizer.h"
#include "scene/mesh.h"

// The two passes over one chunk of an OBJ file.

namespace triscope {

struct ObjCounts {
    size_t vertices = 0, uvs = 0, normals = 0, faces = 0, corners = 0;
    bool polygons = false;  ///< Whether any face is not a triangle.

    ObjCounts operator+(const ObjCounts& b) const {
        return {vertices + b.vertices, uvs + b.uvs,         normals + b.normals,
                faces + b.faces,       corners + b.corners, polygons || b.polygons};
    }
};

/// What a chunk holds that has no place counted out for it.
struct ObjExtras {
    Buffer<dvec4> colors;  ///< Of the chunk's vertices, up to the last that has one.
    Buffer<uint32_t> segments, points;
    std::vector<FaceRun<std::string_view>> materials, groups, objects;
    std::vector<std::string_view> libraries;
    std::vector<std::string> warnings;
    bool uses_uvs = false, uses_normals = false;
};

ObjCounts count_statements(const TextChunk& chunk);

/// Parses a chunk into the places of `mesh` that follow those `before` it. Throws Error.
void parse_statements(const TextChunk& chunk, const ObjCounts& before, Mesh& mesh,
                      ObjExtras& extras);

}  // namespace triscope
