// The children that a ray has met and not yet visited. They wait unsorted, a node's eight to a
// vector, and the nearest is found when it is wanted. So no branch depends on how many there are
// or on their order, which a processor cannot guess. Highway includes this file once a target.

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

/// A child's key is the bits of the s where the ray enters it, with the last three replaced by its
/// lane, so keys sort as entries do. A child that is not waiting has `no_key`.
constexpr uint32_t no_key = ~0U;
constexpr uint32_t entry_bits = 0x7ffffff8;

/// A child that has been taken from the stack.
struct Child {
    const WideNode* parent;
    uint32_t key;

    uint32_t lane() const { return key % bvh_width; }
    NodeRef ref() const { return parent->children[lane()]; }
    float entry() const { return std::bit_cast<float>(key & entry_bits); }
};

/// The keys of a node's children.
class Keys {
public:
    HWY_INLINE Keys(const WideNode& node, const Slabs& ray, float reach) {
        each([&](Part& part, size_t lane) TRISCOPE_INLINE {
            FloatLanes entry;
            const auto met = hn::RebindMask(Tag(), boxes_met(node, ray, reach, lane, entry));
            const Part bits = hn::And(hn::BitCast(Tag(), entry), hn::Set(Tag(), entry_bits));
            part = only(met, hn::Or(bits, hn::Iota(Tag(), lane)));
        });
    }

    HWY_INLINE explicit Keys(const uint32_t* stored) {
        each([&](Part& part, size_t lane)
                 TRISCOPE_INLINE { part = hn::Load(Tag(), stored + lane); });
    }

    HWY_INLINE void store(uint32_t* to) {
        each([&](Part& part, size_t lane) TRISCOPE_INLINE { hn::Store(part, Tag(), to + lane); });
    }

    /// A bit for each child that is not waiting.
    HWY_INLINE uint32_t gone() {
        uint32_t bits = 0;
        each([&](Part& part, size_t lane) TRISCOPE_INLINE {
            const hn::RebindToSigned<Tag> ints;
            const auto negative = hn::Lt(hn::BitCast(ints, part), hn::Zero(ints));
            bits |= bits_of(hn::RebindMask(Floats(), negative)) << lane;
        });
        return bits;
    }

    HWY_INLINE uint32_t take_least() {
        Part least = parts_[0];
        each([&](Part& part, size_t lane) TRISCOPE_INLINE {
            if (lane > 0) least = hn::Min(least, part);
        });
        least = hn::MinOfLanes(Tag(), least);
        each([&](Part& part, size_t /*lane*/) TRISCOPE_INLINE {
            part = hn::Or(part, hn::VecFromMask(Tag(), hn::Eq(part, least)));
        });
        return hn::GetLane(least);
    }

    HWY_INLINE void drop_beyond(float reach) {
        each([&](Part& part, size_t /*lane*/) TRISCOPE_INLINE {
            const auto entry = hn::BitCast(Floats(), hn::And(part, hn::Set(Tag(), entry_bits)));
            part = only(hn::RebindMask(Tag(), hn::Le(entry, hn::Set(Floats(), reach))), part);
        });
    }

private:
    using Tag = hn::RebindToUnsigned<Floats>;
    using Part = hn::Vec<Tag>;
    static constexpr size_t lanes = hn::MaxLanes(Tag());

    HWY_INLINE static Part only(hn::Mask<Tag> kept, Part keys) {
        return hn::IfThenElse(kept, keys, hn::Set(Tag(), no_key));
    }

    template <class Work>
    HWY_INLINE void each(const Work& work) {
#pragma GCC unroll 8
        for (size_t i = 0; i < bvh_width / lanes; ++i) work(parts_[i], i * lanes);
    }

    Part parts_[bvh_width / lanes];
};

/// A node with children waiting.
struct alignas(32) Pending {
    std::array<uint32_t, bvh_width> keys;
    const WideNode* node;
};

/// Its room must hold one Pending for each level of the tree.
class Stack {
public:
    Stack() = default;
    explicit Stack(Pending* room) : bottom_(room), end_(room) {}

    bool empty() const { return end_ <= bottom_; }

    /// Whether the Pending under its room has been taken from.
    bool overdrawn() const { return end_ < bottom_; }

    void clear() { end_ = bottom_; }

    HWY_INLINE void push(const WideNode& node, Keys keys) { put(end_, node, keys); }

    /// Pushes all but the nearest.
    HWY_INLINE Child push_and_take(const WideNode& node, Keys keys) {
        return take(end_, node, keys);
    }

    /// The nearest child of the node last pushed.
    HWY_INLINE Child take() { return take(end_ - 1, *end_[-1].node, Keys(end_[-1].keys.data())); }

    /// Drops the children entered only beyond `reach`, and calls `dropped` with each.
    template <class Dropped>
    HWY_INLINE void drop_beyond(float reach, const Dropped& dropped) {
        const Pending* old_end = std::exchange(end_, bottom_);
        for (const Pending* pending = bottom_; pending < old_end; ++pending) {
            for (const uint32_t key : pending->keys)
                if (const Child child{pending->node, key}; child.entry() > reach) dropped(child);
            Keys keys(pending->keys.data());
            keys.drop_beyond(reach);
            push(*pending->node, keys);
        }
    }

private:
    /// Makes `top` the top, unless no child is waiting.
    HWY_INLINE void put(Pending* top, const WideNode& node, Keys keys) {
        keys.store(top->keys.data());
        top->node = &node;
        end_ = top + 1 - ((keys.gone() + 1) >> bvh_width);
    }

    HWY_INLINE Child take(Pending* top, const WideNode& node, Keys keys) {
        const Child nearest{&node, keys.take_least()};
        put(top, node, keys);
        return nearest;
    }

    Pending* bottom_;
    Pending* end_;
};

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
