#include "base/pipeline.h"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace triscope {

void parallel_in_order(size_t count, size_t block_size,
                       const std::function<Buffer<char>(size_t, size_t)>& produce,
                       const std::function<void(const Buffer<char>&)>& consume) {
    // TBB leaks the blocks in flight when a stage throws, so a failure drains the pipeline instead.
    std::exception_ptr failure;
    std::atomic<bool> failed = false;
    const auto unless_failed = [&](const auto& work) {
        try {
            if (!failed) work();
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };

    size_t next = 0;
    const auto take = [&](tbb::flow_control& control) {
        if (next >= count || failed) control.stop();
        return std::exchange(next, next + block_size);
    };
    const auto make = [&](size_t begin) {
        Buffer<char> bytes;
        unless_failed([&] { bytes = produce(begin, std::min(count, begin + block_size)); });
        return bytes;
    };
    const auto use = [&](const Buffer<char>& bytes) { unless_failed([&] { consume(bytes); }); };
    const auto in_order = tbb::filter_mode::serial_in_order;
    tbb::parallel_pipeline(
        4 * tbb::this_task_arena::max_concurrency(),
        tbb::make_filter<void, size_t>(in_order, take) &
            tbb::make_filter<size_t, Buffer<char>>(tbb::filter_mode::parallel, make) &
            tbb::make_filter<Buffer<char>, void>(in_order, use));
    if (failure) std::rethrow_exception(failure);
}

}  // namespace triscope
