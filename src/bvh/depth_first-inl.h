// The traversal of one tree by a ray or a beam. Highway includes this file once for each target.

#if defined(TRISCOPE_DEPTH_FIRST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_DEPTH_FIRST_INL_H
#undef TRISCOPE_DEPTH_FIRST_INL_H
#else
#define TRISCOPE_DEPTH_FIRST_INL_H
#endif

#include "bvh/fetch.h"
#include "bvh/stack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// Calls `visit` with each leaf that `slabs` meets within `reach`, nearer children first. `visit`
/// returns true if it has shortened `reach`, and this does if any call did.
template <class Visit, class Recorder>
HWY_INLINE bool depth_first(const Tree& tree, const Slabs& slabs, const float& reach,
                            const Visit& visit, Recorder& recorder) {
    std::array<Pending, deepest_tree> room;
    // Each step waits for the last, and wider vectors take longer to find their least lane.
    constexpr size_t lanes = 8;
    Stack<lanes> stack(room.data());
    bool shortened = false;
    const WideNode* const nodes = tree.nodes.data();
    NodeRef ref = Tree::root();
    recorder.entered(ref, 0);
    while (true) {
        const WideNode& node = nodes[ref.index()];
        __builtin_prefetch(&node.children);
        Keys<lanes> keys(node, slabs, reach);
        const uint32_t met = keys.waiting;
        recorder.opened(ref, met);

        // An only child needs no key, unless its entry is to be recorded.
        Child child{&node, static_cast<uint32_t>(std::countr_zero(met))};
        if (Recorder::records && met != 0) child.key = keys.least();
        if ((met & (met - 1)) != 0) {
            child = stack.push_and_take(node, keys);
            for_each_bit(met, [&](int i) TRISCOPE_INLINE { fetch(tree, node.children[i]); });
        }

        for (bool has_child = met != 0;; has_child = false) {
            if (!has_child) {
                if (stack.empty()) return shortened;
                child = stack.take();
            }
            ref = child.ref();
            recorder.entered(ref, child.entry());
            if (!ref.is_leaf()) break;
            if (!visit(child)) continue;
            shortened = true;
            stack.drop_beyond(reach, [&](Child far) { recorder.dropped(far.ref(), far.entry()); });
        }
    }
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
