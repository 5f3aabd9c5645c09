#pragma once

#include <functional>

#include "base/buffer.h"

namespace triscope {

/// Calls `produce(begin, end)` on all threads for each block of [0, count), and hands the results
/// to `consume` one at a time, in order. Only a few blocks are held at once.
void parallel_in_order(size_t count, size_t block_size,
                       const std::function<Buffer<char>(size_t, size_t)>& produce,
                       const std::function<void(const Buffer<char>&)>& consume);

}  // namespace triscope
