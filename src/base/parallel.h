#pragma once

#include <cstddef>
#include <functional>

namespace triscope {

/// Calls `body(begin, end)` on all threads for each block of [0, count). Block i starts at
/// i * block_size whatever the number of threads. An exception from `body` reaches the caller.
void parallel_for(size_t count, size_t block_size, const std::function<void(size_t, size_t)>& body);

inline size_t block_count(size_t count, size_t block_size) {
    return (count + block_size - 1) / block_size;
}

/// Caps the threads of all later parallel work.
void limit_threads(size_t count);

}  // namespace triscope
