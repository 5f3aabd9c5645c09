#include "render/chunking.h"

#include "render/chunk_builder.h"
#include "render/copies.h"
#include "render/spatial_order.h"

namespace triscope::render {
namespace {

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

/// The valid triangles in spatial order, in a bucket for each material with UVs and without.
Buckets triangles_by_look(const Mesh& mesh, const Corners& corners, const Surface& surface) {
    Buffer<uint32_t> order = spatial_order(*surface.triangles.positions, mesh.bounds,
                                           surface.triangles.vertex_ids, 3, chunk_size);
    if (mesh.materials.empty() && mesh.uvs.empty()) {
        const uint32_t count = order.size();
        return {std::move(order), {0, count}};
    }
    // Materials count from 1, so that `no_id` wraps to 0, and then from the least that is used.
    const auto number = [&](uint32_t face) {
        const uint32_t* material = value_at(mesh.materials, face);
        return material ? *material + 1 : 0;
    };
    uint32_t least = number(0), most = least;
    for (const auto& run : mesh.materials) {
        least = std::min(least, run.value + 1);
        most = std::max(most, run.value + 1);
    }
    const auto look = [&](uint32_t triangle) {
        const uint32_t source = surface.source(triangle);
        return 2 * (number(mesh.face_of(source)) - least) + corners.has_uvs(source);
    };
    return sorted_into_buckets(
        order.size(), 2 * (most - least + 1), [&](size_t i) { return order[i]; }, look);
}

/// Fills a chunk whose material is set. `items` holds its triangles of `surface`, and is left with
/// the mesh's numbers for them, in the chunk's order.
void fill_with_triangles(Chunk& chunk, std::span<uint32_t> items, const Mesh& mesh,
                         const Corners& corners, const Surface& surface, WordStore& store) {
    const size_t count = items.size();
    ChunkBuilder builder(mesh, *surface.triangles.positions, 3 * count, !surface.sources.empty());
    const auto own_ids = mesh.triangles().vertex_ids;
    const bool coated = chunk.has_uvs || !mesh.colors.empty();
    Buffer<uint16_t> indices(3 * count);
    Buffer<uint32_t> sources(count);
    std::array<Coat, 3> coats{};
    for (size_t i = 0; i < count; ++i) {
        const size_t source = sources[i] = surface.source(items[i]);
        const uint32_t* positions = &surface.triangles.vertex_ids[3 * size_t{items[i]}];
        const auto normals = corners.normals(source);
        if (coated) coats = corners.coats(source);
        const auto add = [&](int k) {
            indices[3 * i + k] = builder.vertex(positions[k], own_ids[3 * source + k], normals[k],
                                                coated ? &coats[k] : nullptr);
        };
        add(0);
        add(1);
        add(2);
    }

    const DrawingOrder order = drawing_order(builder.gather_points(), indices, chunk.opaque());
    chunk.copies = order.copies;
    ChunkBuilder::Primitives primitives{.indices = Buffer<uint16_t>(3 * count),
                                        .triangle_ids = Buffer<uint32_t>(count)};
    static constexpr std::array<uint8_t, 5> around{0, 1, 2, 0, 1};
    for (size_t i = 0; i < count; ++i) {
        const auto [triangle, lead] = order.turns[i];
        for (int k = 0; k < 3; ++k)
            primitives.indices[3 * i + k] = indices[3 * triangle + around[lead + k]];
        items[i] = sources[triangle];
        primitives.triangle_ids[i] = items[i] << 2 | lead;
        if (!mesh.all_triangles()) primitives.diagonals.push_back(diagonal_sides(mesh, items[i]));
    }
    builder.finish(chunk, primitives, store);
}

/// Fills a chunk whose `corners` is set with some of the lines or points that `ids` lists.
void fill_with_loose(Chunk& chunk, std::span<const uint32_t> items, std::span<const uint32_t> ids,
                     const Mesh& mesh, const Corners& corners, WordStore& store) {
    ChunkBuilder builder(mesh, mesh.positions, chunk.corners * items.size(), false);
    ChunkBuilder::Primitives primitives;
    for (size_t i = 0; i < items.size(); ++i) {
        // A prime above any count steps through every item once.
        const size_t item = items[i * 26513 % items.size()];
        for (const uint32_t id : ids.subspan(chunk.corners * item, chunk.corners)) {
            const Coat coat = corners.vertex_coat(id);
            primitives.indices.push_back(builder.vertex(id, id, corners.vertex_normal(id),
                                                        mesh.colors.empty() ? nullptr : &coat));
        }
    }
    builder.gather_points();
    builder.finish(chunk, primitives, store);
}

}  // namespace

std::vector<Chunk> triangle_chunks(const Scene& scene, const Mesh& mesh, const Corners& corners,
                                   const Surface& surface, Progress& progress) {
    Buckets looks = triangles_by_look(mesh, corners, surface);
    const auto items = std::make_shared<Buffer<uint32_t>>(std::move(looks.items));
    std::vector<Chunk> chunks;
    std::vector<std::span<uint32_t>> contents;
    for (size_t key = 0; key + 1 < looks.starts.size(); ++key) {
        const size_t end = looks.starts[key + 1];
        for (size_t begin = looks.starts[key]; begin < end; begin += chunk_size) {
            contents.emplace_back(items->data() + begin, std::min(chunk_size, end - begin));
            const uint32_t first = surface.source((*items)[begin]);
            chunks.push_back({.material = scene.material_of(mesh, mesh.face_of(first)),
                              .has_uvs = corners.has_uvs(first),
                              .triangles{items, items->data() + begin}});
        }
    }
    WordStore store(chunks.size());
    parallel_for(chunks.size(), 1, [&](size_t i, size_t /*end*/) {
        progress.throw_if_cancelled();
        fill_with_triangles(chunks[i], contents[i], mesh, corners, surface, store);
    });
    return chunks;
}

std::vector<Chunk> loose_chunks(const Mesh& mesh, const Corners& corners) {
    std::vector<Chunk> chunks;
    for (const int ends : {2, 1}) {
        const Buffer<uint32_t>& ids = ends == 2 ? mesh.segments : mesh.points;
        const Buffer<uint32_t> order =
            spatial_order(mesh.positions, mesh.bounds, ids, ends, chunk_size);
        const size_t first = chunks.size();
        chunks.resize(first + block_count(order.size(), chunk_size));
        WordStore store(chunks.size() - first);
        parallel_for(order.size(), chunk_size, [&](size_t begin, size_t end) {
            Chunk& chunk = chunks[first + begin / chunk_size];
            chunk.corners = ends;
            fill_with_loose(chunk, {&order[begin], end - begin}, ids, mesh, corners, store);
        });
    }
    return chunks;
}

}  // namespace triscope::render
