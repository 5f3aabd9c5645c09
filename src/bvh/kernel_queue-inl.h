// The kernel for a batch. Pairs of a ray and a triangle wait until there are enough to fill SIMD
// lanes. The clear hits are then solved side by side, by the scalar kernel's own arithmetic, and
// any other pair goes to that kernel. Highway includes this file once for each target.

#if defined(TRISCOPE_KERNEL_QUEUE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TRISCOPE_KERNEL_QUEUE_INL_H
#undef TRISCOPE_KERNEL_QUEUE_INL_H
#else
#define TRISCOPE_KERNEL_QUEUE_INL_H
#endif

#include <utility>

#include "bvh/lanes-inl.h"
#include "bvh/rows.h"
#include "bvh/search.h"
#include "geometry/determinants.h"

HWY_BEFORE_NAMESPACE();
namespace triscope::HWY_NAMESPACE {

class KernelQueue {
public:
    static constexpr size_t most_searches = 32;

    KernelQueue(const Query& query, Search* searches) : query_(query), searches_(searches) {}

    size_t size() const { return size_; }

    /// `site` must last until `finish`.
    HWY_INLINE void add(uint32_t search, const Site& site, NodeRef leaf, uint32_t lane,
                        const Triangle& corners) {
        const size_t i = size_;
        const Ray& ray = searches_[search].ray();
        pairs_[i] = {&site, leaf, static_cast<uint16_t>(lane), static_cast<uint16_t>(search)};
        origins_.set(i, ray.origin);
        directions_.set(i, ray.direction);
        corners_[0].set(i, corners[0]);
        corners_[1].set(i, corners[1]);
        corners_[2].set(i, corners[2]);
        size_ = i + 1;
        if (size_ == capacity) run();
    }

    /// Tests what is waiting, and returns a bit for each search that has found a better hit.
    HWY_INLINE uint32_t finish() {
        if (size_ > 0) run();
        return std::exchange(improved_, 0);
    }

private:
    static constexpr size_t capacity = 32;
    static constexpr size_t lanes = hn::MaxLanes(hn::CappedTag<double, 8>());

    struct Pair {
        const Site* site;
        NodeRef leaf;
        uint16_t lane, search;
    };

    /// What doubles say of each pair.
    struct Answers {
        Rows<double, capacity> weights;
        std::array<double, capacity> t, t_error;
        std::array<double, capacity> det;     ///< Zero unless the line clearly crosses.
        std::array<double, capacity> passes;  ///< Zero unless it clearly passes by.
    };

    HWY_INLINE void answer(size_t i, Answers& answers) const {
        const auto d = estimate({origins_.get(i), directions_.get(i)},
                                {corners_[0].get(i), corners_[1].get(i), corners_[2].get(i)});
        Intersection at;
        answers.det[i] = clearly_crosses(d, at) ? d.det.value : 0;
        answers.passes[i] = clearly_passes_by(d) ? 1 : 0;
        answers.weights.set(i, at.weights());
        answers.t[i] = at.t;
        answers.t_error[i] = at.t_error;
    }

    HWY_NOINLINE HWY_FLATTEN void run() {
        const size_t count = std::exchange(size_, 0);
        Answers answers;
        for (size_t first = 0; first < count; first += lanes)
            side_by_side<lanes>([&](size_t i) TRISCOPE_INLINE { answer(first + i, answers); });

        uint32_t improved = 0;
        for (size_t i = 0; i < count; ++i) {
            const auto [site, leaf, lane, number] = pairs_[i];
            Search& search = searches_[number];
            const dvec3 weights = answers.weights.get(i);
            const Intersection at{
                answers.t[i], answers.t_error[i],
                weights[0],   weights[1],
                weights[2],   faces_front(answers.det[i], site->placed->mirrored)};
            const bool better =
                answers.det[i] != 0 && clearly_counts(search.ray(), at)
                    ? search.offer(query_, *site, leaf, lane, at)
                    : answers.passes[i] == 0 && search.test(query_, *site, leaf, lane);
            improved |= uint32_t{better} << number;
        }
        improved_ |= improved;
    }

    Rows<double, capacity> origins_{}, directions_{};
    std::array<Rows<double, capacity>, 3> corners_{};
    std::array<Pair, capacity> pairs_;
    Query query_;
    Search* searches_;
    size_t size_ = 0;
    uint32_t improved_ = 0;
};

}  // namespace triscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
