// Rays that stay together, as a camera's do. One beam that holds them all goes down the tree, and
// only at a leaf is each ray tested by itself. The beam is the interval arithmetic of Boulos, Wald
// and Shirley, "Geometric and Arithmetic Culling Methods for Entire Ray Packets" (2006). Highway
// includes this file once for each target.

#if defined(TRISCOPE_PACKET_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_PACKET_INL_H
#undef TRISCOPE_PACKET_INL_H
#else
#define TRISCOPE_PACKET_INL_H
#endif

#include "bvh/depth_first-inl.h"
#include "bvh/recorders.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

constexpr size_t packet_size = 16;

/// The rays of a packet in one tree. A set of them is a bit for each.
class Beam {
public:
    std::array<LocalRay, packet_size> rays;
    Slabs slabs;  ///< Around all the members.
    float reach;  ///< The longest of theirs.

    /// False unless the members agree on which way they go along every axis.
    HWY_INLINE bool gather(uint32_t members) {
        const LocalRay& first = rays[std::countr_zero(members)];
        LocalBox origins{first.origin, first.origin}, directions;
        float thickness = 0, longest = -1;
        for_each_bit(members, [&](int i) {
            origins.extend({rays[i].origin, rays[i].origin});
            directions.extend({rays[i].direction, rays[i].direction});
            thickness = std::max(thickness, rays[i].thickness);
            longest = std::max(longest, rays[i].reach);
        });
        slabs = Slabs(origins, directions, thickness);
        reach = longest;
        members_ = members;
        lined_up_ = false;
        const Int4 parting = (directions.min < 0) & (directions.max >= 0);
        return (parting[0] | parting[1] | parting[2]) == 0;
    }

    /// The members that meet a child's box.
    HWY_INLINE uint32_t meeting(Child child) {
        if (!lined_up_) line_up();  // Many beams never come this far.
        const Floats d;
        const float* planes = child.parent->planes[0].data() + child.lane();
        uint32_t met = 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < packet_size; i += hn::Lanes(d)) {
            const auto at = [&](int row, const Row& rates, const Row& offsets) TRISCOPE_INLINE {
                return hn::MulAdd(hn::Set(d, planes[row]), hn::Load(d, &rates[i]),
                                  hn::Load(d, &offsets[i]));
            };
            const auto enters = [&](int axis) TRISCOPE_INLINE {
                return at(slabs.near_row[axis], near_rates_[axis], near_offsets_[axis]);
            };
            const auto leaves = [&](int axis) TRISCOPE_INLINE {
                return at(slabs.far_row[axis], far_rates_[axis], far_offsets_[axis]);
            };
            FloatLanes entry;
            met |= bits_of(slabs_overlap(enters, leaves, hn::Load(d, &reaches_[i]), entry)) << i;
        }
        return met;
    }

    /// Takes note that some members' rays have been shortened.
    HWY_INLINE void trim(uint32_t shortened) {
        for_each_bit(shortened, [&](int i) { reaches_[i] = rays[i].reach; });
        const Floats d;
        auto longest = hn::Load(d, reaches_.data());
        for (size_t i = hn::Lanes(d); i < packet_size; i += hn::Lanes(d))
            longest = hn::Max(longest, hn::Load(d, &reaches_[i]));
        reach = hn::GetLane(hn::MaxOfLanes(d, longest));
    }

private:
    using Row = std::array<float, packet_size>;

    /// Lays the members' own slabs side by side.
    HWY_INLINE void line_up() {
        reaches_.fill(-1);
        for_each_bit(members_, [&](int i) {
            const Slabs own(rays[i]);
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; ++axis) {
                near_rates_[axis][i] = own.near_rate[axis];
                near_offsets_[axis][i] = own.near_offset[axis];
                far_rates_[axis][i] = own.far_rate[axis];
                far_offsets_[axis][i] = own.far_offset[axis];
            }
            reaches_[i] = rays[i].reach;
        });
        lined_up_ = true;
    }

    uint32_t members_;
    bool lined_up_;
    alignas(64) Row reaches_;  ///< Negative for a ray that is no member.
    std::array<Row, 3> near_rates_{}, near_offsets_{}, far_rates_{}, far_offsets_{};
};

class Packet {
public:
    /// `start` is the top tree, or a world's one instance.
    Packet(const Query& query, const Site& start) : query_(query), start_(start) {}

    /// Casts `packet_size` rays. False, with the hits unfinished, if they prove too far apart.
    bool cast(const Ray* rays, Hit* hits) {
        leaves_left_ = 4 * packet_size;
        for (size_t i = 0; i < packet_size; ++i) searches_[i].start(rays[i], hits[i]);
        constexpr uint32_t all = ~0U >> (32 - packet_size);
        if (start_.placed) {
            search_instance(start_, all);
        } else {
            sweep(above_, start_, all, [&](NodeRef leaf, uint32_t met) TRISCOPE_INLINE {
                const auto site = query_.site_of(start_.tree->item(leaf, 0));
                return site ? search_instance(*site, met) : 0;
            });
        }
        return leaves_left_ >= 0;
    }

private:
    /// Takes some rays through a site's tree. `visit(leaf, rays)` gets a leaf and the rays that
    /// meet it, and returns those that found a better hit, as this does.
    template <class Visit>
    HWY_INLINE uint32_t sweep(Beam& beam, const Site& site, uint32_t members, const Visit& visit) {
        for_each_bit(members, [&](int i) TRISCOPE_INLINE {
            if (!searches_[i].aim(site, beam.rays[i])) members ^= 1U << i;
        });
        if (members == 0) return 0;
        if (!beam.gather(members)) leaves_left_ = -1;
        if (leaves_left_ < 0) return 0;

        uint32_t all_improved = 0;
        const auto visit_leaf = [&](Child leaf) TRISCOPE_INLINE {
            if (--leaves_left_ < 0) {
                beam.reach = -1;
                return true;
            }
            const uint32_t met = beam.meeting(leaf);
            const uint32_t improved = met != 0 ? visit(leaf.ref(), met) : 0;
            if (improved == 0) return false;
            for_each_bit(improved, [&](int i) { searches_[i].shorten(beam.rays[i]); });
            beam.trim(improved);
            all_improved |= improved;
            return true;
        };
        NoRecorder recorder;
        depth_first(*site.tree, beam.slabs, beam.reach, visit_leaf, recorder);
        return all_improved;
    }

    HWY_NOINLINE HWY_FLATTEN uint32_t search_instance(Site site, uint32_t members) {
        return sweep(inside_, site, members, [&](NodeRef leaf, uint32_t met) TRISCOPE_INLINE {
            fetch_ids(*site.tree, leaf);
            std::array<uint32_t, packet_size> in_doubt;
            uint32_t doubtful = 0, improved = 0;
            for_each_bit(met, [&](int i) TRISCOPE_INLINE {
                in_doubt[i] = triangles_in_doubt(*site.tree, leaf, inside_.rays[i]);
                doubtful |= uint32_t{in_doubt[i] != 0} << i;
            });
            if (!site.tree->lossless)
                for_each_bit(doubtful, [&](int i) TRISCOPE_INLINE {
                    fetch_corners(query_.world, site, leaf, in_doubt[i]);
                });
            for_each_bit(doubtful, [&](int i) TRISCOPE_INLINE {
                improved |= uint32_t{searches_[i].test_all(query_, site, leaf, in_doubt[i])} << i;
            });
            return improved;
        });
    }

    Beam above_, inside_;
    std::array<Search, packet_size> searches_;
    Query query_;
    Site start_;
    int leaves_left_ = 0;  ///< Past so many leaves, the rays share too little to stay together.
};

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
