#include "render/sieve.h"

namespace triscope::render {
namespace {

/// A chunk is sifted if its box has no more samples than this for each triangle.
constexpr double sparsest = 24;
/// A triangle with more samples than this in its box is kept untested.
constexpr int most_samples_tested = 24;
/// Bounds the relative error that a vertex gathers here and in the shader together.
constexpr double vertex_rounding = 0x1p-20;

Float4 floats_of(const glm::uvec4& word) {
    // The last lane holds other bits, which as a float could be slow to work with.
    return Float4(std::bit_cast<Int4>(word) & Int4{-1, -1, -1, 0});
}

dmat4 magnitudes(const dmat4& m) {
    return {glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2]), glm::abs(m[3])};
}

}  // namespace

Sieve::Sieve(const Frame& frame, const View& view)
    : size_(view.size), whole_faces_(!frame.display.cull_back && !frame.visibility.section) {
    const dvec2 half = 0.5 * dvec2(size_);
    const double depth_scale = GLAD_GL_ARB_clip_control ? 1 : 0.5;
    const dmat4 clip_to_grid({half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, depth_scale, 0},
                             {half.x + 0.5, half.y + 0.5, 1 - depth_scale, 1});
    view_to_grid_ = clip_to_grid * view.projection;
    GLint bits = 0;
    glGetIntegerv(GL_SUBPIXEL_BITS, &bits);
    snap_ = std::ldexp(1.0, -bits);
}

std::optional<Sieve::Mapping> Sieve::mapping_for(const Chunk& chunk, const Packing& packing,
                                                 const InstanceRecord& instance) const {
    const auto& rows = instance.to_view;
    const dmat4 to_view = glm::transpose(dmat4(rows[0], rows[1], rows[2], dvec4(0, 0, 0, 1)));
    const dmat4 to_grid = view_to_grid_ * to_view;
    const dvec3 anchor = dvec3(instance.anchor[0]) + dvec3(instance.anchor[1]);
    const Box offsets{packing(chunk.bounds.min) - anchor, packing(chunk.bounds.max) - anchor};
    Box seen;
    double least_w = infinity;
    for (int i = 0; i < 8; ++i) {
        const dvec4 corner = to_grid * dvec4(offsets.corner(i), 1);
        if (!(corner.w > 0 && corner.z < corner.w)) return std::nullopt;
        seen.extend(dvec3(corner) / corner.w);
        least_w = std::min(least_w, corner.w);
    }
    if (!(seen.size().x * seen.size().y <= sparsest * chunk.count)) return std::nullopt;

    // Each lane errs by a share of its terms' magnitudes, and dividing by w carries that over.
    const auto reach = [](const Box& box) { return glm::max(-box.min, box.max); };
    const dvec4 terms =
        magnitudes(view_to_grid_) * (magnitudes(to_view) * dvec4(reach(offsets), 1));
    const dvec3 error = vertex_rounding * (dvec3(terms) + reach(seen) * terms.w) / least_w;
    const double margin = snap_ + std::max(error.x, error.y);
    if (!(margin < 0.25)) return std::nullopt;
    Mapping mapping{.margin = float(margin), .depth_margin = float(2 * error.z)};
    for (int k = 0; k < 4; ++k) mapping.columns[k] = std::bit_cast<Float4>(glm::vec4(to_grid[k]));
    return mapping;
}

void Sieve::project(const Chunk& chunk, const InstanceRecord& instance, const Mapping& mapping) {
    const Float4 anchor_high = to_float4(instance.anchor[0]);
    const Float4 anchor_low = to_float4(instance.anchor[1]);
    const auto [x, y, z, origin] = mapping.columns;
    const glm::uvec4* highs = chunk.words.get();
    const glm::uvec4* lows = chunk.layout.low > 0 ? highs + chunk.layout.low : nullptr;
    points_.resize(chunk.vertices);
    for (Float4& point : points_) {
        // As in shaders/mesh.vert.
        const Float4 low = lows ? floats_of(*lows++) : Float4{};
        const Float4 offset = (floats_of(*highs++) - anchor_high) + (low - anchor_low);
        const Float4 placed = (x * offset[0] + y * offset[1]) + (z * offset[2] + origin);
        point = placed / placed[3];
    }
}

inline Int4 Sieve::samples_near(const uint16_t* corners, float margin) const {
    const Float4 a = points_[corners[0]], b = points_[corners[1]], c = points_[corners[2]];
    const Float4 box =
        __builtin_shufflevector(min4(min4(a, b), c), max4(max4(a, b), c), 0, 1, 4, 5) +
        Float4{-margin, -margin, margin, margin};
    const Float4 size = __builtin_convertvector(Int4{size_.x, size_.y, size_.x, size_.y}, Float4);
    return __builtin_convertvector(min4(max4(box, Float4{}), size), Int4);
}

inline bool Sieve::may_show(const uint16_t* corners, const Mapping& mapping, bool hides) {
    const Int4 box = samples_near(corners, mapping.margin);
    if ((box[2] - box[0]) * (box[3] - box[1]) > most_samples_tested) return true;
    const Float4 a = points_[corners[0]], b = points_[corners[1]], c = points_[corners[2]];
    const float nearest = max4(max4(a, b), c)[2] + mapping.depth_margin;
    const float farthest = min4(min4(a, b), c)[2];

    // A lane for each side, turned so that its edge function is positive inside.
    const Float4 xs{a[0], b[0], c[0], a[0]};
    const Float4 ys{a[1], b[1], c[1], a[1]};
    Float4 runs = __builtin_shufflevector(xs, xs, 1, 2, 0, 1) - xs;
    Float4 rises = __builtin_shufflevector(ys, ys, 1, 2, 0, 1) - ys;
    const float winding = std::copysign(1.0f, runs[0] * rises[1] - rises[0] * runs[1]);
    runs *= winding;
    rises *= winding;
    // What a function can change by within the margin.
    const Float4 slack = mapping.margin * (abs4(runs) + abs4(rises));

    int shows = 0;
    for (int y = box[1] + 1; y <= box[3]; ++y) {
        const Float4 row = runs * (float(y) - ys);
        for (int x = box[0] + 1; x <= box[2]; ++x) {
            float& reached = reached_[size_t(y - 1) * size_.x + x - 1];
            if (nearest < reached) continue;
            const Float4 sides = row - rises * (float(x) - xs);
            // Lanes 0 and 1 become the least of the functions with and without the slack.
            const Float4 loose = sides + slack, strict = sides - slack;
            Float4 least = min4(__builtin_shufflevector(loose, strict, 0, 4, 1, 5),
                                __builtin_shufflevector(loose, strict, 2, 6, 3, 7));
            least = min4(least, __builtin_shufflevector(least, least, 2, 3, 2, 3));
            shows |= int(least[0] >= 0);
            const Float4 covered = least > 0 ? Float4{0, hides ? farthest : 0} : Float4{};
            reached = std::max(reached, covered[1]);
        }
    }
    return shows != 0;
}

std::optional<std::span<const uint16_t>> Sieve::sift(const Chunk& chunk, uint32_t count,
                                                     const Packing& packing,
                                                     const InstanceRecord& instance) {
    // A draw of its own costs more than so few triangles do.
    if (count < 256) return std::nullopt;
    const std::optional<Mapping> mapping = mapping_for(chunk, packing, instance);
    if (!mapping) return std::nullopt;
    if (reached_.empty()) reached_.assign(size_t(size_.x) * size_.y, 0);
    project(chunk, instance, *mapping);

    // Either answer is as likely as the other, so both lists grow with no branch.
    kept_.resize(chunk_size);
    uint16_t* kept = kept_.data();
    const uint16_t* indices = chunk.indices();
    size_t near_samples = 0;
    for (size_t t = 0; t < count; ++t) {
        const Int4 box = samples_near(indices + 3 * t, mapping->margin);
        kept[near_samples] = t;
        near_samples += int(box[0] != box[2]) & int(box[1] != box[3]);
    }
    const bool hides = whole_faces_ && chunk.opaque();
    size_t showing = 0;
    for (const size_t t : std::span(kept, near_samples)) {
        kept[showing] = t;
        showing += may_show(indices + 3 * t, *mapping, hides) ? 1 : 0;
    }
    return std::span(kept, showing);
}

}  // namespace triscope::render
