#include "render/chunk.h"

#include <bit>
#include <cstring>
#include <numeric>

#include "base/parallel.h"

namespace triscope::render {
namespace {

constexpr size_t chunk_size = 1 << 14;

bool within_45_degrees(uint32_t a, uint32_t b) {
    const auto unpacked = [](uint32_t n) {
        return glm::vec3(n & 1023, n >> 10 & 1023, n >> 20 & 1023) / 511.0f - 1.0f;
    };
    return a == b || glm::dot(unpacked(a), unpacked(b)) > 0.707f;
}

/// Collects a chunk's corners, and keeps one vertex for those that are alike.
class ChunkBuilder {
public:
    /// If `roughly`, corners with one position and similar attributes count as alike.
    ChunkBuilder(const Mesh& mesh, const Numbers<3>& positions, size_t corner_count, bool roughly)
        : mesh_(mesh),
          positions_(positions),
          mask_(roughly ? glm::uvec4(0, 0xe0e0e0e0, 0xfff00000, 0xfff00000) : ~glm::uvec4(0)),
          slots_(std::bit_ceil(2 * corner_count), vacant) {
        vertices_.reserve(corner_count);
        indices_.reserve(corner_count);
    }

    /// `vertex` is the mesh's own id for the corner.
    void add(uint32_t position, uint32_t vertex, const Corner& corner) {
        const glm::uvec4 key = std::bit_cast<glm::uvec4>(corner) & mask_;
        // Neighbouring positions start in neighbouring slots, which spares cache misses.
        const size_t leap =
            (key.x * 31 + key.y * 61 + key.z * 127 + key.w) * 0x9e3779b97f4a7c15 >> 40 | 4097;
        for (size_t slot = position;; slot += leap) {
            uint16_t& index = slots_[slot & (slots_.size() - 1)];
            if (index == vacant) {
                index = vertices_.size();
                vertices_.push_back({position, vertex, corner});
            }
            const Vertex& found = vertices_[index];
            if (found.position == position &&
                (std::bit_cast<glm::uvec4>(found.corner) & mask_) == key &&
                within_45_degrees(found.corner.normal, corner.normal)) {
                return indices_.push_back(index);
            }
        }
    }

    void finish(Chunk& chunk, const std::vector<uint32_t>& triangle_ids,
                const std::vector<uint16_t>& diagonals) const {
        const size_t count = vertices_.size();
        const bool has_low = mesh_.positions.floats.empty();
        const bool has_surface = chunk.has_uvs || !mesh_.colors.empty();
        size_t end = count;
        const auto reserve = [&](size_t bytes) {
            return bytes == 0 ? 0 : int(std::exchange(end, end + block_count(bytes, 16)));
        };
        const Chunk::Layout layout{reserve(has_low ? 16 * count : 0),
                                   reserve(has_surface ? 16 * count : 0),
                                   reserve(4 * count),
                                   reserve(4 * triangle_ids.size()),
                                   reserve(2 * diagonals.size()),
                                   reserve(2 * indices_.size())};
        Buffer<glm::uvec4>& words = chunk.words;
        words.resize(end);

        const Packing packing(mesh_);
        Box bounds;
        for (size_t i = 0; i < count; ++i) {
            const auto& [place, id, corner] = vertices_[i];
            const dvec3 position = positions_[place];
            bounds.extend(position);
            const auto [high, low] = split_floats(packing(position));
            words[i] = {std::bit_cast<glm::uvec3>(high), corner.normal};
            if (has_low) words[layout.low + i] = {std::bit_cast<glm::uvec3>(low), 0};
            if (has_surface)
                words[layout.surface + i] = {std::bit_cast<glm::uvec2>(corner.uv), corner.color, 0};
            words[layout.vertex_ids + i / 4][i % 4] = id;
        }
        const auto copy = [&](const auto& values, int start) {
            if (start > 0)
                std::memcpy(&words[start].x, values.data(), std::span(values).size_bytes());
        };
        copy(triangle_ids, layout.triangle_ids);
        copy(diagonals, layout.diagonals);
        copy(indices_, layout.indices);
        chunk.layout = layout;
        chunk.bounds = bounds;
        chunk.count = indices_.size() / chunk.corners;
    }

private:
    struct Vertex {
        uint32_t position, id;
        Corner corner;
    };
    static constexpr uint16_t vacant = 0xffff;

    const Mesh& mesh_;
    const Numbers<3>& positions_;
    glm::uvec4 mask_;
    std::vector<uint16_t> slots_, indices_;
    std::vector<Vertex> vertices_;
};

/// Which sides of a triangle only cut through its face: bit k for the side facing corner k.
uint16_t diagonal_sides(const Mesh& mesh, uint32_t triangle) {
    const size_t last = mesh.face_vertices(mesh.face_of(triangle)).size() - 1;
    uint16_t sides = 0;
    for (int k = 0; k < 3; ++k) {
        const uint32_t a = mesh.corner_of(triangle, (k + 1) % 3);
        const uint32_t b = mesh.corner_of(triangle, (k + 2) % 3);
        const uint32_t apart = std::max(a, b) - std::min(a, b);
        if (apart != 1 && apart != last) sides |= 1 << k;
    }
    return sides;
}

/// The corner to send first, so that the least position goes last. A driver rounds depth by the
/// order of the corners, so this gives one depth to copies that are wound alike.
uint32_t leading_corner(const Triangle& t) {
    const auto key = [&](int k) { return std::tie(t[k].x, t[k].y, t[k].z); };
    const int lesser = key(1) < key(0) ? 1 : 0;
    return key(2) < key(lesser) ? 0 : lesser + 1;
}

/// Moves to the end of `items` the triangles that lie on the corners of an earlier one, and returns
/// how many there are. Both parts keep their order.
size_t move_copies_last(std::span<uint32_t> items, const TriangleList& triangles) {
    constexpr uint64_t odd = 0x9e3779b97f4a7c15;
    struct Seen {
        uint32_t hash = 0, item = no_id;
    };
    std::vector<Seen> table(std::bit_ceil(3 * items.size()));
    const auto is_first = [&](uint32_t item) {
        const Triangle t = triangles[item];
        uint64_t sum = 0;  // Of a hash for each corner, so their order does not count.
        for (const dvec3& corner : t) {
            uint64_t bits = 0;
            for (int k = 0; k < 3; ++k)
                bits = std::rotl(bits ^ std::bit_cast<uint64_t>(corner[k] + 0.0), 29) * odd;
            sum += bits ^ bits >> 32;
        }
        const uint32_t hash = sum * odd >> 32;
        for (size_t slot = hash >> 16;; ++slot) {
            Seen& seen = table[slot & (table.size() - 1)];
            if (seen.item == no_id) {
                seen = {hash, item};
                return true;
            }
            if (seen.hash == hash && std::ranges::is_permutation(t, triangles[seen.item]))
                return false;
        }
    };
    std::vector<uint32_t> copies;
    size_t kept = 0;
    for (const uint32_t item : items) {
        if (is_first(item))
            items[kept++] = item;
        else
            copies.push_back(item);
    }
    std::ranges::copy(copies, items.begin() + kept);
    return copies.size();
}

/// Chunks' contents: ranges of a list of primitives.
struct Pieces {
    struct Range {
        size_t begin, end;
        uint32_t group;
    };
    Buffer<uint32_t> items;
    std::vector<Range> ranges;
};

/// Sorts `items` stably by `keys`, all below `limit`, and drops those whose key is `no_id`.
Buffer<uint32_t> counting_sorted(const Buffer<uint32_t>& items, const Buffer<uint32_t>& keys,
                                 size_t limit) {
    std::vector<uint32_t> starts(limit + 1);
    for (const uint32_t item : items) {
        if (keys[item] != no_id) ++starts[keys[item] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<uint32_t> sorted(starts.back());
    for (const uint32_t item : items) {
        if (keys[item] != no_id) sorted[starts[keys[item]]++] = item;
    }
    return sorted;
}

/// Cuts primitives into pieces of one group that are close in space. `place(i)` gives a point of
/// primitive i, or nothing to leave it out.
template <class Place, class Group>
Pieces cut_into_pieces(size_t count, const Box& bounds, const Place& place, const Group& group) {
    // A Morton order with some eight cells to a piece along a surface.
    const int bits = std::min<int>(6, std::bit_width(8 * (count / chunk_size)) / 2);
    const double cells_per_unit = (1 << bits) / max_norm(bounds.size());
    std::array<uint32_t, 65> spread{};
    for (uint32_t i = 1; i < 64; ++i) spread[i] = spread[i / 2] << 3 | (i & 1);

    Buffer<uint32_t> cells(count);
    Buffer<uint32_t> groups(count);
    Pieces pieces{Buffer<uint32_t>(count), {}};
    parallel_for(count, chunk_size, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const std::optional<dvec3> point = place(i);
            pieces.items[i] = i;
            groups[i] = group(i);
            cells[i] = point ? 0 : no_id;
            for (int k = 0; point && k < 3; ++k) {
                const double cell = ((*point)[k] - bounds.min[k]) * cells_per_unit;
                cells[i] |= spread[cell > 0 ? int(std::min(cell, (1 << bits) - 1.0)) : 0] << k;
            }
        }
    });
    if (count == 0) return pieces;
    pieces.items = counting_sorted(pieces.items, cells, 1 << 3 * bits);
    const auto [least, most] = std::ranges::minmax(groups);
    if (least != most) pieces.items = counting_sorted(pieces.items, groups, most + 1);

    const auto& items = pieces.items;
    for (size_t begin = 0; begin < items.size(); begin = pieces.ranges.back().end) {
        const uint32_t first = groups[items[begin]];
        const auto end = std::partition_point(
            items.begin() + begin, items.begin() + std::min(items.size(), begin + chunk_size),
            [&](uint32_t item) { return groups[item] == first; });
        pieces.ranges.push_back({begin, size_t(end - items.begin()), first});
    }
    return pieces;
}

}  // namespace

std::vector<Chunk> triangle_chunks(const Scene& scene, const Mesh& mesh, const Corners& corners,
                                   const Surface& surface, Progress& progress) {
    const auto place = [&](size_t i) {
        // The least corner, so that copies of a triangle stay in order, whichever way they turn.
        const auto triangle = surface.triangles.valid(i);
        return triangle ? std::optional(bounds(*triangle).min) : std::nullopt;
    };
    const auto group = [&](size_t i) -> uint32_t {
        const uint32_t source = surface.source(i);
        const Material* material = scene.material_of(mesh, mesh.face_of(source));
        return 2 * (material ? material - scene.materials.data() + 1 : 0) + corners.has_uvs(source);
    };
    Pieces pieces = cut_into_pieces(surface.triangles.size(), mesh.bounds, place, group);

    std::vector<Chunk> chunks(pieces.ranges.size());
    parallel_for(chunks.size(), 1, [&](size_t index, size_t /*end*/) {
        progress.throw_if_cancelled();
        const auto [begin, end, key] = pieces.ranges[index];
        Chunk& chunk = chunks[index];
        chunk.material = key < 2 ? nullptr : &scene.materials[key / 2 - 1];
        chunk.has_uvs = key % 2 == 1;
        if (!chunk.material || chunk.material->alpha_mode == AlphaMode::opaque)
            chunk.copies = move_copies_last({&pieces.items[begin], end - begin}, surface.triangles);
        chunk.triangles.reserve(end - begin);
        ChunkBuilder builder(mesh, *surface.triangles.positions, 3 * (end - begin),
                             !surface.sources.empty());
        const auto own_ids = mesh.triangles().vertex_ids;
        std::vector<uint32_t> triangle_ids(end - begin);
        std::vector<uint16_t> diagonals;
        for (size_t i = begin; i < end; ++i) {
            const size_t triangle = pieces.items[i];
            const size_t source = surface.source(triangle);
            const auto looks = corners.of_triangle(source);
            const uint32_t lead = leading_corner(surface.triangles[triangle]);
            for (const uint32_t k : {lead, (lead + 1) % 3, (lead + 2) % 3}) {
                builder.add(surface.triangles.vertex_ids[3 * triangle + k], own_ids[3 * source + k],
                            looks[k]);
            }
            chunk.triangles.push_back(source);
            triangle_ids[i - begin] = source << 2 | lead;
            if (!mesh.all_triangles()) diagonals.push_back(diagonal_sides(mesh, source));
        }
        builder.finish(chunk, triangle_ids, diagonals);
    });
    return chunks;
}

std::vector<Chunk> loose_chunks(const Mesh& mesh, const Corners& corners) {
    std::vector<Chunk> chunks;
    for (const int ends : {2, 1}) {
        const Buffer<uint32_t>& ids = ends == 2 ? mesh.segments : mesh.points;
        const auto place = [&](size_t i) -> std::optional<dvec3> {
            for (const uint32_t id : {ids[ends * i], ids[ends * i + ends - 1]}) {
                if (id >= mesh.positions.size() || !is_finite(mesh.positions[id])) return {};
            }
            return mesh.positions[ids[ends * i]];
        };
        const Pieces pieces =
            cut_into_pieces(ids.size() / ends, mesh.bounds, place, [](size_t) { return 0u; });
        const size_t first = chunks.size();
        chunks.resize(first + pieces.ranges.size());
        parallel_for(pieces.ranges.size(), 1, [&](size_t index, size_t /*end*/) {
            const size_t begin = pieces.ranges[index].begin;
            const size_t count = pieces.ranges[index].end - begin;
            ChunkBuilder builder(mesh, mesh.positions, ends * count, false);
            for (size_t i = 0; i < count; ++i) {
                // A prime above any count steps through every item once.
                const size_t item = pieces.items[begin + i * 26513 % count];
                for (int k = 0; k < ends; ++k) {
                    const uint32_t id = ids[ends * item + k];
                    builder.add(id, id, corners.of_vertex(id));
                }
            }
            chunks[first + index].corners = ends;
            builder.finish(chunks[first + index], {}, {});
        });
    }
    return chunks;
}

}  // namespace triscope::render
