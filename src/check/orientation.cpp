#include "check/orientation.h"

#include <map>

#include "base/parallel.h"
#include "base/text.h"
#include "bvh/cast.h"
#include "geometry/error_bound.h"
#include "geometry/exact_vector.h"

namespace triscope {
namespace {

/// What a part encloses once its flipped faces are turned.
struct Solid {
    bool closed = true;
    double six_volumes = 0;
    double magnitude = 0;  ///< The sum of the terms' sizes, which bounds the rounding.
    int sign = 0;          ///< Of the volume, exactly; 0 unless it is closed.
    /// Its places of least and greatest x, y and z.
    std::array<uint32_t, 6> extremes{no_id, no_id, no_id, no_id, no_id, no_id};
};

class Orientation {
public:
    Orientation(const Topology& topology, Parts& parts)
        : topology_(topology),
          mesh_(topology.welded.mesh),
          parts_(parts),
          solids_(parts.regions.size()) {}

    /// Notes which parts are open, and returns whether the mesh as a whole encloses a volume.
    bool find_open_parts() {
        for (uint32_t part = 0; part < solids_.size(); ++part)
            solids_[part].closed = !parts_.twisted[part];
        for (const uint32_t edge : topology_.boundary) solids_[region_at(edge).part].closed = false;
        bool balanced = topology_.boundary.empty() && topology_.conflicts.empty();
        // A part is closed at a branch if it runs the edge as often each way.
        for (const uint32_t edge : topology_.branches) {
            std::map<uint32_t, int> runs;
            int all_runs = 0;
            topology_.for_each_side(edge, [&](uint32_t side) {
                const int way = topology_.joints[side] == topology_.joints[edge] ? 1 : -1;
                runs[region_at(side).part] += region_at(side).flipped ? -way : way;
                all_runs += way;
            });
            for (const auto& [part, sum] : runs) solids_[part].closed &= sum == 0;
            balanced &= all_runs == 0;
        }
        return balanced;
    }

    /// Sums the cones from one point of each component to its triangles, and returns the volume.
    double measure() {
        std::vector<dvec3> apexes;
        for (const Region& region : parts_.regions)
            if (region.component == apexes.size())
                apexes.push_back(mesh_.positions[mesh_.face_vertices(region.first_face)[0]]);
        for_each_triangle([&](const Region& region, const std::array<uint32_t, 3>& places) {
            const dvec3 corner = mesh_.positions[places[0]];
            const dvec3 a = corner - apexes[region.component];
            const dvec3 b = mesh_.positions[places[1]] - corner,
                        c = mesh_.positions[places[2]] - corner;
            const double term = glm::dot(a, glm::cross(b, c));
            solids_[region.part].six_volumes += region.flipped ? -term : term;
            solids_[region.part].magnitude += max_norm(a) * max_norm(b) * max_norm(c);
        });
        settle_signs();
        double sum = 0;
        for (const Solid& solid : solids_) sum += solid.six_volumes;
        return sum / 6;
    }

    /// Where a closed part's sides are equally large, the flipped one is that which faces inwards.
    void break_ties() {
        for (Region& region : parts_.regions)
            if (parts_.tied[region.part] && solids_[region.part].sign < 0)
                region.flipped = !region.flipped;
        for (uint32_t part = 0; part < solids_.size(); ++part)
            if (parts_.tied[part]) solids_[part].sign = std::abs(solids_[part].sign);
    }

    /// The parts that face inwards and are not cavities.
    std::vector<uint32_t> inside_out_parts(Progress& progress) {
        std::vector<uint32_t> inward;
        for (uint32_t part = 0; part < solids_.size(); ++part)
            if (solids_[part].sign < 0) inward.push_back(part);
        if (inward.empty() || solids_.size() == 1) return inward;

        find_extremes();
        const Buffer<uint32_t> places = topology_.welded.distinct_triangles();
        const World world = build_world(std::array{TriangleList{&mesh_.positions, places}},
                                        std::array{Placement{}}, progress);
        parallel_for(inward.size(), 16, [&](size_t begin, size_t end) {
            progress.throw_if_cancelled();
            for (size_t i = begin; i < end; ++i)
                if (is_cavity(world, inward[i])) inward[i] = no_id;
        });
        std::erase(inward, no_id);
        return inward;
    }

private:
    const Region& region_at(uint32_t corner) const {
        return parts_.region_of(topology_.face_of(corner));
    }

    template <class Visit>
    void for_each_triangle(const Visit& visit) const {
        const size_t count = mesh_.triangle_count();
        for (uint32_t i = 0; i < count; ++i)
            if (const uint32_t face = mesh_.face_of(i); topology_.welded.usable(face))
                visit(parts_.region_of(face), topology_.welded.triangle_places(i));
    }

    void settle_signs() {
        // Each term is off by at most triple_product_error of its size, and each addition rounds.
        const double error_rate = triple_product_error + 8 * roundoff * mesh_.triangle_count();
        std::map<uint32_t, Dyadic> in_doubt;
        for (uint32_t part = 0; part < solids_.size(); ++part) {
            Solid& solid = solids_[part];
            if (!solid.closed || parts_.regions[part].part != part) continue;
            if (std::abs(solid.six_volumes) > error_rate * solid.magnitude + 0x1p-700)
                solid.sign = solid.six_volumes > 0 ? 1 : -1;
            else
                in_doubt.try_emplace(part);
        }
        if (in_doubt.empty()) return;
        for_each_triangle([&](const Region& region, const std::array<uint32_t, 3>& places) {
            const auto sum = in_doubt.find(region.part);
            if (sum == in_doubt.end()) return;
            const auto exact = [&](int k) { return to_dyadic(mesh_.positions[places[k]]); };
            const Dyadic term = dot(exact(0), cross(exact(1), exact(2)));
            sum->second = region.flipped ? sum->second - term : sum->second + term;
        });
        for (const auto& [part, sum] : in_doubt) {
            solids_[part].sign = sum.sign();
            solids_[part].six_volumes = ratio(sum.rounded());
        }
    }

    void find_extremes() {
        for_each_triangle([&](const Region& region, const std::array<uint32_t, 3>& places) {
            Solid& solid = solids_[region.part];
            for (int i = 0; solid.sign < 0 && i < 6; ++i) {
                const auto reach = [&](uint32_t v) {
                    return mesh_.positions[v][i / 2] * (i % 2 ? 1 : -1);
                };
                for (const uint32_t place : places)
                    if (solid.extremes[i] == no_id || reach(place) > reach(solid.extremes[i]))
                        solid.extremes[i] = place;
            }
        });
    }

    /// How many more times a ray leaves the other parts than it enters them. Nothing if it starts
    /// on one or passes through an edge.
    std::optional<int> exits(const World& world, const Ray& ray, uint32_t part) const {
        int sum = 0;
        for (const Hit& hit : every_hit(world, ray)) {
            const Region& region = parts_.region_of(mesh_.face_of(hit.triangle));
            if (region.part == part) continue;
            if (hit.t == 0 || hit.zero_weights() > 0) return std::nullopt;
            sum += hit.front_face == region.flipped ? 1 : -1;
        }
        return sum;
    }

    /// Whether the other parts enclose each of this one's extremes. Three rays vote on each, so
    /// that a hole in the outer wall does not decide.
    bool is_cavity(const World& world, uint32_t part) const {
        constexpr std::array<dvec3, 3> directions{
            {{0.8191, 0.3373, 0.4637}, {-0.7027, 0.6619, -0.2609}, {-0.1871, -0.9283, -0.3221}}};
        bool enclosed = false;
        for (const uint32_t place : solids_[part].extremes) {
            int votes = 0;
            for (const dvec3& direction : directions)
                if (const auto sum = exits(world, {mesh_.positions[place], direction}, part))
                    votes += *sum > 0 ? 1 : -1;
            if (votes < 0) return false;
            enclosed |= votes > 0;
        }
        return enclosed;
    }

    const Topology& topology_;
    const Mesh& mesh_;
    Parts& parts_;
    std::vector<Solid> solids_;  ///< By part.
};

}  // namespace

std::optional<double> check_orientation(const Topology& topology, Parts& parts, const Tally& tally,
                                        Progress& progress) {
    Orientation orientation(topology, parts);
    const bool encloses = orientation.find_open_parts();
    const double volume = orientation.measure();
    orientation.break_ties();

    const std::vector<uint32_t> inside_out = orientation.inside_out_parts(progress);
    std::vector<std::vector<uint32_t>> their_faces(inside_out.size());
    for (uint32_t face = 0; face < parts.face_regions.size(); ++face) {
        if (!topology.welded.usable(face)) continue;
        const Region& region = parts.region_of(face);
        if (region.flipped) tally.add_face(Defect::flipped_face, face);
        const auto found = std::ranges::lower_bound(inside_out, region.part);
        if (found == inside_out.end() || *found != region.part) continue;
        their_faces[found - inside_out.begin()].push_back(face);
        tally.mark(Defect::inside_out, face);
    }
    for (std::vector<uint32_t>& faces : their_faces) {
        Finding* finding = tally.add(Defect::inside_out);
        if (!finding) continue;
        finding->point = middle_of(tally.mesh, tally.mesh.face_vertices(faces[0]));
        finding->detail = "a part of " + counted(faces.size(), "face");
        finding->faces = std::move(faces);
    }
    return encloses ? std::optional(volume) : std::nullopt;
}

}  // namespace triscope
