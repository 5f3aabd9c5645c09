#include "check/topology.h"

#include <mutex>
#include <utility>

#include "base/parallel.h"
#include "check/disjoint_sets.h"

namespace triscope {

/// Links the sides that leave one joint after another, and lists each edge at its lower joint.
class Topology::Linker {
public:
    explicit Linker(Topology& topology) : topology_(topology) {}

    void link_wheel(uint32_t joint, std::span<const uint32_t> wheel) {
        uint32_t before = wheel.back();
        for (const uint32_t corner : wheel) {
            const uint32_t arriving = topology_.previous(std::exchange(before, corner));
            topology_.ring[corner] = arriving;
            edge_count_ += joint < topology_.joints[arriving] ? 1 : 0;
        }
        ++joint_count_;
    }

    /// Sorting the sides at a joint by their far end brings those of one edge together, in n log n
    /// however many faces share the joint or an edge.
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
            link_sides(joint, std::span(spokes_).subspan(begin, end - begin), star);
            if (joint < far) list_edge();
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

    /// Leaves the edge's sides in `sides_`.
    void link_sides(uint32_t joint, std::span<const uint64_t> spokes,
                    std::span<const uint32_t> star) {
        sides_.clear();
        for (const uint64_t spoke : spokes) {
            const uint32_t corner = star[owner(spoke)];
            sides_.push_back(spoke & 1 ? topology_.previous(corner) : corner);
        }
        if (!std::is_sorted(sides_.begin(), sides_.end())) std::sort(sides_.begin(), sides_.end());
        uint32_t before = sides_.back();
        for (const uint32_t side : sides_) {
            if (topology_.joints[before] == joint) topology_.ring[before] = side;
            before = side;
        }
    }

    void list_edge() {
        if (sides_.size() == 1) boundary_.push_back(sides_[0]);
        if (sides_.size() == 2 && topology_.joints[sides_[0]] == topology_.joints[sides_[1]])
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
    if (welded.mesh.all_triangles() && !welded.weld.by_index) {
        joints = welded.triangles.vertex_ids;
        link_edges(welded.stars, progress);
    } else {
        assign_joints();
        link_edges({joints, welded.places.size(), *this, progress}, progress);
    }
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
    own_joints_.resize(mesh.corner_vertices.size());
    joints = own_joints_;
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
                own_joints_[corner] = joint == before ? no_id : joint;
                before = joint;
                if (!faces_.empty()) faces_[corner] = face;
            }
        }
    });
}

void Topology::link_edges(const Stars& stars, const Progress& progress) {
    ring.resize(joints.size());
    std::mutex mutex;
    parallel_for(stars.size(), check_block, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        Linker linker(*this);
        for (uint32_t joint = begin; joint < end; ++joint) {
            if (stars.is_wheel(joint))
                linker.link_wheel(joint, stars[joint]);
            else if (!stars[joint].empty())
                linker.link(joint, stars[joint]);
        }
        const std::scoped_lock lock(mutex);
        linker.hand_over();
    });
}

}  // namespace triscope
