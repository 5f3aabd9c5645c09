#include "render/spatial_order.h"

#include <bit>

#include "render/sorting.h"

namespace triscope::render {
namespace {

/// Each position's cell in Morton's order of a grid with 2^bits a side; `no_id` if it is not
/// finite.
Buffer<uint32_t> morton_cells(const Numbers<3>& positions, const Box& bounds, int bits) {
    std::array<uint32_t, 64> spread{};
    for (uint32_t i = 1; i < spread.size(); ++i) spread[i] = spread[i / 2] << 3 | (i & 1);
    const double last = (1 << bits) - 1;
    const double per_unit = (1 << bits) / max_norm(bounds.size());
    Buffer<uint32_t> cells(positions.size());
    parallel_for(cells.size(), 1 << 15, [&](size_t begin, size_t end) {
        const auto along = [&](double offset) {
            return spread[int(std::max(0.0, std::min(offset * per_unit, last)))];
        };
        for (size_t i = begin; i < end; ++i) {
            const dvec3 point = positions[i];
            const dvec3 offset = point - bounds.min;
            const uint32_t cell = along(offset.x) | along(offset.y) << 1 | along(offset.z) << 2;
            cells[i] = is_finite(point) ? cell : no_id;
        }
    });
    return cells;
}

}  // namespace

Buffer<uint32_t> spatial_order(const Numbers<3>& positions, const Box& bounds,
                               std::span<const uint32_t> vertex_ids, int corners, size_t run) {
    const size_t count = vertex_ids.size() / corners;
    if (count == 0) return {};
    // Along a surface, some eight cells to a run.
    const int bits = std::min<int>(6, std::bit_width(8 * (count / run)) / 2);
    const Buffer<uint32_t> cells = morton_cells(positions, bounds, bits);
    const auto least_cell = [cells = std::span(cells), vertex_ids, corners](size_t primitive) {
        const uint32_t* ids = &vertex_ids[corners * primitive];
        const uint32_t a = ids[0], b = ids[corners / 2], c = ids[corners - 1];
        if (std::max({a, b, c}) >= cells.size()) return no_id;
        const bool finite = (cells[a] | cells[b] | cells[c]) != no_id;
        return finite ? std::min({cells[a], cells[b], cells[c]}) : no_id;
    };
    return sorted_into_buckets(count, 1 << 3 * bits, std::identity(), least_cell).items;
}

}  // namespace triscope::render
