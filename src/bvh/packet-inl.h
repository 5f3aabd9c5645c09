// Rays that stay together, as a camera's do. One beam that holds them all goes down the tree, and
// only at a leaf is each ray tested by itself. Highway includes this file once for each target.

#if defined(TRISCOPE_PACKET_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_PACKET_INL_H
#undef TRISCOPE_PACKET_INL_H
#else
#define TRISCOPE_PACKET_INL_H
#endif

#include "bvh/beam-inl.h"
#include "bvh/depth_first-inl.h"
#include "bvh/kernel_queue-inl.h"
#include "bvh/recorders.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

class Packet {
public:
    /// `start` is the top tree, or a world's one instance.
    Packet(const Query& query, const Site& start)
        : kernel_(query, searches_.data()), query_(query), start_(start) {}

    /// Casts `packet_size` rays. False, with the hits unfinished, if they prove too far apart.
    bool cast(const Ray* rays, Hit* hits) {
        leaves_left_ = 8 * packet_size;
        for (size_t i = 0; i < packet_size; ++i) {
            searches_[i].start(rays[i], hits[i]);
            rays_.origins.set(i, rays[i].origin);
            rays_.directions.set(i, rays[i].direction);
            rays_.tmin[i] = rays[i].tmin;
            rays_.limits[i] = rays[i].tmax;
        }
        constexpr uint32_t all = ~0U >> (32 - packet_size);
        if (start_.placed) {
            search_instance(start_, all);
        } else {
            sweep(above_, start_, all, [&](NodeRef leaf, uint32_t met) TRISCOPE_INLINE {
                const auto site = query_.site_of(start_.tree->item(leaf, 0));
                return site && search_instance(*site, met);
            });
        }
        return leaves_left_ >= 0;
    }

private:
    /// Takes some rays through a site's tree. `visit(leaf, rays)` gets a leaf and the rays that
    /// meet it, and returns true if any found a better hit, as this does.
    template <class Visit>
    HWY_INLINE bool sweep(Beam& beam, const Site& site, uint32_t chosen, const Visit& visit) {
        if (!beam.aim(rays_, site, chosen)) leaves_left_ = -1;
        if (leaves_left_ < 0 || beam.reach < 0) return false;

        const auto visit_leaf = [&](Child leaf) TRISCOPE_INLINE {
            if (--leaves_left_ < 0) {
                beam.reach = -1;
                return true;
            }
            const uint32_t met = beam.meeting(leaf);
            if (met == 0 || !visit(leaf.ref(), met)) return false;
            beam.trim(rays_);
            return true;
        };
        NoRecorder recorder;
        return depth_first(*site.tree, beam.slabs, beam.reach, visit_leaf, recorder);
    }

    HWY_NOINLINE HWY_FLATTEN bool search_instance(const Site& site, uint32_t chosen) {
        uint32_t covered = 0;  // The rays that have had a triangle for the kernel.
        const auto test_leaf = [&](NodeRef leaf, uint32_t met) TRISCOPE_INLINE {
            const auto queue = [&](int lane, uint32_t rays) TRISCOPE_INLINE {
                const Triangle corners = query_.corners(site, leaf, lane);
                for_each_bit(rays, [&](int i) TRISCOPE_INLINE {
                    kernel_.add(i, site, leaf, lane, corners);
                });
                covered |= rays;
            };
            fetch_ids(*site.tree, leaf);
            inside_.find_doubts(*site.tree, leaf, met, queue);
            // The beam can be shortened only when all its rays are.
            return (covered == inside_.members || kernel_.size() >= packet_size) && run_kernel();
        };
        const bool improved = sweep(inside_, site, chosen, test_leaf);
        return run_kernel() || improved;
    }

    HWY_INLINE bool run_kernel() {
        const uint32_t improved = kernel_.finish();
        for_each_bit(improved, [&](int i) { rays_.limits[i] = searches_[i].limit(); });
        return improved != 0;
    }

    RayRows rays_;
    Beam above_, inside_;
    std::array<Search, packet_size> searches_;
    KernelQueue kernel_;
    Query query_;
    Site start_;
    int leaves_left_ = 0;  ///< Past so many leaves, the rays share too little to stay together.
};

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
