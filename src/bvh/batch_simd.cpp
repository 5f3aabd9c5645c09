// Many rays at a time. A lone ray spends its time waiting: for memory, and for branches that cannot
// be predicted. Here a group of rays is sorted into queues by the step each needs next, and a
// queue is run at a stretch, while what the next one needs is being fetched.

#include <utility>

#include "base/parallel.h"
#include "bvh/search.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bvh/batch_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bvh/steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

#if HWY_MAX_BYTES >= 32 && HWY_ARCH_X86
/// Sorts the eight lanes, largest first, with Batcher's bitonic network.
template <class Tag, class Keys>
HWY_INLINE Keys sorted(Tag d, Keys keys) {
    const hn::Repartition<int64_t, Tag> pairs;
    const auto order_ones = [&]() HWY_ATTR {
        const Keys other = hn::Reverse2(d, keys);
        keys = hn::OddEven(hn::Min(keys, other), hn::Max(keys, other));
    };
    const auto order_twos = [&](Keys other) HWY_ATTR {
        keys = hn::BitCast(d, hn::OddEven(hn::BitCast(pairs, hn::Min(keys, other)),
                                          hn::BitCast(pairs, hn::Max(keys, other))));
        order_ones();
    };
    order_ones();
    order_twos(hn::Reverse4(d, keys));
    const Keys mirror = hn::Reverse4(d, hn::SwapAdjacentBlocks(keys));
    keys = hn::ConcatUpperLower(d, hn::Min(keys, mirror), hn::Max(keys, mirror));
    order_twos(hn::Shuffle1032(keys));
    return keys;
}
#endif

/// A search, and the node or leaf it has taken from its stack.
struct Visit {
    Search* search;
    const Walk* walk;
    NodeRef ref;
    uint32_t in_doubt;  ///< A leaf's triangles that need the kernel.
};

constexpr size_t wavefront_width = 32;

/// Tests each node's children and stacks those that its ray meets. Where a vector holds all eight
/// there is no branch, and the loops are short enough for the processor to overlap many rays.
HWY_INLINE void open_nodes(std::span<const Visit> visits) {
#if HWY_MAX_BYTES >= 32 && HWY_ARCH_X86
    const Floats floats;
    const hn::RebindToSigned<Floats> d;
    const hn::RebindToUnsigned<Floats> refs;

    // A key is an entry with the lane in its last three bits, or −1 for a miss.
    HWY_ALIGN int32_t keys[wavefront_width][bvh_width];
    const auto entry_bits = hn::Set(d, 0x7ffffff8);
    for (size_t i = 0; i < visits.size(); ++i) {
        const Walk& walk = *visits[i].walk;
        FloatLanes entry;
        const auto met = boxes_met(walk.nodes[visits[i].ref.index()], walk.ray, 0, entry);
        const auto key = hn::Or(hn::And(hn::BitCast(d, entry), entry_bits), hn::Iota(d, 0));
        hn::Store(hn::IfThenElse(hn::RebindMask(d, met), key, hn::Set(d, -1)), d, keys[i]);
    }
    for (size_t i = 0; i < visits.size(); ++i)
        hn::Store(sorted(d, hn::Load(d, keys[i])), d, keys[i]);
    for (size_t i = 0; i < visits.size(); ++i) {
        Search& search = *visits[i].search;
        const auto key = hn::Load(d, keys[i]);
        const auto children =
            hn::Load(refs, &visits[i].walk->nodes[visits[i].ref.index()].children[0].bits);
        const auto order = hn::IndicesFromVec(refs, hn::And(key, hn::Set(d, 7)));
        const uint32_t size = search.size;
        search.size = size + hn::CountTrue(d, hn::Gt(key, hn::Set(d, -1)));
        hn::StoreU(hn::BitCast(floats, hn::And(key, entry_bits)), floats, search.entries + size);
        hn::StoreU(hn::TableLookupLanes(children, order), refs, search.refs + size);
    }
#else
    for (const auto& [search, walk, ref, in_doubt] : visits) {
        const WideNode& node = walk->nodes[ref.index()];
        HWY_ALIGN float entries[bvh_width];
        push_children(*search, *walk, node, boxes_met(node, walk->ray, entries), entries);
    }
#endif
}

/// `Instanced` is false for a world of one instance, whose rays are never in the top tree.
template <bool Instanced>
class Wavefront {
public:
    explicit Wavefront(const Query& query)
        : query_(query),
          searches_(wavefront_width),
          refs_(wavefront_width * query.stack_size() + 1, 0),
          entries_(refs_.size()) {
        for (size_t i = 0; i < wavefront_width; ++i) {
            // An empty stack's top is read, and ignored.
            searches_[i].refs = &refs_[1 + i * query.stack_size()];
            searches_[i].entries = &entries_[1 + i * query.stack_size()];
        }
    }

    void cast(std::span<const Ray> rays, Hit* hits) {
        // Places are refilled as they come free, so that the queues stay long.
        for (Search& search : searches_) idle_.visits[idle_.size++].search = &search;
        do {
            const auto fresh = idle_.take(rays.size());
            for (size_t i = 0; i < fresh.size(); ++i)
                fresh[i].search->start(query_, rays[i], hits[i]);
            rays = rays.subspan(fresh.size());
            hits += fresh.size();
            move_on(fresh);

            for (int round = 0; round < 2; ++round) {
                const auto nodes = nodes_.take();
                open_nodes(nodes);
                move_on(nodes);
            }
            if constexpr (Instanced) enter_instances();
            visit_leaves();
        } while (!rays.empty() || nodes_.size + leaves_.size + instances_.size > 0);
    }

private:
    struct Queue {
        std::array<Visit, wavefront_width + 1> visits;
        size_t size = 0;

        /// Removes the last visits. They stay in place until others are added over them.
        std::span<Visit> take(size_t most = wavefront_width) {
            const size_t count = std::min(size, most);
            size -= count;
            return std::span(visits).subspan(size, count);
        }
    };

    /// Sends each search to the queue for the top of its stack. One that goes back to the queue it
    /// was taken from lands on a place that has already been read.
    HWY_INLINE void move_on(std::span<const Visit> visits) {
        Visit* node = &nodes_.visits[nodes_.size];
        Visit* leaf = &leaves_.visits[leaves_.size];
        Visit* instance = &instances_.visits[instances_.size];
        Visit* idle = &idle_.visits[idle_.size];
        for (const Visit& done : visits) {
            Search& search = *done.search;
            const uint32_t size = search.size;
            const bool live = size > 0;
            const bool inside = !Instanced || search.inside();
            const Visit next{&search, &search.walks[inside], {search.refs[ptrdiff_t{size} - 1]}};
            if constexpr (Instanced) search.floor |= inside ? 0 : no_id;
            search.size = size - live;
            prefetch(*next.walk, next.ref);

            const bool at_leaf = live & next.ref.is_leaf();
            const auto add_if = [&](bool condition, Visit*& end) {
                end->search = next.search, end->walk = next.walk, end->ref = next.ref;
                end += condition;
            };
            add_if(live & !at_leaf, node);
            add_if(at_leaf & inside, leaf);
            if constexpr (Instanced) add_if(at_leaf & !inside, instance);
            idle->search = &search;
            idle += !live;
        }
        nodes_.size = node - nodes_.visits.data();
        leaves_.size = leaf - leaves_.visits.data();
        instances_.size = instance - instances_.visits.data();
        idle_.size = idle - idle_.visits.data();
    }

    void enter_instances() {
        const auto visits = instances_.take();
        for (const Visit& visit : visits)
            visit.search->enter_instance(query_, query_.world.top.item(visit.ref, 0));
        move_on(visits);
    }

    void visit_leaves() {
        const auto visits = leaves_.take();
        for (Visit& visit : visits) visit.in_doubt = leaf_in_doubt(*visit.walk, visit.ref);
        std::array<const Visit*, wavefront_width + 1> doubtful;
        size_t count = 0;
        for (const Visit& visit : visits) {
            doubtful[count] = &visit;
            count += visit.in_doubt != 0;
        }
        const auto in_doubt = std::span(doubtful).first(count);

        // Where the leaves are rounded, the kernel reads the mesh itself.
        for (const Visit* visit : in_doubt) {
            const Tree& tree = *visit->walk->tree;
            if (tree.lossless) continue;
            const auto& points =
                query_.world.shapes[&tree - query_.world.trees.data()].positions->doubles;
            const glm::uvec3 ids =
                tree.item_vertices[visit->ref.first() + std::countr_zero(visit->in_doubt)];
            for (int k = 0; k < 3 && !points.empty(); ++k) __builtin_prefetch(&points[ids[k]]);
        }

        NoRecorder recorder;
        for (const Visit* visit : in_doubt)
            test_leaf(query_, *visit->search, visit->ref, visit->in_doubt, recorder);
        move_on(visits);
    }

    Query query_;
    Buffer<Search> searches_;
    Buffer<uint32_t> refs_;
    Buffer<float> entries_;
    Queue nodes_, leaves_, instances_, idle_;
};

HWY_FLATTEN void cast_batch(const Query& query, std::span<const Ray> rays, Hit* hits) {
    if (query.world.instances.size() == 1)
        Wavefront<false>(query).cast(rays, hits);
    else
        Wavefront<true>(query).cast(rays, hits);
}

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace triscope {

HWY_EXPORT(cast_batch);

void nearest_hits(const World& world, std::span<const Ray> rays, std::span<Hit> hits,
                  const HitFilter& filter) {
    parallel_for(rays.size(), 4096, [&](size_t begin, size_t end) {
        HWY_DYNAMIC_DISPATCH(cast_batch)
        ({world, filter}, rays.subspan(begin, end - begin), &hits[begin]);
    });
}

}  // namespace triscope
#endif
