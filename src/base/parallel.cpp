#include "base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>

namespace triscope {

void parallel_for(size_t count, size_t block_size,
                  const std::function<void(size_t, size_t)>& body) {
    if (count <= block_size) {
        if (count > 0) body(0, count);
        return;
    }
    // Unless it is isolated, a nested loop returns half done when a task of the outer one throws.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    const auto run_block = [&](size_t block) {
        body(block * block_size, std::min(count, (block + 1) * block_size));
    };
    tbb::parallel_for(size_t{0}, block_count(count, block_size), run_block, context);
}

void limit_threads(size_t count) {
    static std::optional<tbb::global_control> limit;
    limit.emplace(tbb::global_control::max_allowed_parallelism, count);
}

}  // namespace triscope
