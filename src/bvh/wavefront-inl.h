// Rays that go their own ways. A lone ray spends its time waiting: for memory, and for branches
// that cannot be predicted. Here a group of rays is sorted into queues by the step each needs next,
// and a queue is run at a stretch, while what the next one needs is being fetched. Highway includes
// this file once for each target.

#if defined(TRISCOPE_WAVEFRONT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_WAVEFRONT_INL_H
#undef TRISCOPE_WAVEFRONT_INL_H
#else
#define TRISCOPE_WAVEFRONT_INL_H
#endif

#include "bvh/fetch.h"
#include "bvh/kernel_queue-inl.h"
#include "bvh/stack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

/// A ray on its way through one tree.
struct Walk {
    Slabs slabs;
    LocalRay ray;
    Stack<node_width> stack;
    Site site;
};

/// `Instanced` is false for a world of one instance, whose rays are never in the top tree.
template <bool Instanced>
class Wavefront {
public:
    /// `start` is the top tree, or that one instance.
    Wavefront(const Query& query, const Site& start)
        : kernel_(query, searches_.data()),
          query_(query),
          slots_(width),
          room_(width * (query.world.depth + 1)) {
        no_node_.children.fill(NodeRef::leaf(0, 1));
        Pending* room = room_.data();
        for (Slot& slot : slots_) {
            // A Pending with no keys lies under the stacks, so taking from them needs no branch.
            room->keys.fill(no_key);
            room->node = &no_node_;
            room->waiting = 0;
            slot.walks[0].site = start;
            slot.walks[0].stack = Stack<node_width>(room + 1);
            if (Instanced)
                slot.walks.back().stack = Stack<node_width>(room + 1 + query.world.top.depth);
            room += query.world.depth + 1;
            slot.number = &slot - slots_.data();
            idle_.add(&slot);
        }
    }

    /// Casts the rays whose numbers are `chosen`.
    void cast(const Ray* rays, Hit* hits, std::span<const uint32_t> chosen) {
        // Slots are refilled as they come free, so that the queues stay long. Nodes are opened
        // between a fetch and its use.
        while (!chosen.empty() || idle_.size < width) {
            filter_leaves();
            for (Slot* slot : idle_.take(chosen.size())) {
                const uint32_t soon = chosen[std::min<size_t>(8, chosen.size() - 1)];
                fetch_ray(rays[soon], hits[soon]);
                searches_[slot->number].start(rays[chosen.front()], hits[chosen.front()]);
                (enter(*slot, 0) ? nodes_ : idle_).add(slot);
                chosen = chosen.subspan(1);
            }
            open_nodes();
            for (Slot* slot : doubtful_.all())
                fetch_corners(query_.world, slot->walks.back().site, slot->next, slot->in_doubt);
            sort_stopped();
            open_nodes();
            run_kernel();
            if constexpr (Instanced) enter_instances();
        }
    }

private:
    static constexpr size_t width = KernelQueue::most_searches;

    struct Slot {
        std::array<Walk, Instanced ? 2 : 1> walks;  ///< The last is in an instance.
        uint32_t level;                             ///< Which of them the ray is on.
        NodeRef next;                               ///< What it visits next there.
        uint32_t in_doubt;  ///< The triangles of that leaf that need the kernel.
        uint32_t number;    ///< Its place among the slots, and that of its search.

        Walk& walk() { return walks[Instanced ? level : 0]; }
    };

    struct Queue {
        std::array<Slot*, width + 1> slots;
        size_t size = 0;

        void add(Slot* slot) { slots[size++] = slot; }
        std::span<Slot*> all() { return {slots.data(), size}; }

        /// Removes the last slots. They stay in place until others are added over them, so one that
        /// comes back to this queue lands on a place that has already been read.
        std::span<Slot*> take(size_t most = width) {
            const size_t count = std::min(size, most);
            size -= count;
            return {slots.data() + size, count};
        }
    };

    /// Adds each slot to `yes` or `no`, as `test` answers, with no branch.
    template <class Test>
    HWY_INLINE static void deal(std::span<Slot*> slots, Queue& yes, Queue& no, const Test& test) {
        size_t yes_size = yes.size, no_size = no.size;
        for (Slot* slot : slots) {
            const size_t answer = test(*slot);
            yes.slots[yes_size] = no.slots[no_size] = slot;
            yes_size += answer;
            no_size += 1 - answer;
        }
        yes.size = yes_size, no.size = no_size;
    }

    /// Puts the ray at the root of a walk's site. False if there is nothing for it there.
    HWY_INLINE bool enter(Slot& slot, uint32_t level) {
        Walk& walk = slot.walks[level];
        if (!searches_[slot.number].aim(walk.site, walk.ray)) return false;
        walk.slabs = Slabs(walk.ray);
        walk.stack.clear();
        slot.level = level;
        slot.next = Tree::root();
        return true;
    }

    /// Takes the ray's next node or leaf from its stacks. False if it is a node.
    HWY_INLINE static bool take_next(Slot& slot) {
        if (Instanced) slot.level = !slot.walks.back().stack.empty();
        Walk& walk = slot.walk();
        const NodeRef next = slot.next = walk.stack.take().ref();
        fetch(*walk.site.tree, next);
        return next.is_leaf();
    }

    HWY_NOINLINE HWY_FLATTEN void move_on(std::span<Slot*> slots) {
        deal(slots, stopped_, nodes_, [](Slot& slot) TRISCOPE_INLINE { return take_next(slot); });
    }

    HWY_NOINLINE HWY_FLATTEN void open_nodes() {
        const auto slots = nodes_.take();
        for (Slot* slot : slots) {
            Walk& walk = slot->walk();
            const WideNode& node = walk.site.tree->nodes[slot->next.index()];
            walk.stack.push(node, Keys<node_width>(node, walk.slabs, walk.ray.reach));
        }
        move_on(slots);
    }

    /// A ray that is at no node has finished, or is at an instance or at triangles.
    HWY_INLINE void sort_stopped() {
        const auto finished = [](Slot& slot) { return slot.walks[0].stack.overdrawn(); };
        deal(stopped_.take(), idle_, Instanced ? passed_ : leaves_, finished);
        if constexpr (Instanced) {
            deal(passed_.take(), leaves_, arriving_, [](Slot& slot) { return slot.level; });
            for (Slot* slot : arriving_.all()) fetch_instance(query_.world, slot->next);
        }
    }

    HWY_INLINE void enter_instances() {
        deal(arriving_.take(), nodes_, passed_, [&](Slot& slot) TRISCOPE_INLINE {
            const auto site = query_.site_of(query_.world.top.item(slot.next, 0));
            if (site) slot.walks[1].site = *site;
            return site && enter(slot, 1);
        });
        move_on(passed_.take());
    }

    HWY_INLINE void filter_leaves() {
        const auto slots = leaves_.take();
        for (Slot* slot : slots) {
            const Walk& walk = slot->walks.back();
            slot->in_doubt = triangles_in_doubt(*walk.site.tree, slot->next, walk.ray);
        }
        deal(slots, doubtful_, passed_, [](Slot& slot) { return slot.in_doubt != 0; });
        for (Slot* slot : doubtful_.all()) {
            const uint32_t lane = std::countr_zero(slot->in_doubt);
            fetch_vertex_ids(*slot->walks.back().site.tree, slot->next, lane, lane);
        }
        move_on(passed_.take());
    }

    HWY_INLINE void run_kernel() {
        const auto slots = doubtful_.take();
        for (Slot* slot : slots) {
            const Site& site = slot->walks.back().site;
            for_each_bit(slot->in_doubt, [&](int lane) TRISCOPE_INLINE {
                kernel_.add(slot->number, site, slot->next, lane,
                            query_.corners(site, slot->next, lane));
            });
        }
        for_each_bit(kernel_.finish(), [&](int i) TRISCOPE_INLINE {
            for (Walk& walk : slots_[i].walks) {
                walk.ray.stop_at(searches_[i].limit());
                walk.stack.drop_beyond(walk.ray.reach, [](Child) {});
            }
        });
        move_on(slots);
    }

    WideNode no_node_{};
    std::array<Search, width> searches_;
    KernelQueue kernel_;
    Query query_;
    Buffer<Slot> slots_;
    Buffer<Pending> room_;
    Queue nodes_, stopped_, arriving_, leaves_, doubtful_, passed_, idle_;
};

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
