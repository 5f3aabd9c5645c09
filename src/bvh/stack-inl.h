// The children that a ray has met and not yet visited. They wait unsorted, node by node, and the
// nearest is found when it is wanted. So no branch depends on how many there are or on their order,
// which a processor cannot guess. Highway includes this file once for each target.

#if defined(TRISCOPE_STACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_STACK_INL_H
#undef TRISCOPE_STACK_INL_H
#else
#define TRISCOPE_STACK_INL_H
#endif

#include <bit>
#include <utility>

#include "bvh/lane_tests-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// A child's key is the bits of the s where the ray enters it, with the last four replaced by its
/// lane, so keys sort as entries do. A child that is not waiting has `no_key`.
constexpr uint32_t no_key = ~0U;
constexpr uint32_t entry_bits = 0x80000000 - node_width;

/// A child that has been taken from the stack.
struct Child {
    const WideNode* parent;
    uint32_t key;

    uint32_t lane() const { return key % node_width; }
    NodeRef ref() const { return parent->children[lane()]; }
    float entry() const { return std::bit_cast<float>(key & entry_bits); }
};

/// A node with children waiting.
struct alignas(64) Pending {
    std::array<uint32_t, node_width> keys;
    const WideNode* node;
    uint32_t waiting;  ///< A bit for each child that has a key.

    void remove(Child child) {
        keys[child.lane()] = no_key;
        waiting &= ~(1U << child.lane());
    }
};

/// The keys of a node's children, in vectors of at most `MostLanes`.
template <size_t MostLanes>
class Keys {
public:
    uint32_t waiting = 0;  ///< A bit for each child that has a key.

    HWY_INLINE Keys(const WideNode& node, const Slabs& ray, float reach) {
        each([&](Part& /*part*/, size_t lane) TRISCOPE_INLINE {
            hn::Vec<Floats> entry;
            const auto met = boxes_met(Floats(), node, ray, reach, lane, entry);
            const Part bits = hn::And(hn::BitCast(Tag(), entry), hn::Set(Tag(), entry_bits));
            keep(met, hn::Or(bits, hn::Iota(Tag(), lane)), lane);
        });
    }

    HWY_INLINE explicit Keys(const Pending& stored) : waiting(stored.waiting) {
        each([&](Part& part, size_t lane)
                 TRISCOPE_INLINE { part = hn::Load(Tag(), &stored.keys[lane]); });
    }

    HWY_INLINE void store(Pending& to) {
        each([&](Part& part, size_t lane)
                 TRISCOPE_INLINE { hn::Store(part, Tag(), &to.keys[lane]); });
        to.waiting = waiting;
    }

    HWY_INLINE uint32_t least() {
        Part least = parts_[0];
        each([&](Part& part, size_t lane) TRISCOPE_INLINE {
            if (lane > 0) least = hn::Min(least, part);
        });
        return hn::GetLane(hn::MinOfLanes(Tag(), least));
    }

    HWY_INLINE void drop_beyond(float reach) {
        waiting = 0;
        each([&](Part& part, size_t lane) TRISCOPE_INLINE {
            const auto entry = hn::BitCast(Floats(), hn::And(part, hn::Set(Tag(), entry_bits)));
            keep(hn::Le(entry, hn::Set(Floats(), reach)), part, lane);
        });
    }

private:
    using Floats = hn::CappedTag<float, MostLanes>;
    using Tag = hn::RebindToUnsigned<Floats>;
    using Part = hn::Vec<Tag>;
    static constexpr size_t lanes = hn::MaxLanes(Tag());

    HWY_INLINE void keep(hn::Mask<Floats> kept, Part keys, size_t lane) {
        parts_[lane / lanes] =
            hn::IfThenElse(hn::RebindMask(Tag(), kept), keys, hn::Set(Tag(), no_key));
        waiting |= bits_of(Floats(), kept) << lane;
    }

    template <class Work>
    HWY_INLINE void each(const Work& work) {
#pragma GCC unroll 16
        for (size_t i = 0; i < node_width / lanes; ++i) work(parts_[i], i * lanes);
    }

    Part parts_[node_width / lanes];
};

/// Its room must hold one Pending for each level of the tree.
template <size_t MostLanes>
class Stack {
public:
    Stack() = default;
    explicit Stack(Pending* room) : bottom_(room), end_(room) {}

    bool empty() const { return end_ <= bottom_; }

    /// Whether the Pending under its room has been taken from.
    bool overdrawn() const { return end_ < bottom_; }

    void clear() { end_ = bottom_; }

    HWY_INLINE void push(const WideNode& node, Keys<MostLanes> keys) {
        keys.store(*end_);
        end_->node = &node;
        end_ += keys.waiting != 0;
    }

    /// Pushes two or more children, all but the nearest.
    HWY_INLINE Child push_and_take(const WideNode& node, Keys<MostLanes> keys) {
        const Child nearest{&node, keys.least()};
        push(node, keys);
        end_[-1].remove(nearest);
        return nearest;
    }

    /// The nearest child of the node last pushed.
    HWY_INLINE Child take() {
        Pending& top = end_[-1];
        const Child nearest{top.node, Keys<MostLanes>(top).least()};
        top.remove(nearest);
        end_ -= top.waiting == 0;
        return nearest;
    }

    /// Drops the children entered only beyond `reach`, and calls `dropped` with each.
    template <class Dropped>
    HWY_INLINE void drop_beyond(float reach, const Dropped& dropped) {
        const Pending* old_end = std::exchange(end_, bottom_);
        for (const Pending* pending = bottom_; pending < old_end; ++pending) {
            for (const uint32_t key : pending->keys)
                if (const Child child{pending->node, key}; child.entry() > reach) dropped(child);
            Keys<MostLanes> keys(*pending);
            keys.drop_beyond(reach);
            push(*pending->node, keys);
        }
    }

private:
    Pending* bottom_;
    Pending* end_;
};

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
