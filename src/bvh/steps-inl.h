// The steps of a traversal. Highway includes this file once for each target.

#if defined(TRISCOPE_STEPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_STEPS_INL_H
#undef TRISCOPE_STEPS_INL_H
#else
#define TRISCOPE_STEPS_INL_H
#endif

#include <bit>

#include "bvh/lane_tests-inl.h"
#include "bvh/search.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// Starts fetching a node or leaf. No branch depends on which it is.
HWY_INLINE void prefetch(const Walk& walk, NodeRef ref) {
    const auto node = reinterpret_cast<uintptr_t>(walk.nodes) + sizeof(WideNode) * ref.index();
    const auto leaf =
        reinterpret_cast<uintptr_t>(walk.leaves) + Tree::item_floats * sizeof(float) * ref.first();
    const uintptr_t is_leaf = ref.is_leaf() ? ~uintptr_t{0} : 0;
    const auto* first = reinterpret_cast<const char*>((leaf & is_leaf) | (node & ~is_leaf));
    __builtin_prefetch(first);
    __builtin_prefetch(first + 64);
    __builtin_prefetch(first + 128);
    __builtin_prefetch(first + 192);
    __builtin_prefetch(first + (256 & is_leaf));
    __builtin_prefetch(first + (316 & is_leaf));
}

/// Puts the children in `met` on the stack, the nearest on top.
HWY_INLINE void push_children(Search& search, const Walk& walk, const WideNode& node, uint32_t met,
                              const float* entries) {
    const uint32_t base = search.size;
    uint32_t size = base;
    for (; met != 0; met &= met - 1) {
        const int lane = std::countr_zero(met);
        prefetch(walk, node.children[lane]);
        uint32_t slot = size++;
        for (; slot > base && search.entries[slot - 1] < entries[lane]; --slot) {
            search.entries[slot] = search.entries[slot - 1];
            search.refs[slot] = search.refs[slot - 1];
        }
        search.entries[slot] = entries[lane];
        search.refs[slot] = node.children[lane].bits;
    }
    search.size = size;
}

HWY_INLINE uint32_t leaf_in_doubt(const Walk& walk, NodeRef leaf) {
    // The ids, should the kernel need them.
    const uint32_t end = leaf.first() + leaf.count();
    __builtin_prefetch(walk.leaves + Tree::item_floats * end - 1);
    if (!walk.tree->lossless) {
        __builtin_prefetch(&walk.tree->item_vertices[leaf.first()]);
        __builtin_prefetch(&walk.tree->item_vertices[end - 1].z);
    }
    return triangles_in_doubt(walk.leaves + Tree::item_floats * leaf.first(), leaf.count(),
                              walk.ray);
}

/// Gives the triangles in `in_doubt` to the exact kernel.
template <class Recorder>
HWY_INLINE void test_leaf(const Query& query, Search& search, NodeRef leaf, uint32_t in_doubt,
                          Recorder& recorder) {
    if constexpr (std::is_same_v<Recorder, NoRecorder>) {
        for (; in_doubt != 0; in_doubt &= in_doubt - 1)
            search.test(query, leaf, std::countr_zero(in_doubt), recorder);
    } else {
        for (uint32_t lane = 0; lane < leaf.count(); ++lane) {
            recorder.tested(search.walks[1], leaf, lane);
            if (in_doubt >> lane & 1) search.test(query, leaf, lane, recorder);
        }
    }
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
