#include "check/parts.h"

#include "check/disjoint_sets.h"

namespace triscope {
namespace {

void find_regions(const Topology& topology, Parts& parts) {
    const size_t face_count = topology.welded.originals.size();
    const auto& ring = topology.ring;
    DisjointSets sets(face_count);
    for (uint32_t corner = 0; corner < ring.size(); ++corner) {
        if (topology.joints[corner] == no_id) continue;
        const uint32_t other = ring[corner];
        if (other < corner && ring[other] == corner &&
            topology.joints[other] != topology.joints[corner])
            sets.unite(topology.face_of(corner), topology.face_of(other));
    }
    parts.face_regions.assign(face_count, no_id);
    for (uint32_t face = 0; face < face_count; ++face) {
        if (!topology.welded.usable(face)) continue;
        const uint32_t first = sets.find(face);
        if (first == face) {
            parts.face_regions[face] = parts.regions.size();
            parts.regions.push_back({.first_face = face});
        }
        parts.face_regions[face] = parts.face_regions[first];
        ++parts.regions[parts.face_regions[face]].face_count;
    }
}

void find_components(const Topology& topology, Parts& parts) {
    DisjointSets sets(parts.regions.size());
    const auto region_at = [&](uint32_t corner) {
        return parts.face_regions[topology.face_of(corner)];
    };
    for (const auto* edges : {&topology.conflicts, &topology.branches})
        for (const uint32_t edge : *edges)
            topology.for_each_side(
                edge, [&](uint32_t side) { sets.unite(region_at(edge), region_at(side)); });
    for (uint32_t i = 0; i < parts.regions.size(); ++i) {
        const uint32_t first = sets.find(i);
        parts.regions[i].component =
            first == i ? parts.component_count++ : parts.regions[first].component;
    }
}

/// Puts regions that conflict on opposite sides. Where that cannot hold for every conflict, as on
/// a Möbius strip, those of the smallest regions are the ones respected.
void choose_sides(const Topology& topology, Parts& parts) {
    std::vector<Region>& regions = parts.regions;
    std::vector<std::array<uint32_t, 3>> conflicts;  // The lesser size, and the two regions.
    for (const uint32_t edge : topology.conflicts) {
        const uint32_t a = parts.face_regions[topology.face_of(edge)];
        const uint32_t b = parts.face_regions[topology.face_of(topology.ring[edge])];
        conflicts.push_back({std::min(regions[a].face_count, regions[b].face_count), a, b});
    }
    std::ranges::sort(conflicts);

    // Member 2r stands for region r as it is, and 2r + 1 for it reversed.
    DisjointSets sides(2 * regions.size());
    std::vector<uint32_t> unresolved;
    for (const auto& [size, a, b] : conflicts) {
        if (sides.find(2 * a) == sides.find(2 * b)) {
            unresolved.push_back(a);
        } else {
            sides.unite(2 * a, 2 * b + 1);
            sides.unite(2 * a + 1, 2 * b);
        }
    }
    std::vector<uint32_t> sizes(2 * regions.size());
    for (uint32_t i = 0; i < regions.size(); ++i) sizes[sides.find(2 * i)] += regions[i].face_count;
    parts.tied.resize(regions.size());
    for (uint32_t i = 0; i < regions.size(); ++i) {
        const uint32_t side = sides.find(2 * i);
        regions[i].part = side / 2;
        parts.tied[side / 2] = sizes[side] == sizes[side ^ 1];
        regions[i].flipped = parts.tied[side / 2] ? side % 2 == 1 : sizes[side] < sizes[side ^ 1];
    }
    parts.twisted.resize(regions.size());
    for (const uint32_t region : unresolved) parts.twisted[regions[region].part] = true;
    parts.orientable = unresolved.empty();
}

}  // namespace

Parts::Parts(const Topology& topology) {
    find_regions(topology, *this);
    find_components(topology, *this);
    choose_sides(topology, *this);
}

}  // namespace triscope
