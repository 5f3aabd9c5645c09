#pragma once

#include <bit>

#include "scene/normals.h"
#include "scene/scene.h"

namespace triscope::render {

/// A corner's attributes as the shaders take them.
struct Corner {
    uint32_t normal = 0;  ///< Ten bits a component, from -1 to 1.
    uint32_t color = 0;   ///< sRGB and alpha, a byte each from the lowest.
    glm::vec2 uv{0};

    bool operator==(const Corner&) const = default;
};

/// Gives each corner of a mesh the attributes that the picker interpolates.
class Corners {
public:
    Corners(const Scene& scene, const Mesh& mesh);

    /// For a valid triangle.
    std::array<Corner, 3> of_triangle(uint32_t triangle) const;
    /// For a point or the end of a line, whose normal is zero unless the file gives one.
    Corner of_vertex(uint32_t vertex) const;

    bool has_uvs(uint32_t triangle) const;

private:
    /// Whether the picker uses the file's normals for this triangle. If so, they are filled in.
    bool take_file_normals(uint32_t triangle, std::array<Corner, 3>& corners) const;
    uint32_t color_at(uint32_t index) const { return index == no_id ? ~0u : colors_[index]; }

    const Mesh& mesh_;
    Buffer<uint32_t> file_normals_, computed_normals_, computed_indices_, colors_;
};

/// Takes a mesh's coordinates to those sent to OpenGL, which lie within ±2. Scaling is exact, so a
/// mesh in float loses nothing; one in double is sent as the sum of two floats.
struct Packing {
    dvec3 origin{0};
    double scale = 1;

    Packing() = default;
    explicit Packing(const Mesh& mesh);

    dvec3 operator()(const dvec3& point) const { return (point - origin) * scale; }
};

/// The first 24 bits of each component, and the float nearest what that leaves.
inline std::array<glm::vec3, 2> split_floats(const dvec3& value) {
    // Bits are masked because GCC 12 optimises a vector's round trip through float away.
    dvec3 high;
    for (int k = 0; k < 3; ++k) {
        high[k] = std::bit_cast<double>(std::bit_cast<uint64_t>(value[k]) >> 29 << 29);
    }
    return {high, value - high};
}

}  // namespace triscope::render
