#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "scene/attribute.h"

namespace triscope {

/// Gives `value` to the faces from `first_face` up to the next run's.
template <class Value>
struct FaceRun {
    uint32_t first_face = 0;
    Value value{};
};

/// The value of the run that holds `face`, or null.
template <class Value>
const Value* value_at(const std::vector<FaceRun<Value>>& runs, uint32_t face) {
    const auto after = std::upper_bound(runs.begin(), runs.end(), face,
                                        [](uint32_t f, const auto& r) { return f < r.first_face; });
    return after == runs.begin() ? nullptr : &std::prev(after)->value;
}

/// Polygons with the file's own ids and numbers. A corner is one use of a vertex by a face. Vertex
/// ids may be bad and positions non-finite; see `TriangleList::valid`.
struct Mesh {
    std::string name;
    Numbers<3> positions;          ///< As drawn and picked: in the default pose, if there is one.
    Numbers<3> unposed_positions;  ///< As stored, where skin or morphs moved them; else empty.

    Buffer<uint32_t> corner_vertices;  ///< The vertex id of each corner, face after face.
    /// Each face's first corner, then the corner count. Empty if every face is a triangle.
    Buffer<uint32_t> face_starts;

    /// Made by `finish_scene`, and empty if every face is a triangle.
    struct Triangulation {
        Buffer<uint32_t> corners;   ///< Three a triangle.
        Buffer<uint32_t> vertices;  ///< Three a triangle.
        Buffer<uint32_t> faces;     ///< One a triangle.
    } triangulation;

    Attribute<3> normals;
    Attribute<2> uvs;     ///< In the file's convention; see `Scene::uv_origin_top`.
    Attribute<4> colors;  ///< RGBA from 0 to 1.
    std::vector<Property> properties;

    std::vector<FaceRun<uint32_t>> materials;  ///< Into `Scene::materials`, or `no_id`.
    std::vector<FaceRun<std::string>> groups;

    Buffer<uint32_t> segments;  ///< Two vertex ids for each line segment. Drawn, never picked.
    Buffer<uint32_t> points;    ///< Vertex ids drawn as points. Never picked.

    Buffer<uint32_t> face_lines;    ///< For a text file, the 1-based line of each face.
    Buffer<uint32_t> vertex_lines;  ///< And of each vertex.

    Box bounds;                     ///< Of the finite positions; made by `finish_scene`.
    size_t nonfinite_vertices = 0;  ///< Likewise.

    bool all_triangles() const { return face_starts.empty(); }

    size_t face_count() const {
        return all_triangles() ? corner_vertices.size() / 3 : face_starts.size() - 1;
    }
    uint32_t first_corner(uint32_t face) const {
        return all_triangles() ? 3 * face : face_starts[face];
    }
    std::span<const uint32_t> face_vertices(uint32_t face) const {
        return {corner_vertices.data() + first_corner(face),
                corner_vertices.data() + first_corner(face + 1)};
    }

    TriangleList triangles() const {
        return {&positions, all_triangles() ? corner_vertices : triangulation.vertices};
    }
    size_t triangle_count() const { return triangles().size(); }
    uint32_t face_of(uint32_t triangle) const {
        return all_triangles() ? triangle : triangulation.faces[triangle];
    }
    /// A face's triangles run from this up to the next face's.
    uint32_t first_triangle(uint32_t face) const {
        const auto& faces = triangulation.faces;
        if (all_triangles()) return face;
        return std::lower_bound(faces.begin(), faces.end(), face) - faces.begin();
    }
    /// The corner that is V0, V1 or V2 of a triangle.
    uint32_t corner_of(uint32_t triangle, int k) const {
        return all_triangles() ? 3 * triangle + k : triangulation.corners[3 * triangle + k];
    }

    /// Which of an attribute's values V0, V1 or V2 of a triangle uses, or `no_id`.
    template <int N>
    uint32_t value_index(const Attribute<N>& attribute, uint32_t triangle, int k) const {
        if (attribute.domain == Domain::face) return attribute.index_of(face_of(triangle));
        const uint32_t corner = corner_of(triangle, k);
        return attribute.index_of(attribute.domain == Domain::corner ? corner
                                                                     : corner_vertices[corner]);
    }

    /// An attribute at a triangle's corners, if all three have it.
    template <int N>
    std::optional<std::array<glm::vec<N, double>, 3>> corner_values(const Attribute<N>& attribute,
                                                                    uint32_t triangle) const {
        std::array<glm::vec<N, double>, 3> values{};
        for (int k = 0; k < 3; ++k) {
            const uint32_t index = value_index(attribute, triangle, k);
            if (index == no_id) return std::nullopt;
            values[k] = attribute.values[index];
        }
        return values;
    }
};

}  // namespace triscope
