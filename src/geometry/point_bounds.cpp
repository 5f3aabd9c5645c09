#include "geometry/point_bounds.h"

#include <cstring>
#include <mutex>
#include <span>

#include "base/parallel.h"

namespace triscope {
namespace {

template <class Scalar>
Box bounds_of_block(std::span<const glm::vec<3, Scalar>> points, size_t& skipped) {
    // Three vectors of 16 bytes hold a whole number of points, so a lane always sees one axis.
    using Lanes [[gnu::vector_size(16)]] = Scalar;
    constexpr size_t group = 16 / sizeof(Scalar);
    constexpr Scalar far = std::numeric_limits<Scalar>::infinity();
    Lanes low[3] = {Lanes{} + far, Lanes{} + far, Lanes{} + far};
    Lanes high[3] = {-low[0], -low[0], -low[0]};
    Lanes poison = {};  // 0·x is zero unless x is infinite or NaN.
    size_t done = 0;
    for (; done + group <= points.size(); done += group) {
#pragma GCC unroll 3
        for (size_t k = 0; k < 3; ++k) {
            Lanes values;
            std::memcpy(&values, reinterpret_cast<const char*>(&points[done]) + 16 * k, 16);
            low[k] = values < low[k] ? values : low[k];
            high[k] = values > high[k] ? values : high[k];
            poison += values * 0;
        }
    }

    Box box;
    for (size_t i = 0; i < 3 * group; ++i) {
        box.min[i % 3] = std::min<double>(box.min[i % 3], low[i / group][i % group]);
        box.max[i % 3] = std::max<double>(box.max[i % 3], high[i / group][i % group]);
        if (std::isnan(poison[i % group])) done = 0;
    }
    if (done == 0) box = {};
    for (const dvec3 point : points.subspan(done))
        if (is_finite(point))
            box.extend(point);
        else
            ++skipped;
    return box;
}

}  // namespace

Box finite_bounds(const Numbers<3>& points, size_t* skipped) {
    Box all;
    std::mutex mutex;
    parallel_for(points.size(), 1 << 16, [&](size_t begin, size_t end) {
        size_t not_finite = 0;
        const Box box =
            points.floats.empty()
                ? bounds_of_block(std::span(points.doubles).subspan(begin, end - begin), not_finite)
                : bounds_of_block(std::span(points.floats).subspan(begin, end - begin), not_finite);
        const std::lock_guard lock(mutex);
        all.extend(box);
        if (skipped) *skipped += not_finite;
    });
    return all;
}

}  // namespace triscope
