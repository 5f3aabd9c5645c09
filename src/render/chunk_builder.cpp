#include "render/chunk_builder.h"

#include <cstring>

#include "render/packing.h"

namespace triscope::render {
namespace {

/// The bits that must agree for coats to count as alike.
glm::uvec3 coat_key(const Coat* coat, bool roughly) {
    if (!coat) return glm::uvec3(0);
    const auto bits = std::bit_cast<glm::uvec3>(*coat);
    return roughly ? bits & glm::uvec3(0xfff00000, 0xfff00000, 0xe0e0e0e0) : bits;
}

bool within_45_degrees(uint32_t a, uint32_t b) {
    return glm::dot(unpacked_normal(a), unpacked_normal(b)) > 0.707f;
}

}  // namespace

std::shared_ptr<glm::uvec4[]> WordStore::take(size_t words) {
    constexpr size_t largest_slab = 1 << 20;
    const std::lock_guard lock(mutex_);
    if (!slab_ || used_ + words > slab_->size()) {
        slab_ = std::make_shared<Buffer<glm::uvec4>>(std::min(largest_slab, words * chunks_left_));
        used_ = 0;
    }
    --chunks_left_;
    return {slab_, slab_->data() + std::exchange(used_, used_ + words)};
}

ChunkBuilder::ChunkBuilder(const Mesh& mesh, const Numbers<3>& positions, size_t corner_count,
                           bool roughly)
    : mesh_(mesh),
      positions_(positions),
      roughly_(roughly),
      slots_(std::bit_ceil(2 * corner_count)),
      slot_mask_(slots_.size() - 1),
      vertices_(corner_count) {
    std::memset(slots_.data(), 0xff, slots_.size() * sizeof vacant);
}

uint16_t ChunkBuilder::search(Vertex vertex, const Coat* coat) {
    const glm::uvec3 key = coat_key(coat, roughly_);
    const size_t mixed = vertex.position * 7 + (roughly_ ? 0 : vertex.normal * 31) + key.x * 61 +
                         key.y * 127 + key.z;
    const size_t leap = mixed * 0x9e3779b97f4a7c15 >> 40 | 1;
    for (size_t slot = vertex.position;; slot += leap) {
        uint16_t& index = slots_[slot & slot_mask_];
        if (index == vacant) return index = add(vertex, coat);
        const Vertex& found = vertices_[index];
        if (found.position == vertex.position &&
            (!coat || coat_key(&coats_[index], roughly_) == key) &&
            (found.normal == vertex.normal ||
             (roughly_ && within_45_degrees(found.normal, vertex.normal))))
            return index;
    }
}

std::span<const dvec3> ChunkBuilder::gather_points() {
    points_.resize(count_);
    for (size_t i = 0; i < count_; ++i) points_[i] = positions_[vertices_[i].position];
    return points_;
}

void ChunkBuilder::finish(Chunk& chunk, const Primitives& primitives, WordStore& store) const {
    const auto& [indices, diagonals, triangle_ids] = primitives;
    const bool has_low = mesh_.positions.floats.empty();
    int end = count_;
    const auto reserve = [&](size_t bytes) {
        return bytes == 0 ? 0 : std::exchange(end, end + block_count(bytes, sizeof(glm::uvec4)));
    };
    const Chunk::Layout layout{reserve(has_low ? 16 * count_ : 0),
                               reserve(16 * coats_.size()),
                               reserve(4 * count_),
                               reserve(4 * triangle_ids.size()),
                               reserve(2 * diagonals.size()),
                               reserve(2 * indices.size()),
                               end};
    const auto memory = store.take(end);
    glm::uvec4* words = memory.get();

    const Packing packing(mesh_);
    const auto word = [](const glm::vec3& v, uint32_t last) {
        return glm::uvec4(std::bit_cast<uint32_t>(v.x), std::bit_cast<uint32_t>(v.y),
                          std::bit_cast<uint32_t>(v.z), last);
    };
    auto* ids = reinterpret_cast<uint32_t*>(words + layout.vertex_ids);
    Box bounds;
    for (size_t i = 0; i < count_; ++i) {
        bounds.extend(points_[i]);
        const auto [high, low] = split_floats(packing(points_[i]));
        words[i] = word(high, vertices_[i].normal);
        if (has_low) words[layout.low + i] = word(low, 0);
        ids[i] = vertices_[i].id;
    }
    for (size_t i = 0; i < coats_.size(); ++i)
        words[layout.coats + i] = {std::bit_cast<glm::uvec3>(coats_[i]), 0};
    const auto copy = [&](const auto& values, int start) {
        if (start > 0) std::memcpy(&words[start].x, values.data(), std::span(values).size_bytes());
    };
    copy(triangle_ids, layout.triangle_ids);
    copy(diagonals, layout.diagonals);
    copy(indices, layout.indices);
    chunk.words = memory;
    chunk.layout = layout;
    chunk.bounds = bounds;
    chunk.vertices = count_;
    chunk.count = indices.size() / chunk.corners;
}

}  // namespace triscope::render
