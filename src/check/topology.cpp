#include "check/topology.h"

#include <mutex>

#include "base/parallel.h"
#include "check/disjoint_sets.h"

namespace triscope {

/// Links the edges around one joint after another. Sorting the sides at a joint by their far end
/// brings those of one edge together, in n log n however many faces share the joint or an edge.
class Topology::Linker {
public:
    explicit Linker(Topology& topology) : topology_(topology) {}

    void link(uint32_t joint, std::span<const uint32_t> star) {
        // A spoke is the far joint, then twice the corner's place in the star, plus 1 if it
        // arrives.
        spokes_.resize(2 * star.size());
        for (size_t i = 0; i < star.size(); ++i) {
            spokes_[2 * i] = uint64_t{topology_.joints[topology_.next(star[i])]} << 32 | 2 * i;
            spokes_[2 * i + 1] =
                uint64_t{topology_.joints[topology_.previous(star[i])]} << 32 | (2 * i + 1);
        }
        std::sort(spokes_.begin(), spokes_.end());

        fans_.reset(star.size());
        size_t fan_count = star.size();
        bool on_branch = false;
        for (size_t begin = 0, end = 0; begin < spokes_.size(); begin = end) {
            const uint32_t far = spokes_[begin] >> 32;
            while (end < spokes_.size() && spokes_[end] >> 32 == far) ++end;
            on_branch |= end - begin > 2;
            if (end - begin == 2 && fans_.unite(owner(spokes_[begin]), owner(spokes_[begin + 1])))
                --fan_count;
            if (joint < far) link_edge(std::span(spokes_).subspan(begin, end - begin), star);
        }
        if (fan_count > 1 && !on_branch) pinches_.emplace_back(star.begin(), star.end());
        ++joint_count_;
    }

    void hand_over() {
        const auto append = [](auto& to, auto& from) {
            std::move(from.begin(), from.end(), std::back_inserter(to));
        };
        append(topology_.boundary, boundary_);
        append(topology_.conflicts, conflicts_);
        append(topology_.branches, branches_);
        append(topology_.pinches, pinches_);
        topology_.joint_count += joint_count_;
        topology_.edge_count += edge_count_;
    }

private:
    static uint32_t owner(uint64_t spoke) { return static_cast<uint32_t>(spoke) / 2; }

    void link_edge(std::span<const uint64_t> spokes, std::span<const uint32_t> star) {
        sides_.clear();
        for (const uint64_t spoke : spokes) {
            const uint32_t corner = star[owner(spoke)];
            sides_.push_back(spoke & 1 ? topology_.previous(corner) : corner);
        }
        if (!std::is_sorted(sides_.begin(), sides_.end())) std::sort(sides_.begin(), sides_.end());
        for (size_t i = 1; i < sides_.size(); ++i) topology_.ring[sides_[i - 1]] = sides_[i];
        topology_.ring[sides_.back()] = sides_[0];

        if (sides_.size() == 1) boundary_.push_back(sides_[0]);
        if (sides_.size() == 2 && (spokes[0] & 1) == (spokes[1] & 1))
            conflicts_.push_back(sides_[0]);
        if (sides_.size() > 2) branches_.push_back(sides_[0]);
        ++edge_count_;
    }

    Topology& topology_;
    std::vector<uint64_t> spokes_;
    std::vector<uint32_t> sides_, boundary_, conflicts_, branches_;
    std::vector<std::vector<uint32_t>> pinches_;
    DisjointSets fans_;
    size_t joint_count_ = 0, edge_count_ = 0;
};

Topology::Topology(const WeldedMesh& source, const Progress& progress) : welded(source) {
    assign_joints();
    link_edges(progress);
    for (auto* edges : {&boundary, &conflicts, &branches}) std::sort(edges->begin(), edges->end());
    std::sort(pinches.begin(), pinches.end());
}

uint32_t Topology::step(uint32_t corner, bool forwards) const {
    const uint32_t first = welded.mesh.face_starts[faces_[corner]];
    const uint32_t last = welded.mesh.face_starts[faces_[corner] + 1] - 1;
    do {
        if (forwards)
            corner = corner == last ? first : corner + 1;
        else
            corner = corner == first ? last : corner - 1;
    } while (joints[corner] == no_id);
    return corner;
}

void Topology::assign_joints() {
    const Mesh& mesh = welded.mesh;
    joints.resize(mesh.corner_vertices.size());
    ring.resize(joints.size());
    if (!mesh.all_triangles()) faces_.resize(joints.size());
    const auto joint_at = [&](uint32_t corner) {
        return welded.joint_of(mesh.corner_vertices[corner]);
    };
    parallel_for(mesh.face_count(), check_block, [&](size_t begin, size_t end) {
        for (uint32_t face = begin; face < end; ++face) {
            const uint32_t first = mesh.first_corner(face), stop = mesh.first_corner(face + 1);
            const bool usable = welded.usable(face);
            uint32_t before = usable ? joint_at(stop - 1) : no_id;
            for (uint32_t corner = first; corner < stop; ++corner) {
                const uint32_t joint = usable ? joint_at(corner) : no_id;
                joints[corner] = joint == before ? no_id : joint;
                ring[corner] = corner;
                before = joint;
                if (!faces_.empty()) faces_[corner] = face;
            }
        }
    });
}

void Topology::link_edges(const Progress& progress) {
    // Sort the corners by joint. Afterwards a joint's star runs from starts[joint] to the next.
    const size_t vertex_count = welded.places.size();
    Buffer<uint32_t> starts(vertex_count + 2, 0);
    for (const uint32_t joint : joints)
        if (joint != no_id) ++starts[size_t{joint} + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<uint32_t> stars(starts.back());
    for (uint32_t corner = 0; corner < joints.size(); ++corner)
        if (joints[corner] != no_id) stars[starts[joints[corner] + 1]++] = corner;

    std::mutex mutex;
    parallel_for(vertex_count, check_block, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        Linker linker(*this);
        for (size_t joint = begin; joint < end; ++joint)
            if (starts[joint] < starts[joint + 1])
                linker.link(joint,
                            {stars.data() + starts[joint], stars.data() + starts[joint + 1]});
        const std::scoped_lock lock(mutex);
        linker.hand_over();
    });
}

}  // namespace triscope
