#include "check/edge_checks.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/text.h"
#include "check/point_tree.h"

namespace triscope {
namespace {

/// Adds a face to a list, unless it was the last to be added.
void add_once(std::vector<uint32_t>& faces, uint32_t face) {
    if (faces.empty() || faces.back() != face) faces.push_back(face);
}

void report_edges(const Topology& topology, Defect kind, std::span<const uint32_t> edges,
                  const Tally& tally) {
    for (const uint32_t edge : edges) {
        const auto [from, to] = topology.ends(edge);
        tally.mark(kind, from, to);
        Finding* finding = tally.add(kind);
        if (!finding) continue;
        topology.for_each_side(
            edge, [&](uint32_t side) { add_once(finding->faces, topology.face_of(side)); });
        finding->vertices = {from, to};
        finding->edges = {{from, to}};
        finding->point = middle_of(tally.mesh, finding->vertices);
        if (kind == Defect::nonmanifold_edge)
            finding->detail = counted(finding->faces.size(), "face");
    }
}

void report_holes(const Topology& topology, const Tally& tally) {
    DisjointSets rims(tally.mesh.positions.size());
    for (const uint32_t edge : topology.boundary)
        rims.unite(topology.joints[edge], topology.joints[topology.next(edge)]);
    std::vector<std::pair<uint32_t, uint32_t>> edges;  // Each after the name of its rim.
    edges.reserve(topology.boundary.size());
    for (const uint32_t edge : topology.boundary)
        edges.emplace_back(rims.find(topology.joints[edge]), edge);
    std::ranges::sort(edges);

    for (size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
        Finding* finding = tally.add(Defect::hole);
        double length = 0;
        for (; end < edges.size() && edges[end].first == edges[begin].first; ++end) {
            const auto [from, to] = topology.ends(edges[end].second);
            tally.mark(Defect::hole, from, to);
            if (!finding) continue;
            add_once(finding->faces, topology.face_of(edges[end].second));
            finding->edges.push_back({from, to});
            finding->vertices.insert(finding->vertices.end(), {from, to});
            length += magnitude(tally.mesh.positions[to] - tally.mesh.positions[from]);
        }
        if (!finding) continue;
        // One vertex stands for each joint.
        auto& vertices = finding->vertices;
        const auto joint = [&](uint32_t v) { return topology.welded.joint_of(v); };
        std::ranges::stable_sort(vertices, {}, joint);
        const auto same = [&](uint32_t a, uint32_t b) { return joint(a) == joint(b); };
        vertices.erase(std::unique(vertices.begin(), vertices.end(), same), vertices.end());
        finding->point = middle_of(tally.mesh, vertices);
        finding->detail = fmt::format("{}, {:.4g} around", counted(end - begin, "edge"), length);
    }
}

/// The joints on the boundary.
struct Shore {
    std::vector<uint32_t> corners;  ///< One at each.
    std::vector<dvec3> points;
    std::vector<double> longest_edges;
    std::vector<std::array<uint32_t, 2>> edges;  ///< Into the other lists.

    explicit Shore(const Topology& topology) {
        const Mesh& mesh = topology.welded.mesh;
        std::vector<uint32_t> indices(mesh.positions.size(), no_id);
        const auto index_of = [&](uint32_t corner) {
            uint32_t& index = indices[topology.joints[corner]];
            if (index == no_id) {
                index = corners.size();
                corners.push_back(corner);
                points.push_back(mesh.positions[topology.joints[corner]]);
                longest_edges.push_back(0);
            }
            return index;
        };
        for (const uint32_t edge : topology.boundary) {
            const auto ends =
                edges.emplace_back(std::array{index_of(edge), index_of(topology.next(edge))});
            const double length = magnitude(points[ends[0]] - points[ends[1]]);
            for (const uint32_t end : ends)
                longest_edges[end] = std::max(longest_edges[end], length);
        }
    }

    /// Whether every edge shrinks to nothing or finds a partner once `clusters` are welded.
    bool closes(DisjointSets clusters) const {
        std::vector<std::pair<uint32_t, uint32_t>> welded;
        for (const auto& ends : edges) {
            const uint32_t a = clusters.find(ends[0]), b = clusters.find(ends[1]);
            if (a != b) welded.emplace_back(std::minmax(a, b));
        }
        std::ranges::sort(welded);
        for (size_t i = 0; i < welded.size(); ++i)
            if ((i == 0 || welded[i - 1] != welded[i]) &&
                (i + 1 == welded.size() || welded[i + 1] != welded[i]))
                return false;
        return true;
    }
};

double diagonal_of(const Topology& topology) {
    Box box;
    for (const uint32_t joint : topology.joints)
        if (joint != no_id) box.extend(topology.welded.mesh.positions[joint]);
    return 2 * magnitude(0.5 * box.max - 0.5 * box.min);
}

/// A number of one digit that is a little more than `value`, or zero for zero.
double rounded_up(double value) {
    if (value == 0) return 0;
    const int exponent = static_cast<int>(std::floor(std::log10(value)));
    const double digit = std::floor(1.001 * value / std::pow(10.0, exponent)) + 1;
    return std::max(parse_double(fmt::format("{}e{}", digit, exponent)).value_or(0), value);
}

}  // namespace

void check_edges(const Topology& topology, const Tally& tally) {
    report_edges(topology, Defect::boundary_edge, topology.boundary, tally);
    report_edges(topology, Defect::nonmanifold_edge, topology.branches, tally);
    report_edges(topology, Defect::winding_conflict, topology.conflicts, tally);
    for (const std::vector<uint32_t>& star : topology.pinches)
        if (Finding* finding =
                tally.add_vertex(Defect::nonmanifold_vertex, tally.mesh.corner_vertices[star[0]]))
            for (const uint32_t corner : star) add_once(finding->faces, topology.face_of(corner));
    if (!topology.boundary.empty()) report_holes(topology, tally);
}

std::optional<double> check_cracks(const Topology& topology, const Tally& tally,
                                   const Progress& progress) {
    if (topology.boundary.empty()) return std::nullopt;
    const Shore shore(topology);
    const PointTree tree(shore.points);
    const double limit =
        std::min(crack_to_mesh * diagonal_of(topology), std::numeric_limits<double>::max());
    std::vector<uint32_t> partners(shore.points.size());
    parallel_for(partners.size(), check_block, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        for (size_t i = begin; i < end; ++i)
            partners[i] = tree.nearest_other(
                i, shore.points[i], std::min(limit, crack_to_edge * shore.longest_edges[i]));
    });

    double widest = -1;
    for (size_t i = 0; i < partners.size(); ++i) {
        if (partners[i] == no_id) continue;
        const double gap = magnitude(shore.points[i] - shore.points[partners[i]]);
        widest = std::max(widest, gap);
        const uint32_t own = shore.corners[i], other = shore.corners[partners[i]];
        Finding* finding = tally.add_vertex(Defect::crack, tally.mesh.corner_vertices[own]);
        if (!finding) continue;
        finding->vertices.push_back(tally.mesh.corner_vertices[other]);
        finding->faces = {topology.face_of(own)};
        add_once(finding->faces, topology.face_of(other));
        finding->detail = fmt::format("{:.3g} apart", gap);
    }
    if (widest < 0 || !shore.closes(tree.clusters(limit, progress))) return std::nullopt;

    // Three or more vertices may have to join, so the widest gap to a nearest one may be too
    // little. The boundary alone is quick to try, and the whole mesh has the last word.
    double distance = rounded_up(widest);
    while (distance < limit && !shore.closes(tree.clusters(distance, progress)))
        distance = rounded_up(distance > 0 ? 1.5 * distance : 0x1p-40 * limit + 0x1p-1000);
    const WeldedMesh rewelded(tally.mesh, {.distance = distance}, progress);
    const Topology after(rewelded, progress);
    return after.boundary.empty() && after.edge_count > 0 ? std::optional(distance) : std::nullopt;
}

}  // namespace triscope
