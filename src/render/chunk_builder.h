#pragma once

#include <mutex>

#include "render/chunk.h"
#include "render/corners.h"

namespace triscope::render {

/// Memory for the words of some chunks, from any thread. It comes in slabs large enough for huge
/// pages, since page faults would otherwise take as long as the rest of the work.
class WordStore {
public:
    explicit WordStore(size_t chunks) : chunks_left_(chunks) {}

    std::shared_ptr<glm::uvec4[]> take(size_t words);

private:
    std::mutex mutex_;
    std::shared_ptr<Buffer<glm::uvec4>> slab_;
    size_t used_ = 0;
    size_t chunks_left_;
};

/// Collects a chunk's corners, and keeps one vertex for those that are alike.
class ChunkBuilder {
public:
    /// If `roughly`, corners with one position and similar attributes count as alike.
    ChunkBuilder(const Mesh& mesh, const Numbers<3>& positions, size_t corner_count, bool roughly);

    /// The chunk's vertex for a corner. `id` is the mesh's own vertex id. `coat` is null for all
    /// corners or for none.
    [[gnu::always_inline]] uint16_t vertex(uint32_t position, uint32_t id, uint32_t normal,
                                           const Coat* coat) {
        // Neighbouring positions start in neighbouring slots, which spares cache misses.
        const size_t slot = position & slot_mask_;
        const uint16_t index = slots_[slot];
        if (index == vacant) return slots_[slot] = add({position, id, normal}, coat);
        if (vertices_[index].position == position && vertices_[index].normal == normal && !coat)
            return index;
        return search({position, id, normal}, coat);
    }

    /// Where each vertex is. Call it after the last corner.
    std::span<const dvec3> gather_points();

    /// What a chunk holds besides its vertices; see `Chunk::Layout`.
    struct Primitives {
        Buffer<uint16_t> indices, diagonals;
        Buffer<uint32_t> triangle_ids;
    };
    /// Fills in the chunk's words, their layout, its counts and its bounds. Needs `gather_points`.
    void finish(Chunk& chunk, const Primitives& primitives, WordStore& store) const;

private:
    struct Vertex {
        uint32_t position, id, normal;
    };
    static constexpr uint16_t vacant = 0xffff;

    uint16_t add(const Vertex& vertex, const Coat* coat) {
        vertices_[count_] = vertex;
        if (coat) coats_.push_back(*coat);
        return count_++;
    }
    uint16_t search(Vertex vertex, const Coat* coat);

    const Mesh& mesh_;
    const Numbers<3>& positions_;
    bool roughly_;
    Buffer<uint16_t> slots_;
    size_t slot_mask_;
    Buffer<Vertex> vertices_;
    size_t count_ = 0;
    Buffer<Coat> coats_;
    Buffer<dvec3> points_;
};

}  // namespace triscope::render
