#include "scene/triangulate.h"

#include <numeric>

#include "base/parallel.h"
#include "geometry/axis.h"
#include "geometry/predicates.h"
#include "scene/ear_clipping.h"

namespace triscope {
namespace {

/// Splits faces one after another, and keeps its scratch space between them.
class FaceSplitter {
public:
    /// Fills `triangles` with corners counted from the face's first.
    void split(const Numbers<3>& positions, std::span<const uint32_t> ids,
               std::span<uint32_t> triangles) {
        for (uint32_t i = 0; i + 2 < ids.size(); ++i) {
            triangles[3 * i] = 0;
            triangles[3 * i + 1] = i + 1;
            triangles[3 * i + 2] = i + 2;
        }
        if (ids.size() <= 3 || !gather(positions, ids)) return;
        if (ids.size() == 4) {
            // Take the other diagonal only if the first leaves the face, and the other does not.
            constexpr std::array<uint32_t, 6> other{0, 1, 3, 1, 2, 3};
            if (!is_inner_diagonal(0) && is_inner_diagonal(1))
                std::copy(other.begin(), other.end(), triangles.begin());
            return;
        }
        flatten();
        if (!is_convex()) clip_ears(outline_, triangles);
    }

private:
    /// Fetches the corners, and the same relative to the first at a size near 1.
    bool gather(const Numbers<3>& positions, std::span<const uint32_t> ids) {
        points_.resize(ids.size());
        local_.resize(ids.size());
        double size = 0;
        for (size_t i = 0; i < ids.size(); ++i) {
            if (ids[i] >= positions.size()) return false;
            points_[i] = positions[ids[i]];
            local_[i] = points_[i] - points_[0];
            if (!is_finite(local_[i])) return false;
            size = std::max(size, max_norm(local_[i]));
        }
        if (size < std::numeric_limits<double>::min()) return false;
        if (size > 0x1p-60 && size < 0x1p60) {
            size_ = size;
            return true;
        }
        const double scale = std::ldexp(1.0, -std::ilogb(size));
        for (dvec3& p : local_) p *= scale;
        size_ = size * scale;
        return true;
    }

    /// Whether both triangles beside a quad's diagonal face the way the quad does.
    bool is_inner_diagonal(int from) const {
        const dvec3 diagonal = local_[from + 2] - local_[from];
        const dvec3 first = glm::cross(local_[from + 1] - local_[from], diagonal);
        const dvec3 second = glm::cross(diagonal, local_[(from + 3) % 4] - local_[from]);
        return glm::dot(first, first + second) > 0 && glm::dot(second, first + second) > 0;
    }

    /// Makes the counter-clockwise outline that the face shows from its front.
    void flatten() {
        dvec3 normal(0);  // Newell's: twice the vector area.
        for (size_t i = 2; i < local_.size(); ++i) normal += glm::cross(local_[i - 1], local_[i]);
        normal = unit(normal);
        const int z = longest_axis(normal);
        const int x = (z + (normal[z] < 0 ? 2 : 1)) % 3;
        const int y = 3 - x - z;

        // Dropping an axis rounds nothing, so straight runs stay straight. But it looks at the face
        // from one side, which would fold the outline of a warped one.
        const bool flat = std::all_of(local_.begin(), local_.end(), [&](const dvec3& p) {
            return std::abs(glm::dot(p, normal)) <= 1e-4 * size_;
        });
        outline_.resize(points_.size());
        for (size_t i = 0; i < points_.size(); ++i) {
            const dvec3 p = flat ? points_[i] : local_[i] - glm::dot(local_[i], normal) * normal;
            outline_[i] = {p[x], p[y]};
        }
    }

    bool is_convex() const {
        const size_t n = outline_.size();
        for (size_t i = 0; i < n; ++i)
            if (orient2d(outline_[i], outline_[(i + 1) % n], outline_[(i + 2) % n]) <= 0)
                return false;
        return true;
    }

    std::vector<dvec3> points_, local_;
    std::vector<dvec2> outline_;
    double size_ = 0;  ///< Of `local_`.
};

}  // namespace

void triangulate(Mesh& mesh) {
    if (mesh.all_triangles()) return;
    const auto triangles_of = [&](size_t face) {
        return std::max<size_t>(mesh.face_vertices(face).size(), 2) - 2;
    };
    constexpr size_t block = 1 << 14;
    std::vector<size_t> before(block_count(mesh.face_count(), block) + 1);
    parallel_for(mesh.face_count(), block, [&](size_t begin, size_t end) {
        size_t count = 0;
        for (size_t face = begin; face < end; ++face) count += triangles_of(face);
        before[begin / block + 1] = count;
    });
    std::partial_sum(before.begin(), before.end(), before.begin());

    Mesh::Triangulation& out = mesh.triangulation;
    out.corners.resize(3 * before.back());
    out.vertices.resize(3 * before.back());
    out.faces.resize(before.back());
    parallel_for(mesh.face_count(), block, [&](size_t begin, size_t end) {
        FaceSplitter splitter;
        size_t first = before[begin / block];
        for (size_t face = begin; face < end; ++face) {
            const size_t count = triangles_of(face);
            splitter.split(mesh.positions, mesh.face_vertices(face),
                           std::span(out.corners).subspan(3 * first, 3 * count));
            for (size_t i = 3 * first; i < 3 * (first + count); ++i) {
                out.corners[i] += mesh.face_starts[face];
                out.vertices[i] = mesh.corner_vertices[out.corners[i]];
            }
            std::fill_n(out.faces.data() + first, count, face);
            first += count;
        }
    });
}

}  // namespace triscope
