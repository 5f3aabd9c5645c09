#include "explain/census.h"

#include <atomic>
#include <mutex>

#include "explain/quick_reasons.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

/// Tests triangles from any thread, and keeps the nearest hit.
class CensusTaker {
public:
    CensusTaker(const Scene& scene, const Ray& ray, const CensusOptions& options)
        : scene_(scene),
          ray_(ray),
          kernel_(options.kernel),
          filter_(visible_only(scene, options.visibility)) {}

    /// Every visible hit is a `farther_hit` until the nearest is known.
    Outcome test(TriangleId id, bool mirrored) {
        const auto corners = scene_.world_triangle(id.instance, id.triangle);
        if (!corners) return Outcome::invalid;
        const TestCase test{ray_, *corners, mirrored, kernel_};
        const Reason reason = classify(test);
        return reason == Reason::hit ? offer(test, id) : outcome_of(reason);
    }

    const std::optional<Hit>& nearest() const { return nearest_; }

private:
    Outcome offer(const TestCase& test, TriangleId id) {
        const Trace k = trace(test);
        const Intersection rounded{k.t, 0, k.w, k.u, k.v, (k.det > 0) != test.mirrored};
        const Hit hit{kernel_.is_exact()
                          ? intersect(ray_, test.triangle, test.mirrored).value_or(rounded)
                          : rounded,
                      id.instance, id.triangle};
        if ((filter_.hides_instance && filter_.hides_instance(id.instance)) ||
            (filter_.rejects && filter_.rejects(hit)))
            return Outcome::hidden_hit;

        const std::lock_guard lock(mutex_);
        if (!nearest_ || is_nearer(hit, test.triangle, *nearest_)) {
            nearest_ = hit;
            nearest_corners_ = test.triangle;
        }
        return Outcome::farther_hit;
    }

    bool is_nearer(const Hit& hit, const Triangle& corners, const Hit& best) const {
        if (kernel_.is_exact()) return comes_first(ray_, hit, corners, best, nearest_corners_);
        return std::pair(hit.t, id_of(hit)) < std::pair(best.t, id_of(best));
    }

    const Scene& scene_;
    Ray ray_;
    Kernel kernel_;
    HitFilter filter_;
    std::mutex mutex_;
    std::optional<Hit> nearest_;
    Triangle nearest_corners_{};
};

void test_all(const Scene& scene, const Ray& ray, bool exact, CensusTaker& taker, Census& census,
              Progress& progress) {
    std::mutex mutex;
    for_each_run(scene, progress, [&](TriangleId first, uint32_t count) {
        std::array<uint8_t, run_limit> scratch;
        const std::span<uint8_t> run(census.outcomes.empty()
                                         ? scratch.data()
                                         : &census.outcomes[triangle_number(scene, first)],
                                     count);
        const bool mirrored = is_mirror(scene.instances[first.instance].to_world);
        const auto test = [&](uint32_t i) {
            run[i] =
                static_cast<uint8_t>(taker.test({first.instance, first.triangle + i}, mirrored));
        };
        if (exact) {
            quick_reasons(scene, ray, first, run);
            const std::string_view marks(reinterpret_cast<const char*>(run.data()), count);
            for (size_t i = 0; (i = marks.find(static_cast<char>(undecided), i)) != marks.npos;)
                test(i++);
        } else {
            for (uint32_t i = 0; i < count; ++i) test(i);
        }

        // Neighbours mostly share an outcome, and would queue at a single counter.
        std::array<std::array<uint32_t, 4>, outcome_count> found{};
        for (uint32_t i = 0; i < count; ++i) ++found[run[i]][i % 4];
        const std::lock_guard lock(mutex);
        for (size_t i = 0; i < outcome_count; ++i)
            for (const uint32_t part : found[i]) census.counts.counts[i] += part;
    });
}

void test_only(const Scene& scene, std::span<const TriangleId> ids, CensusTaker& taker,
               Census& census) {
    std::fill(census.outcomes.begin(), census.outcomes.end(),
              static_cast<uint8_t>(Outcome::skipped));
    census.counts[Outcome::skipped] = scene.triangle_count() - ids.size();
    for (const TriangleId id : ids) {
        const Outcome outcome = taker.test(id, is_mirror(scene.instances[id.instance].to_world));
        ++census.counts[outcome];
        if (!census.outcomes.empty())
            census.outcomes[triangle_number(scene, id)] = static_cast<uint8_t>(outcome);
    }
}

}  // namespace

Census take_census(const Scene& scene, const Ray& ray, const CensusOptions& options,
                   Progress& progress) {
    Census census;
    if (options.keep_outcomes) census.outcomes.resize(scene.triangle_count());
    CensusTaker taker(scene, ray, options);
    if (options.only)
        test_only(scene, *options.only, taker, census);
    else
        test_all(scene, ray, options.kernel.is_exact(), taker, census, progress);

    census.nearest = taker.nearest();
    if (const auto& hit = census.nearest) {
        --census.counts[Outcome::farther_hit];
        ++census.counts[Outcome::nearest_hit];
        if (options.keep_outcomes)
            census.outcomes[triangle_number(scene, id_of(*hit))] =
                static_cast<uint8_t>(Outcome::nearest_hit);
    }
    return census;
}

uint64_t count_unpickable(const Scene& scene, double epsilon, double direction_length,
                          Progress& progress) {
    if (epsilon == 0) return 0;
    std::atomic<uint64_t> total = 0;
    for_each_run(scene, progress, [&](TriangleId first, uint32_t count) {
        uint64_t found = 0;
        for (uint32_t i = 0; i < count; ++i) {
            const auto corners = scene.world_triangle(first.instance, first.triangle + i);
            found += corners && 2 * area(*corners) * direction_length < epsilon &&
                     !is_degenerate(*corners);
        }
        total += found;
    });
    return total;
}

}  // namespace triscope
